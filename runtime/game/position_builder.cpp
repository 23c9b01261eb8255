#include "game/position_builder.h"

#include <algorithm>

#include "game/error.h"
#include "game/piece_stacks.h"
#include "game/piles.h"
#include "game/slot_text.h"
#include "game/text.h"

namespace gamec::game {

PositionBuilder::PositionBuilder(const abi::Description& description)
    : description_(description), state_(description.start) {
  for (const abi::Cell& cell : description.board.cells) {
    set_occupant(description, state_, cell.bit, {});
    set_pieces_under(description, state_, cell.bit, {});
  }
}

std::int64_t read_move_number(std::string_view text) {
  const std::int64_t number = whole_number(text).value_or(-1);
  if (number < 0 || number > most_moves_made) throw Error(tr("{} is not the number of a move", quote(text)));
  return std::max<std::int64_t>(number - 1, 0);  // some programs write 0 for the first
}

void PositionBuilder::require_no_twin(Occupant piece) const {
  const abi::Piece& kind = description_.pieces[piece.piece];
  const auto has_twin = [&](const abi::Cell& cell) {
    return std::ranges::count(whole_stack(description_, state_, cell.bit), piece) > 0;
  };
  if (kind.unique && std::ranges::any_of(description_.board.cells, has_twin)) {
    throw Error(tr("{} has more than one {}, which these rules never allow",
                   player_called(description_, piece.owner), description_.about.called(kind.name)));
  }
}

void PositionBuilder::put(Occupant piece, int bit) {
  if (occupant(description_, state_, bit)) {
    throw Error(tr("there are two pieces on {}", cells_text(description_.board, {bit})));
  }
  require_no_twin(piece);
  set_occupant(description_, state_, bit, piece);
}

void PositionBuilder::put_under(const std::vector<Occupant>& pieces, int bit) {
  if (!occupant(description_, state_, bit))
    throw Error(tr("there are pieces under {}, but none on it", cells_text(description_.board, {bit})));
  std::vector<Occupant> so_far;
  for (const Occupant piece : pieces) {
    require_no_twin(piece);
    so_far.push_back(piece);
    set_pieces_under(description_, state_, bit, so_far);
  }
}

void PositionBuilder::set_pile(const abi::Slot& slot, int first_copy, std::string_view text) {
  read_pile(state_, slot, first_copy, text);
}

void PositionBuilder::set_value(const abi::Slot& slot, abi::Index at, std::string_view text) {
  read_value(description_, state_, slot, at, text);
}

void PositionBuilder::set_word(int offset, std::int64_t value) {
  if (offset != abi::absent) state_[offset] = value;
}

}  // namespace gamec::game
