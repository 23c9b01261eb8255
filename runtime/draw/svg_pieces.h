// Pieces, as SVG.
#pragma once

#include "draw/svg_cells.h"

namespace gamec::draw {

// One piece around the origin, the size of a cell. A blank piece bears the number, and any other a badge.
std::string piece_picture(const abi::Description& description, game::Occupant piece,
                          const std::string& number = {});

// A number in a small disc. Nothing for no number.
std::string badge(Point centre, double radius, const std::string& number);

// All that stands on the board.
std::string svg_pieces(const Scene& scene);

}  // namespace gamec::draw
