// A game's own text for positions, such as FEN, as abi::PositionNotation lays it out.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "abi/description.h"
#include "game/state.h"

namespace gamec::game {

// Nothing if the game has no notation, or if it cannot spell this position.
std::optional<std::string> notation_text(const abi::Description& description, const State& state);

// Numbers at the end may be left out, as they often are in FEN, and operations may follow, as in EPD. Throws
// Error.
State read_notation(const abi::Description& description, std::string_view text);

}  // namespace gamec::game
