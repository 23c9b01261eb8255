// Pictures of surveys, as SVG to stand inside the page. Colours of text and axes come from its styles.
#pragma once

#include <string>
#include <vector>

#include "analysis/survey.h"

namespace gamec::analysis {

// A bar for each result, with its interval.
std::string results_plot(const abi::Description& description, const Survey& survey);

// These two run to `longest` moves, so that surveys can be compared.
std::string lengths_plot(const Survey& survey, std::uint64_t longest);
std::string choices_plot(const Survey& survey, std::uint64_t longest);

// The board, redder where more moves ended.
std::string heat_map(const abi::Description& description, const Survey& survey);

}  // namespace gamec::analysis
