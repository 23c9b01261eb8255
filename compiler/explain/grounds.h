// Says why a game is over.
#pragma once

#include "model/game.h"

namespace gamec::explain {

// Where an end rule is written. The move limit has no condition.
struct WrittenEnd {
  Span declaration;
  Span condition;
};

// For a game that Description::ends[end] has ended: for whom its condition holds, and where.
std::vector<std::string> grounds(const model::Game& game, const std::uint64_t* state,
                                 const std::uint64_t* history, int end, const WrittenEnd& written);

}  // namespace gamec::explain
