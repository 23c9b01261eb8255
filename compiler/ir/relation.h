// Which cells lead to which, as shifts of the bits. One step in a direction is a relation; so is a
// knight's leap, or all the neighbours of each point on an irregular board.
#pragma once

#include <map>
#include <vector>

#include "base/cell_set.h"

namespace gamec::ir {

// Bits that would fall below zero are lost.
CellSet shifted(const CellSet& cells, int distance);

struct Relation {
  std::map<int, CellSet> shifts;  // for each distance, the cells that go that far

  static Relation from_successors(const std::vector<int>& next);
  static Relation translation(const CellSet& all, int distance);

  auto operator<=>(const Relation&) const = default;
  [[nodiscard]] CellSet image(const CellSet& cells) const;
  [[nodiscard]] CellSet sources() const;
  [[nodiscard]] Relation reversed() const;
  [[nodiscard]] Relation then(const Relation& second) const;
  [[nodiscard]] Relation joined(const Relation& other) const;
  [[nodiscard]] bool is_function() const;  // no cell leads to two
  [[nodiscard]] bool has_cycle() const;

  // The cells met by stepping on from `from` through `over`, with the first that is not in `over`.
  [[nodiscard]] CellSet ray(const CellSet& from, const CellSet& over) const;
};

}  // namespace gamec::ir
