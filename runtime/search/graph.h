// Solves a game by listing every position and working back from the ends. Cycles need no care: a position
// that is never reached that way is a draw. Not for games whose rules read their history.
#pragma once

#include <cstdint>
#include <vector>

#include "search/packing.h"
#include "search/solver.h"
#include "search/walker.h"

namespace gamec::search {

class Graph {
 public:
  enum class Growth : std::uint8_t { unfinished, complete, too_large };

  Graph(Walker start, std::size_t bytes);

  // Lists positions, breadth first, until about this many moves have been tried in all.
  Growth grow(std::uint64_t moves);

  // Once, when it is complete.
  void work_back();
  [[nodiscard]] Value value(const game::State& state) const;

  [[nodiscard]] std::size_t size() const { return keys_.size() / width_; }
  [[nodiscard]] std::uint64_t moves_tried() const { return moves_tried_; }

 private:
  using Index = std::uint32_t;

  struct Node {
    Index moves = 0;  // none at an end
    Winners winners = 0;
    std::int8_t decider = 0;
  };

  // The positions that lead to position i are sources[starts[i]] up to sources[starts[i + 1]].
  struct Predecessors {
    std::vector<Index> starts;
    std::vector<Index> sources;
  };

  [[nodiscard]] Key key(std::size_t index) const { return {keys_.data() + (index * width_), width_}; }
  [[nodiscard]] std::size_t slot_of(Key wanted) const;
  Index index_of(Key wanted);
  [[nodiscard]] bool make_room(std::size_t more);
  [[nodiscard]] Predecessors predecessors() const;
  void attract(int player, const Predecessors& predecessors);

  Walker walker_;
  Packing packing_;
  std::size_t width_;
  std::size_t bytes_;
  std::vector<std::uint32_t> keys_;
  std::vector<Index> slots_;  // open addressing: one more than an index, or 0
  std::vector<Node> nodes_;   // of the positions expanded so far
  std::vector<Index> successors_;
  std::uint64_t moves_tried_ = 0;

  std::vector<Index> distances_;  // of the quickest forced win, or `never`
  std::vector<std::int8_t> victors_;
};

}  // namespace gamec::search
