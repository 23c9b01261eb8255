// What can make a difference to which moves are legal, now or later.
#pragma once

#include "model/game.h"

namespace gamec::model {

// A game with the same moves and faults, for as long as no ending by adjudication stops it.
struct Unadjudicated {
  Game game;                 // without the statements and histories that serve only such endings
  std::set<int> idle_slots;  // that it neither reads nor writes
};

Unadjudicated without_adjudication(const Game& game);

}  // namespace gamec::model
