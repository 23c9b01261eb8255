// Proves that a game's rules cannot tell a position from its mirror image, or from any other image.
#pragma once

#include <vector>

#include "model/game.h"

namespace gamec::symmetry {

// Of these ways to move the cells, each by bits, those under which the rules are the same rules. It may miss
// some. The set-up need not be symmetrical.
std::vector<std::vector<int>> respected(const model::Game& game, const std::vector<std::vector<int>>& maps);

}  // namespace gamec::symmetry
