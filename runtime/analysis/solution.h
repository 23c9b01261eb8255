// A solver's result, in the game's own names.
#pragma once

#include <string>
#include <vector>

#include "solver/solver.h"

namespace gamec::analysis {

// With chance or a third player, a game that nobody can be sure to win need not be drawn.
bool is_duel(const abi::Description& description);

std::string moves_text(std::uint64_t count);  // "7 moves"
std::string value_text(const abi::Description& description,
                       const solver::Value& value);  // "black wins in 7 moves"
// "first wins 53.06%, second wins 46.94%", and with stakes the mean payoffs.
std::string expectation_text(const abi::Description& description, const solver::Expectation& expectation);
// All that was proved about the start, in a sentence or two.
std::string result_text(const abi::Description& description, const solver::Solution& solution);

std::vector<std::string> line_texts(const abi::Description& description, const solver::Solution& solution);
std::vector<std::string> winners_of(const abi::Description& description, game::Outcome outcome);

}  // namespace gamec::analysis
