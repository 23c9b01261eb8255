// Shapes sorted by their outline, so that all the placings of one are a set: that of their first cells.
#pragma once

#include <map>

#include "ir/graph.h"
#include "model/game.h"

namespace gamec::symbolic {

class Outlines {
 public:
  Outlines(const model::Game& game, ir::Graph& graph);

  // For each outline among some shapes, their first cells. Outlines are numbered from 1.
  [[nodiscard]] std::map<int, CellSet> placings(const std::vector<CellSet>& shapes) const;

  // All the cells of an outline, from its first.
  ir::Value shape(int outline, ir::Value first);

  // One of them in board order, or none. Outline 0 has no cells.
  ir::Value cell(ir::Value outline, ir::Value first, std::size_t index);

 private:
  // On a grid so wide that a difference tells the columns and rows between two cells.
  [[nodiscard]] std::vector<int> offsets(const CellSet& shape) const;

  ir::Graph& graph_;
  std::vector<std::uint64_t> places_;  // on that grid, by bit
  std::vector<std::uint64_t> codes_;   // by place: the bit plus one
  std::map<std::vector<int>, int> numbers_;
  std::vector<std::vector<int>> outlines_ = {{}};
};

}  // namespace gamec::symbolic
