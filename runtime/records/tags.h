// What a record's tags say about its rules: which game it is, and with which options.
#pragma once

#include "game/record.h"
#include "records/game.h"

namespace gamec::records {

// Null if the game does not declare that format. One that has PDN reads it in place of PGN.
const abi::RecordNotation* notation_for(const abi::Description& description, Format format);

// How well the tags name this game, from 0 if they do not say. Nothing if they name another, or it lacks the
// format.
std::optional<int> claim(const abi::Description& description, const Game& game);

// Throws game::Error for a number that no value of its option stands for.
game::Options options_of(const abi::Description& description, const Game& game);

// The id in a record that gamec wrote for a variant.
std::optional<std::string> id_in(const Game& game);

// The options under which a game goes on past an end that its players had to claim. None if they are in
// force.
game::Options waivers_of(const abi::Description& description);

void add_rules_tags(const abi::Description& description, const abi::RecordNotation& notation, Game& game);

// What the rules' scores are divided by for a person to read, which is as for komi.
int score_divisor(const abi::Description& description);

}  // namespace gamec::records
