#include "cli/self_play.h"

#include <fmt/format.h>

#include "game/error.h"
#include "game/text.h"
#include "search/parallel.h"

namespace gamec::cli {

std::vector<Parameter> SelfPlay::parameters(const std::vector<Parameter>& own) {
  series.threads = search::available_cores();
  std::vector<Parameter> all{game_parameter(request)};
  all.insert(all.end(), own.begin(), own.end());
  all.insert(all.end(), {options_parameter(request), position_parameter(position),
                         number("--max-moves N", series.max_moves, 1, 1'000'000,
                                tr("Count a longer game as unfinished (default {})", series.max_moves)),
                         seed_parameter(series.seed), threads_parameter(series.threads),
                         interpret_parameter(execution), flag("--json", json, tr("Print JSON"))});
  return all;
}

game::Match SelfPlay::start(const LoadedGame& loaded) const {
  return {loaded.description(), loaded.engine(execution), loaded.position(position, execution)};
}

Parameter strength_parameter(std::string spelling, search::Strength& target, const std::string& help) {
  const auto read = [&target](const std::string& typed) {
    try {
      target = search::read_strength(typed);
    } catch (const game::Error& error) {
      throw UsageError(error.what());
    }
  };
  return {std::move(spelling),
          tr("{}: {}, playouts such as 5000, or a time such as 0.1s (default {})", help,
             search::strengths_listed(), target.name),
          read};
}

}  // namespace gamec::cli
