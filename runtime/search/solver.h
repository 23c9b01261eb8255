// The result of best play. Endless play is a draw, and move_limit is ignored.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "abi/engine.h"
#include "game/move.h"
#include "game/state.h"

namespace gamec::search {

// A player can force a win if neither the other players together nor chance can prevent it.
struct Value {
  std::optional<int> winner;   // none if nobody can
  std::uint32_t distance = 0;  // moves to the end, if the winner hurries and the others delay

  bool operator==(const Value&) const = default;
};

struct Solution {
  struct Opening {
    game::Move move;
    std::optional<Value> value;  // the distance counts this move
  };
  enum class Limit : std::uint8_t { none, time, depth };

  std::optional<Value> value;  // none if it is unknown
  Limit stopped_by = Limit::none;
  std::uint32_t no_win_within = 0;  // while the value is unknown: nobody can force a win in so many moves

  std::vector<game::Move> line;
  bool line_repeats = false;  // its last move returns to an earlier position of the line
  std::vector<Opening> openings;

  std::optional<std::uint64_t> positions;  // all that can be reached, if they were all listed
  bool outgrew_memory = false;             // listing them was given up
  std::uint64_t moves_tried = 0;
  double seconds = 0;
};

struct SolverLimits {
  double seconds = 60;  // of CPU time
  std::size_t bytes = std::size_t{1} << 30;
  std::uint32_t depth = 0;  // if not 0, look only for wins within so many moves
  std::function<void(const Solution& so_far)> report;
};

inline constexpr std::uint32_t deepest_proof = 1000;

// Throws game::Error for a game with secrets, and game::Fault if the rules go wrong.
Solution solve(const abi::Description& description, const gamec_engine& engine, const game::State& position,
               const SolverLimits& limits);

}  // namespace gamec::search
