// The result of best play. Endless play is a draw.
#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <limits>
#include <optional>
#include <vector>

#include "abi/engine.h"
#include "game/history.h"
#include "game/move.h"
#include "game/outcome.h"
#include "game/state.h"
#include "search/lattice.h"

namespace gamec::solver {

// A player can force a win if neither the other players together nor chance can prevent it. Players who are
// all on one side force it together.
struct Value {
  game::Outcome outcome = 0;  // all who can force a win; or all_lose, if that cannot be avoided; or else none
  std::uint32_t distance = 0;  // moves to the end, if those winners hurry and the others delay
  bool is_quickest = true;     // else the search was stopped, and the end may come sooner

  bool operator==(const Value&) const = default;
};

// For each player, when all play for their own mean payoff.
struct Expectation {
  std::vector<double> payoffs;
  std::vector<double> odds;  // of winning, or sharing a win
};

struct Solution {
  struct Opening {
    game::Move move;
    std::optional<Value> value;  // the distance counts this move
    std::optional<Expectation> expectation;
  };
  enum class Limit : std::uint8_t { none, time, depth, memory, interrupt };

  std::optional<Value> value;  // none if it is unknown; if the search was stopped, it may lack some winners
  std::optional<Expectation> expectation;  // with chance or stakes, if every position could be listed
  Limit stopped_by = Limit::none;
  std::uint32_t no_win_within = 0;  // while the value is unknown: nobody can force a win in so many moves

  std::vector<game::Move> line;
  bool line_repeats = false;       // its last move returns to an earlier position of the line
  bool line_passes_limit = false;  // it is longer than a move_limit that was ignored
  game::Outcome line_outcome = 0;  // others may happen to share a forced win
  std::vector<Opening> openings;
  bool skips_openings = false;  // some would have taken long to value

  std::optional<std::uint64_t> positions;  // all that can be reached, if they were all listed
  bool outgrew_memory = false;             // listing them was given up
  std::size_t symmetries = 0;              // that were used, without the identity
  std::uint64_t moves_tried = 0;
  double seconds = 0;
};

struct SolverLimits {
  double seconds = 60;                                              // of CPU time on each thread
  std::uint64_t moves = std::numeric_limits<std::uint64_t>::max();  // to try; they count as time
  int threads = 1;
  std::size_t bytes = std::size_t{1} << 30;
  std::uint32_t depth = 0;                  // if not 0, look only for wins within so many moves
  bool counts_drawing_limit = false;        // a move_limit that scores always counts
  bool values_every_opening = false;        // however long that takes
  std::vector<search::CellMap> symmetries;  // that the rules are proved to respect
  const std::atomic<bool>* interrupt = nullptr;
  std::function<void(const Solution& so_far)> report;
};

inline constexpr std::uint32_t deepest_proof = 1000;

// Throws game::Error for a game with secrets, and game::Fault if the rules go wrong.
Solution solve(const abi::Description& description, const gamec_engine& engine,
               const game::Position& position, const SolverLimits& limits);

}  // namespace gamec::solver
