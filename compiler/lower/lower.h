// From the model to the set IR, one function of the engine at a time.
#pragma once

#include <array>
#include <string_view>

#include "ir/graph.h"
#include "model/game.h"

namespace gamec::lower {

enum class Function : std::uint8_t { begin, moves, judge, apply, view, scores, playouts, perft };

inline constexpr std::array<std::string_view, 8> function_names = {"begin", "moves",  "judge",    "apply",
                                                                   "view",  "scores", "playouts", "perft"};

// With `compact`, moves are found by the least code, not the fastest. `playouts` ignores it, since the way
// in which moves are found decides which game a seed gives.
ir::Entry lower(const model::Game& game, Function function, bool compact, ir::Graph& graph);

}  // namespace gamec::lower
