// The pieces and the turn of a state, and the names of cells, players and kinds.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "abi/description.h"
#include "game/error.h"
#include "game/text.h"

namespace gamec::game {

using State = std::vector<std::uint64_t>;

// The owner after the last player is the neutral one.
struct Occupant {
  int owner = 0;
  int piece = 0;
  bool operator==(const Occupant&) const = default;
};

// `offset` is where a set starts in the state.
std::vector<int> bits_of(const abi::Description& description, const State& state, int offset);

// Null if there is no such cell. A name may be in either case.
const abi::Cell* find_cell(const abi::Board& board, std::string_view name);
const abi::Cell* find_cell(const abi::Board& board, int bit);

// "a1 b2", or "nowhere".
std::string cells_text(const abi::Board& board, const std::vector<int>& bits);
// The bits of such a text. Throws Error, as does all that reads a name.
std::vector<int> read_cells(const abi::Board& board, std::string_view text);

// Also "neutral" for the owner after the last player, and "chance".
std::string player_name(const abi::Description& description, int player);
std::string player_called(const abi::Description& description, int player);  // for a person
int read_player(const abi::Description& description, std::string_view name);
int read_owner(const abi::Description& description, std::string_view name);
Occupant read_occupant(const abi::Description& description, const std::string& owner,
                       const std::string& kind);

// The index of the item with this name, which may have been typed in capitals.
template <typename Items>
int index_named(const Items& items, const std::string& name, const std::string& what) {
  using Named = typename Items::value_type;
  auto found = std::ranges::find(items, name, &Named::name);
  if (found == items.end()) found = std::ranges::find(items, lower_case(name), &Named::name);
  if (found != items.end()) return static_cast<int>(found - items.begin());
  std::vector<std::string> known;
  for (const Named& item : items) known.push_back(item.name);
  const std::string noun = translated(what);
  throw Error(known.empty() ? tr("this game has no {} {}", noun, quote(name))
                            : tr("this game has no {} {}; it has {}", noun, quote(name), listed(known)));
}

std::optional<Occupant> occupant(const abi::Description& description, const State& state, int bit);
void set_occupant(const abi::Description& description, State& state, int bit, std::optional<Occupant> piece);

int turn_owner(const abi::Description& description, const State& state);
const abi::Stage& stage(const abi::Description& description, const State& state);
int decider(const abi::Description& description, const State& state);  // a player, or abi::chance

}  // namespace gamec::game
