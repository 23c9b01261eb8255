// A board for a terminal. Without colour it is drawn in ASCII, apart from the game's own glyphs.
#pragma once

#include <string>
#include <vector>

#include "draw/scene.h"

namespace gamec::draw {

// The last move stands in (round) brackets, and marked cells in [square] ones. No lines without a board.
std::vector<std::string> text_board(const Scene& scene, bool colour);

// A piece as it looks on that board, for a key.
std::string text_piece(const abi::Description& description, game::Occupant piece, bool colour);

// What the drawing leaves unsaid: its regions, that it wraps, and links that it could not show.
std::vector<std::string> text_board_notes(const abi::Description& description, bool colour);

}  // namespace gamec::draw
