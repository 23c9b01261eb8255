#pragma once

#include <cstdint>

#include "game/outcome.h"

namespace gamec::search {

// How the game ends if everyone plays as well as possible for themselves, whatever chance does.
struct Proof {
  game::Outcome outcome = 0;
  std::uint16_t distance = 0;  // in moves, by the lines that the search found; there may be shorter ones
};

}  // namespace gamec::search
