// Says why a move is illegal, by following its text through each rule with the interpreter.
#pragma once

#include "model/game.h"

namespace gamec::explain {

// The rule that forbids the move, its place, and the cells concerned. Nothing if it is legal.
std::string refusal(const model::Game& game, const std::uint64_t* state, const std::uint64_t* history,
                    const std::string& move);

}  // namespace gamec::explain
