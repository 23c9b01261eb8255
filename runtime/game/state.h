// Reading and writing the parts of a state, by the layout in its game's description.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "abi/description.h"

namespace gamec::game {

using State = std::vector<std::uint64_t>;

// The owner after the last player is the neutral one.
struct Occupant {
  int owner = 0;
  int piece = 0;
  bool operator==(const Occupant&) const = default;
};

// `offset` is where a set starts in the state.
bool has_bit(const State& state, int offset, int bit);
void set_bit(State& state, int offset, int bit, bool value);
std::vector<int> bits_of(const abi::Description& description, const State& state, int offset);

// Null if there is no such cell. A name may be in either case.
const abi::Cell* find_cell(const abi::Board& board, std::string_view name);
const abi::Cell* find_cell(const abi::Board& board, int bit);

// "a1 b2", or "nowhere".
std::string cells_text(const abi::Board& board, const std::vector<int>& bits);

// Also "neutral" for the owner after the last player, and "chance".
std::string player_name(const abi::Description& description, int player);
// Throws Error unless it is the name of a player.
int read_player(const abi::Description& description, std::string_view name);

std::optional<Occupant> occupant(const abi::Description& description, const State& state, int bit);
void set_occupant(const abi::Description& description, State& state, int bit, std::optional<Occupant> piece);

int turn_owner(const abi::Description& description, const State& state);
const abi::Stage& stage(const abi::Description& description, const State& state);
int decider(const abi::Description& description, const State& state);  // a player, or abi::chance

// Where a player's copy of a field starts. Not for Scope::cell.
int field_offset(const abi::Description& description, const abi::Field& field, int player);
bool holds_cells(const abi::Field& field);

// The value of a field of Scope::cell at one cell.
std::int64_t value_at(const abi::Description& description, const State& state, const abi::Field& field,
                      int bit);
void set_value_at(const abi::Description& description, State& state, const abi::Field& field, int bit,
                  std::int64_t value);

// A field's value as the rules would write it. `which` is a player or a cell's bit, as the scope needs.
std::string field_text(const abi::Description& description, const State& state, const abi::Field& field,
                       int which);

}  // namespace gamec::game
