// Solves a game by listing every position and working back from the ends. Cycles need no care: a position
// that is never reached that way is a draw. Not for games whose rules read their history.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "game/cursor.h"
#include "solver/goal.h"
#include "solver/packing.h"
#include "solver/solver.h"

namespace gamec::solver {

class Graph {
 public:
  enum class Growth : std::uint8_t { unfinished, complete, too_large };

  // The packing's symmetries must leave the start as it is, or the positions would be miscounted.
  // Throws std::bad_alloc unless the address space has room for it to grow.
  Graph(game::Cursor start, Packing packing, std::size_t bytes);

  // Lists positions, breadth first, until about this many moves have been tried in all.
  Growth grow(std::uint64_t moves);

  // When it is complete, and before working back: for each of these states. Nothing if that takes too long or
  // too much memory.
  std::optional<std::vector<Expectation>> expectations(const std::vector<game::State>& states,
                                                       const std::function<bool()>& may_go_on);

  // Once, when it is complete.
  void work_back();
  Value value(const game::State& state);
  std::optional<std::uint32_t> distance(const game::State& state, Goal goal);

  // With all their images.
  [[nodiscard]] std::uint64_t positions() const { return positions_; }
  [[nodiscard]] std::uint64_t moves_tried() const { return moves_tried_; }

 private:
  using Index = std::uint32_t;

  struct Node {
    Index moves = 0;  // none at an end
    game::Outcome outcome = 0;
    std::int8_t decider = 0;
  };

  // The positions that lead to position i are sources[starts[i]] up to sources[starts[i + 1]].
  struct Predecessors {
    std::vector<Index> starts;
    std::vector<Index> sources;
  };

  [[nodiscard]] std::size_t size() const { return keys_.size() / width_; }
  [[nodiscard]] Key key(std::size_t index) const { return {keys_.data() + (index * width_), width_}; }
  [[nodiscard]] std::size_t slot_of(Key wanted) const;
  Index index_of(Key wanted);
  [[nodiscard]] bool make_room(std::size_t more);
  [[nodiscard]] Predecessors predecessors() const;
  [[nodiscard]] Index find(const game::State& state) const;
  template <typename Reached>
  void attract(Goal goal, const Reached& reached) const;

  game::Cursor cursor_;
  Packing packing_;
  std::size_t width_;
  std::size_t bytes_;
  std::size_t position_bytes_;
  std::size_t move_bytes_;
  std::vector<std::uint64_t> keys_;
  std::vector<Index> slots_;  // open addressing: one more than an index, or 0
  std::vector<Node> nodes_;   // of the positions expanded so far
  std::vector<Index> successors_;
  std::vector<std::uint32_t> weights_;  // of those moves, if chance has any
  std::uint64_t positions_ = 0;
  std::uint64_t moves_tried_ = 0;

  Predecessors predecessors_;
  std::vector<game::Outcome> forced_;  // the basic goals that can be forced
  std::vector<Index> distances_;       // where that is just one
  Goal other_goal_ = 0;                // the last that needed distances of its own
  std::vector<Index> other_distances_;
};

}  // namespace gamec::solver
