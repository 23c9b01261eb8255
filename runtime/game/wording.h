// Parts of a game as a person reads them, in the reader's language. None of this is stored or read back.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "game/state.h"

namespace gamec::game {

std::string game_called(const abi::About& about);                // in English, its id
std::vector<std::string> titles_shown(const abi::About& about);  // to a Chinese reader, only the Chinese ones

std::vector<std::string> names_called(const abi::Description& description, std::vector<std::string> names);
std::string side_called(const abi::Description& description,
                        const std::vector<std::string>& players);  // "north and south"

std::string piece_called(const abi::Description& description, Occupant piece);  // "white king"

// These answer to stack_text, value_text, pile_text and copy_text.
std::string stack_called(const abi::Description& description, const std::vector<Occupant>& pieces);
std::string value_called(const abi::Description& description, const std::string& value);
std::string pile_called(const abi::Description& description, const State& state, const abi::Slot& slot,
                        int first_copy);
std::string copy_called(const abi::Description& description, const abi::Slot& slot, int copy,
                        abi::Axis left_out);

}  // namespace gamec::game
