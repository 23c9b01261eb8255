#include "analysis/table.h"

#include <fmt/format.h>

#include <algorithm>

#include "analysis/solution.h"
#include "draw/typeset.h"
#include "game/text.h"
#include "game/wording.h"
#include "search/stakes.h"
#include "search/strength.h"

namespace gamec::analysis {
namespace {

constexpr std::string_view no_figure = "-";

// Variants may differ in their rules, so rows are matched by label.
class ColumnWriter {
 public:
  ColumnWriter(Table& table, std::string heading) : table_(table) {
    table.columns.push_back(std::move(heading));
  }

  void begin(const std::string& title) {
    if (table_.sections.size() == sections_++) table_.sections.push_back({title});
  }

  void put(const std::string& label, std::string figure) {
    std::vector<Table::Row>& rows = table_.sections[sections_ - 1].rows;
    auto row = std::ranges::find(rows, label, &Table::Row::label);
    if (row == rows.end()) row = rows.insert(row, {label});
    row->cells.resize(table_.columns.size() - 1, std::string(no_figure));
    row->cells.push_back(std::move(figure));
  }

  void finish() {
    for (Table::Section& section : table_.sections) {
      for (Table::Row& row : section.rows) row.cells.resize(table_.columns.size(), std::string(no_figure));
    }
  }

 private:
  Table& table_;
  std::size_t sections_ = 0;
};

void add_column(Table& table, std::string heading, const abi::Description& description,
                const Survey& survey) {
  ColumnWriter column(table, std::move(heading));
  const auto share = [&](std::uint64_t count) { return share_text(survey.share(count)); };
  column.begin(tr("results, with 95% intervals"));
  column.put(tr_as("in a table", "games"), std::to_string(survey.games));
  for (std::size_t player = 0; player < survey.wins.size(); ++player) {
    column.put(tr_as("in a table", "{} wins", game::player_called(description, player)),
               share(survey.wins[player]));
  }
  if (description.one_side) column.put(tr_as("in a table", "losses"), share(survey.losses));
  column.put(tr("draws by the rules"), share(survey.draws));
  if (description.schema.move_count != abi::absent)
    column.put(tr("draws by move_limit"), share(survey.limit_draws));
  if (survey.unfinished > 0) column.put(tr_as("in a table", "unfinished"), share(survey.unfinished));
  for (std::size_t player = 0; player < survey.payoffs.size() && search::has_stakes(description); ++player)
    column.put(tr("mean payoff of {}", game::player_called(description, player)),
               fmt::format("{:+.2f}", survey.mean_payoff(player)));

  column.begin(tr("moves in a game"));
  column.put(tr_as("in a table", "mean"), fmt::format("{:.1f}", survey.mean_length()));
  column.put(tr_as("in a table", "median"), std::to_string(survey.length_at(0.5)));
  column.put(tr("shortest to longest"),
             tr_as("a range", "{} to {}", survey.length_at(0), survey.length_at(1)));

  column.begin(tr("legal moves to choose from"));
  column.put(tr_as("in a table", "mean"), fmt::format("{:.1f}", survey.choices.mean()));
  column.put(tr_as("in a table", "most"), std::to_string(survey.choices.most));

  const auto how_often = [&](std::uint64_t games) { return percent(survey.per_game(games)); };
  column.begin(tr("how games end"));
  for (std::size_t end = 0; end < survey.ends.size(); ++end) {
    column.put(description.about.called(description.ends[end].name),
               survey.ends[end] == 0 ? tr_as("in a table", "never") : how_often(survey.ends[end]));
  }

  column.begin(tr("uses of each move in a game"));
  for (std::size_t rule = 0; rule < survey.rules.size(); ++rule) {
    const auto [times, games] = survey.rules[rule];
    column.put(description.about.called(description.moves[rule].name),
               times == 0 ? tr_as("in a table", "never")
                          : tr("{}, in {} of games", fmt::format("{:.2f}", survey.per_game(times)),
                               how_often(games)));
  }
  column.finish();
}

}  // namespace

std::string play_name(const Survey& survey) {
  return survey.strength == "random" ? tr("random play")
                                     : tr("search ({})", search::strength_called(survey.strength));
}

std::vector<Table> tables_of(const std::vector<Variant>& variants) {
  const Variant& first = variants.front();
  const bool compares = !first.label.empty();
  std::vector<Table> tables(compares ? first.surveys.size() : 1);
  for (const Variant& variant : variants) {
    for (std::size_t index = 0; index < variant.surveys.size(); ++index) {
      const Survey& survey = variant.surveys[index];
      Table& table = tables[compares ? index : 0];
      table.title = game::game_called(first.description->about);
      if (compares) table.title = tr("{}, {}", table.title, play_name(survey));
      add_column(table, compares ? variant.label : play_name(survey), *variant.description, survey);
    }
  }
  return tables;
}

std::vector<std::string> best_play_texts(const std::vector<Variant>& variants) {
  std::vector<std::string> texts;
  for (const Variant& variant : variants) {
    if (!variant.solution) continue;
    const std::string result = result_text(*variant.description, *variant.solution);
    texts.push_back(variant.label.empty() ? tr("Best play: {}", result)
                                          : tr("Best play with {}: {}", variant.label, result));
  }
  if (!std::ranges::all_of(variants, [](const Variant& one) { return one.solution && one.solution->value; }))
    texts.emplace_back(tr("Even results between these players do not show that an unsolved game is fair."));
  return texts;
}

std::string table_text(const Table& table) {
  std::vector<Table::Row> lines{{table.title, table.columns}};
  for (const Table::Section& section : table.sections) {
    lines.push_back({section.title});
    for (const Table::Row& row : section.rows) lines.push_back({"  " + row.label, row.cells});
  }
  std::vector<int> widths(table.columns.size() + 1);
  for (Table::Row& line : lines) {
    line.cells.insert(line.cells.begin(), line.label);
    for (std::size_t column = 0; column < line.cells.size(); ++column) {
      line.cells[column] = game::printable(line.cells[column]);
      widths[column] = std::max(widths[column], draw::width_of(line.cells[column]));
    }
  }
  std::string text;
  for (const Table::Row& line : lines) {
    for (std::size_t column = 0; column + 1 < line.cells.size(); ++column) {
      text += draw::padded(line.cells[column], widths[column] + 3);
    }
    text += line.cells.back() + "\n";
  }
  return text;
}

}  // namespace gamec::analysis
