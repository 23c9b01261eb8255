#include "cli/sweep.h"

#include <fmt/format.h>

#include <algorithm>

#include "game/text.h"

namespace gamec::cli {

Parameter sweep_parameter(std::vector<analysis::Sweep>& sweeps) {
  const auto read = [&sweeps](const std::string& typed) {
    const std::vector<std::string> sides = game::split(game::plain(typed), '=');
    const std::vector<std::string> values = game::split(sides.back(), ',');
    if (sides.size() != 2 || sides[0].empty() || std::ranges::count(values, "") > 0) {
      throw UsageError(tr("takes OPTION=A,B,C, not {}", game::quote(typed)));
    }
    if (std::ranges::count(sweeps, sides[0], &analysis::Sweep::option) > 0) {
      throw UsageError(tr("names {} twice", game::quote(sides[0])));
    }
    sweeps.push_back({sides[0], values});
  };
  return {.spelling = "--sweep OPTION=A,B,C",
          .help = tr("Compare these values of an option; with several, every combination"),
          .read = read,
          .repeats = true};
}

std::vector<game::Options> variants_of(const std::vector<analysis::Sweep>& sweeps) {
  std::vector<game::Options> variants = combinations(sweeps);
  if (variants.empty())
    throw UsageError(tr("--sweep can compare at most {} variants", analysis::most_variants));
  return variants;
}

const LoadedGame* load_variant(driver::Request request, const game::Options& options,
                               std::deque<LoadedGame>& games) try {
  for (const auto& [name, value] : options) options_parameter(request).read(name + "=" + value);
  return &games.emplace_back(request);
} catch (const Exit& exit) {
  if (exit.status != exit_fault) throw;
  return nullptr;
}

bool sets_move_limit(const driver::Request& request, const game::Options& options) {
  const auto is_limit = [](const auto& option) { return option.first == "move_limit"; };
  return std::ranges::any_of(request.options, is_limit) || std::ranges::any_of(options, is_limit);
}

}  // namespace gamec::cli
