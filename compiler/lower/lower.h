// From the model to the set IR, one function of the engine at a time.
#pragma once

#include <array>
#include <string_view>

#include "ir/graph.h"
#include "model/game.h"

namespace gamec::lower {

enum class Function : std::uint8_t { begin, moves, judge, apply, view, scores, playouts, perft, admit };

inline constexpr std::array<std::string_view, 9> function_names = {
    "begin", "moves", "judge", "apply", "view", "scores", "playouts", "perft", "admit"};

// What the code is shaped for. Every aim gives the same results, and `playouts` the same games for a seed.
enum class Aim : std::uint8_t { speed, least_code, lanes };

ir::Entry lower(const model::Game& game, Function function, Aim aim, ir::Graph& graph);

// The plans that are followed for speed, with their reasons.
std::string print_plans(const model::Game& game);

struct SlowSpot {
  int rule = 0;
  Span place;
  std::string why;
};

// Of random games, each told once.
std::vector<SlowSpot> slow_spots(const model::Game& game);

}  // namespace gamec::lower
