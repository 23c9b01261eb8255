// The computer as a player.
#pragma once

#include <atomic>
#include <string>
#include <vector>

#include "game/match.h"

namespace gamec::repl {

// Weakest first.
std::vector<std::string> strengths();

// One of strengths(). "computer" or nothing is the usual one. Throws game::Error.
std::string read_strength(const std::string& typed);

struct Advice {
  game::Move move;
  std::string prospects;  // as a person reads them; may be empty
};

// For whoever decides now, from what that player has seen. Chance always picks uniformly.
Advice choose_move(const game::Match& match, const std::string& strength, std::uint64_t seed,
                   const std::atomic<bool>& stop);

}  // namespace gamec::repl
