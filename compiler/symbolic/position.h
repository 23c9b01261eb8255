// A position as values: one for each word or set of the schema.
#pragma once

#include <map>

#include "model/game.h"
#include "symbolic/variables.h"

namespace gamec::symbolic {

struct Position {
  Values words;  // by offset in the state; null for the later words of a set
  Value history = nullptr;
  Value order = nullptr;
};

// Reads and changes the positions of one game, and keeps the graph told of what holds in all of them.
class Positions {
 public:
  Positions(const model::Game& game, ir::Graph& graph);

  Position load(Value address, Value history, Value order);
  Position first_position(Position position);  // in the memory of the one given
  Value store(const Position& position, Value address, Value order, const Position* unchanged = nullptr);
  [[nodiscard]] const std::vector<int>& offsets() const { return offsets_; }
  [[nodiscard]] std::size_t layer_count() const { return layers_.size(); }

  // Each of these assumes less than the one before.
  void settle(Position& position);
  void assume_layers(Position& position);
  void mark_unique_pieces(const Position& position);

  Value occupied(const Position& position);
  Value owned_by(const Position& position, std::int64_t owner);
  Value of_kind(const Position& position, std::int64_t piece);
  // One owner's pieces, the empty cells, all but one owner's, or all: the first of these that holds the
  // cells.
  Value coarsened(const Position& position, Value cells);
  void remove(Position& position, Value cells);
  void put(Position& position, Value cells, Value owner, Value piece);
  void shift(Position& position, Value from, Value to);

 private:
  const abi::Description& description_;
  const abi::Schema& schema_;
  ir::Graph& graph_;
  std::vector<bool> is_set_;
  std::vector<bool> is_scarce_;  // by kind: each player starts with one
  std::vector<int> offsets_;
  std::vector<int> layers_;
  std::map<int, ir::Facts> facts_;
};

}  // namespace gamec::symbolic
