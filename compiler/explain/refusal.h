// Says why a move is illegal, by following its text through each rule with the interpreter.
#pragma once

#include "model/game.h"

namespace gamec::explain {

// The rule that forbids the move, its place, and the cells concerned. Nothing if it is legal.
std::string refusal(const model::Game& game, const std::uint64_t* state, const std::uint64_t* history,
                    const std::string& move);

// The same for the one of several illegal moves that gets furthest, or else the first.
std::string likeliest_refusal(const model::Game& game, const std::uint64_t* state,
                              const std::uint64_t* history, const std::vector<std::string>& moves);

}  // namespace gamec::explain
