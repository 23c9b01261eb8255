// What a few random games say about how to solve a game. It only chooses among methods that are all exact.
#pragma once

#include <cstdint>
#include <vector>

#include "game/cursor.h"

namespace gamec::solver {

struct Sounding {
  // All were short, and none came back to a position: a search can then go straight to the ends.
  bool seems_finite = false;
  std::uint32_t longest = 0;
  bool replies_vary = false;  // the choice of a move does much to the number of replies
};

Sounding take_sounding(const game::Cursor& start);

// By bit, the lowest first: from the middle of the board outwards or inwards, whichever wins more random
// games. None if neither clearly does, or if moves do more than name a cell.
std::vector<int> ranks_of_cells(const game::Cursor& start);

}  // namespace gamec::solver
