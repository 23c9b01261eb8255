// What the commands that take --sweep share.
#pragma once

#include <deque>
#include <vector>

#include "analysis/comparison.h"
#include "cli/loaded_game.h"

namespace gamec::cli {

Parameter sweep_parameter(std::vector<analysis::Sweep>& sweeps);

// Throws UsageError if there are too many.
std::vector<game::Options> variants_of(const std::vector<analysis::Sweep>& sweeps);

// Adds the game to `games`. Null if its rules do not compile, which has been reported.
const LoadedGame* load_variant(driver::Request request, const game::Options& options,
                               std::deque<LoadedGame>& games);

// The solver counts a limit that only draws if it was asked for.
bool sets_move_limit(const driver::Request& request, const game::Options& options);

}  // namespace gamec::cli
