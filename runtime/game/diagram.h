// The pieces of a position in letters, as FEN and SFEN write a board and the players' hands.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "game/position_builder.h"

namespace gamec::game {

// Nothing if a piece has no letter.
std::optional<std::string> diagram_text(const abi::Description& description, const State& state);
// "2Pb" if it is `counted`, and else "PPb".
std::string hands_text(const abi::Description& description, const State& state, const abi::Slot& pile,
                       bool counted);

// Each throws Error.
void read_diagram(const abi::Description& description, PositionBuilder& builder, std::string text);
void read_hands(const abi::Description& description, PositionBuilder& builder, const abi::Slot& pile,
                std::string_view text);

}  // namespace gamec::game
