// A board with all that stands on it, as SVG.
#pragma once

#include "draw/svg_cells.h"

namespace gamec::draw {

// The game must have a board.
Picture board_picture(const Scene& scene);

// Some cells by themselves in a player's colour, as the shape that a move would lay.
Picture shape_picture(const abi::Description& description, const std::vector<int>& bits, int player);

}  // namespace gamec::draw
