// Surveys side by side, as people read them.
#pragma once

#include <string>
#include <vector>

#include "analysis/survey.h"

namespace gamec::analysis {

struct Table {
  struct Row {
    std::string label;
    std::vector<std::string> cells;  // one for each column
  };
  struct Section {
    std::string title;
    std::vector<Row> rows;
  };

  std::string title;
  std::vector<std::string> columns;
  std::vector<Section> sections;
};

// "random play", or "search (casual)".
std::string play_name(const Survey& survey);

// For one variant, a table with a column for each strength. For more, a table for each strength.
std::vector<Table> tables_of(const std::vector<Variant>& variants);

// What is proved about each variant, which no count of games can overrule.
std::vector<std::string> best_play_texts(const std::vector<Variant>& variants);

// For a terminal.
std::string table_text(const Table& table);

}  // namespace gamec::analysis
