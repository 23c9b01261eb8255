// Positions as text. The general form is a list of clauses, and holds all of any game's state:
//   turn white; black stone on a1 b2; passes = 1; prisoners as black = 3; last black; moves 7
// A game may also declare a notation of its own, such as FEN.
#pragma once

#include <string>
#include <string_view>

#include "abi/description.h"
#include "game/state.h"

namespace gamec::game {

std::string position_text(const abi::Description& description, const State& state);

// Reads either form. State that the text leaves out is as at the start of a game. Throws Error.
State read_position(const abi::Description& description, std::string_view text);

}  // namespace gamec::game
