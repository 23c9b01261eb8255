// Guessing at what is hidden. A world is a game that, to one seat, looks just like the true one.
#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "search/random.h"
#include "search/walker.h"

namespace gamec::search {

// All that one seat has been shown.
struct Sight {
  struct Step {
    game::Move move;  // of a concealed move, only what it said
    bool concealed = false;
    game::State view;  // after the move
  };

  int seat = 0;
  game::State first_view;
  std::vector<Step> steps;
};

// The seat is whoever decides now. This is the only function of a search that sees a secret.
Sight sight_of(const game::Match& match);

// Replays the record with the concealed choices drawn afresh, and mends the draws until nothing would have
// looked different. `may_go_on` is told the effort spent so far. If it says no before a world is found, the
// one world is the seat's view, taken at face value.
std::vector<Walker> guess_worlds(const abi::Description& description, const gamec_engine& engine,
                                 const Sight& sight, std::size_t count, Random& random,
                                 const std::function<bool(std::uint64_t effort)>& may_go_on);

}  // namespace gamec::search
