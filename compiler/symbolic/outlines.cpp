#include "symbolic/outlines.h"

namespace gamec::symbolic {

using ir::Op;
using ir::Type;
using ir::Value;

Outlines::Outlines(const model::Game& game, ir::Graph& graph)
    : graph_(graph), places_((64 * graph.words()) + 1) {
  const abi::Board& board = game.description.board;
  const std::size_t width = 2 * board.column_names.size();
  codes_.resize(2 * width * board.rows);
  for (const abi::Cell& cell : board.cells)
    codes_[places_[cell.bit] = (cell.row * width) + cell.column] = cell.bit + 1;
  for (const auto& arena : game.arenas) {
    for (const std::vector<CellSet>& shapes : arena->shape_lists) {
      for (const CellSet& shape : shapes) {
        const auto [known, is_new] = numbers_.try_emplace(offsets(shape), static_cast<int>(outlines_.size()));
        if (is_new) outlines_.push_back(known->first);
      }
    }
  }
}

std::vector<int> Outlines::offsets(const CellSet& shape) const {
  std::vector<int> all;
  shape.for_each([&](int bit) { all.push_back(static_cast<int>(places_[bit] - places_[shape.first()])); });
  return all;
}

std::map<int, CellSet> Outlines::placings(const std::vector<CellSet>& shapes) const {
  std::map<int, CellSet> firsts;
  for (const CellSet& shape : shapes) firsts[numbers_.at(offsets(shape))].insert(shape.first());
  return firsts;
}

// A step for each cell, over the whole board, since outlines share most of their steps.
Value Outlines::shape(int outline, Value first) {
  Value all = graph_.none();
  for (const int offset : outlines_[outline]) {
    std::vector<int> next(places_.size(), model::no_cell);
    graph_.board().for_each(
        [&](int bit) { next[bit] = static_cast<int>(codes_[places_[bit] + offset]) - 1; });
    all = graph_.unite(all, graph_.step(first, graph_.intern(ir::Relation::from_successors(next))));
  }
  return all;
}

Value Outlines::cell(Value outline, Value first, std::size_t index) {
  const auto look_up = [&](std::vector<std::uint64_t> table, Value at) {
    return at->is_constant()
               ? graph_.number(static_cast<std::int64_t>(table[at->immediate]))
               : graph_.make(Op::lookup, Type::integer, {at}, graph_.add_table(std::move(table)));
  };
  std::vector<std::uint64_t> offsets;
  offsets.reserve(outlines_.size());
  for (const std::vector<int>& one : outlines_) offsets.push_back(index < one.size() ? one[index] : 0);
  const Value offset = look_up(offsets, outline);
  const Value place = graph_.add(look_up(places_, graph_.make(Op::bit, Type::integer, {first})), offset);
  const Value code = look_up(codes_, place);
  return graph_.cell(graph_.select(graph_.equal(offset, 0), graph_.number(0), code));
}

}  // namespace gamec::symbolic
