// Puts a position together from parts of a text, and refuses whatever an engine could not run on.
#pragma once

#include <string_view>
#include <vector>

#include "abi/description.h"
#include "game/state.h"

namespace gamec::game {

// Every function throws Error for a part that does not fit the game.
class PositionBuilder {
 public:
  // An empty board, with all other state as at the start of a game.
  explicit PositionBuilder(const abi::Description& description);

  // The bits of "a1 b2" or "nowhere".
  [[nodiscard]] std::vector<int> read_cells(std::string_view text) const;

  void put(Occupant piece, int bit);
  // `which` is a player or a cell's bit, as the field's scope needs.
  void set_field(const abi::Field& field, int which, std::string_view value);
  // Does nothing for a word that this game does not store.
  void set_word(int offset, std::int64_t value);

  [[nodiscard]] const State& state() const { return state_; }

 private:
  [[nodiscard]] std::int64_t read_value(const abi::Field& field, std::string_view text) const;

  const abi::Description& description_;
  State state_;
};

}  // namespace gamec::game
