// A position as draughts players write it: "W:W31-50,K3:B1-20".
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "game/position_builder.h"

namespace gamec::game {

// `letters` has one for each player. Nothing if a piece stands on a cell without a number.
std::optional<std::string> piece_lists_text(const abi::Description& description, const State& state,
                                            const std::string& letters);

// Throws Error.
void read_piece_lists(const abi::Description& description, PositionBuilder& builder,
                      const std::string& letters, std::string_view text);

}  // namespace gamec::game
