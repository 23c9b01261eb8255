#include "game/state.h"

#include <algorithm>

#include "game/error.h"
#include "game/text.h"

namespace gamec::game {

using Type = abi::Field::Type;

bool has_bit(const State& state, int offset, int bit) {
  return (state[offset + (bit / 64)] >> (bit % 64) & 1) != 0;
}

void set_bit(State& state, int offset, int bit, bool value) {
  std::uint64_t& word = state[offset + (bit / 64)];
  const std::uint64_t mask = std::uint64_t{1} << (bit % 64);
  word = value ? word | mask : word & ~mask;
}

std::vector<int> bits_of(const abi::Description& description, const State& state, int offset) {
  std::vector<int> bits;
  for (const abi::Cell& cell : description.board.cells) {
    if (has_bit(state, offset, cell.bit)) bits.push_back(cell.bit);
  }
  return bits;
}

const abi::Cell* find_cell(const abi::Board& board, std::string_view name) {
  const auto found = std::ranges::find(board.cells, lower_case(name), &abi::Cell::name);
  return found == board.cells.end() ? nullptr : &*found;
}

const abi::Cell* find_cell(const abi::Board& board, int bit) {
  const auto found = std::ranges::lower_bound(board.cells, bit, {}, &abi::Cell::bit);
  return found == board.cells.end() || found->bit != bit ? nullptr : &*found;
}

std::string cells_text(const abi::Board& board, const std::vector<int>& bits) {
  std::vector<std::string> names;
  for (const int bit : bits) {
    if (const abi::Cell* cell = find_cell(board, bit)) names.push_back(cell->name);
  }
  return names.empty() ? "nowhere" : join(names, " ");
}

std::string player_name(const abi::Description& description, int player) {
  if (player == abi::chance) return "chance";
  return player < std::ssize(description.players) ? description.players[player] : "neutral";
}

int read_player(const abi::Description& description, std::string_view name) {
  const auto& players = description.players;
  auto found = std::ranges::find(players, name);
  if (found == players.end()) found = std::ranges::find(players, lower_case(name));
  if (found == players.end()) {
    throw Error(quote(name) + " is not a player; the players are " + join(players, ", "));
  }
  return static_cast<int>(found - players.begin());
}

std::optional<Occupant> occupant(const abi::Description& description, const State& state, int bit) {
  const auto& owners = description.layout.owners;
  const auto owner = std::ranges::find_if(owners, [&](int offset) { return has_bit(state, offset, bit); });
  const auto piece = std::ranges::find_if(description.pieces, [&](const abi::Piece& kind) {
    return kind.offset == abi::absent || has_bit(state, kind.offset, bit);
  });
  if (owner == owners.end() || piece == description.pieces.end()) return std::nullopt;
  return Occupant{static_cast<int>(owner - owners.begin()),
                  static_cast<int>(piece - description.pieces.begin())};
}

void set_occupant(const abi::Description& description, State& state, int bit, std::optional<Occupant> piece) {
  for (int owner = 0; owner < std::ssize(description.layout.owners); ++owner) {
    set_bit(state, description.layout.owners[owner], bit, piece && piece->owner == owner);
  }
  for (int kind = 0; kind < std::ssize(description.pieces); ++kind) {
    const int offset = description.pieces[kind].offset;
    if (offset != abi::absent) set_bit(state, offset, bit, piece && piece->piece == kind);
  }
}

int turn_owner(const abi::Description& description, const State& state) {
  return static_cast<int>(state[description.layout.turn]);
}

const abi::Stage& stage(const abi::Description& description, const State& state) {
  return description.stages[description.layout.stage == abi::absent ? 0 : state[description.layout.stage]];
}

int decider(const abi::Description& description, const State& state) {
  return stage(description, state).deciders[turn_owner(description, state)];
}

bool holds_cells(const abi::Field& field) { return field.type == Type::cell || field.type == Type::cells; }

int field_offset(const abi::Description& description, const abi::Field& field, int player) {
  if (field.scope != abi::Field::Scope::player) return field.offset;
  return field.offset + (player * (holds_cells(field) ? description.layout.set_words : 1));
}

std::int64_t value_at(const abi::Description& description, const State& state, const abi::Field& field,
                      int bit) {
  std::int64_t value = field.minimum;
  for (int plane = 0; plane < field.planes; ++plane) {
    const int offset = field.offset + (plane * description.layout.set_words);
    if (has_bit(state, offset, bit)) value += std::int64_t{1} << plane;
  }
  return value;
}

void set_value_at(const abi::Description& description, State& state, const abi::Field& field, int bit,
                  std::int64_t value) {
  for (int plane = 0; plane < field.planes; ++plane) {
    const int offset = field.offset + (plane * description.layout.set_words);
    set_bit(state, offset, bit, ((value - field.minimum) >> plane & 1) != 0);
  }
}

std::string field_text(const abi::Description& description, const State& state, const abi::Field& field,
                       int which) {
  const bool per_cell = field.scope == abi::Field::Scope::cell;
  const int offset = field_offset(description, field, which);
  if (holds_cells(field) && !per_cell) {
    return cells_text(description.board, bits_of(description, state, offset));
  }
  const std::int64_t value =
      per_cell ? value_at(description, state, field, which) : static_cast<std::int64_t>(state[offset]);
  if (holds_cells(field)) return cells_text(description.board, {static_cast<int>(value - 1)});
  if (field.type == Type::flag) return value != 0 ? "true" : "false";
  return std::to_string(value);
}

}  // namespace gamec::game
