// What SGF and GTP take for granted: two colours that move in any order, set-up stones and handicaps.
#pragma once

#include <vector>

#include "game/match.h"
#include "records/game.h"

namespace gamec::records {

// The player of that name, or else the first for black.
int player_of(const abi::Description& description, Colour colour);

// Null if there is no such cell. Rows count from the bottom.
const abi::Cell* cell_at(const abi::Board& board, int column, int row);

// Null unless a pass is legal.
const game::Move* pass_of(const game::Match& match);

// Makes it a player's turn by passing for the other, and takes back passes that ended the game. False, with
// the match perhaps changed, if the rules do not allow it.
bool make_way_for(game::Match& match, int player);

// The bits of the customary points, as GTP lists them. Throws game::Error if the board has no room for so
// many.
std::vector<int> handicap_points(const abi::Board& board, std::int64_t stones);

}  // namespace gamec::records
