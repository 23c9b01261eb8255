// The lines of a board, as SVG.
#pragma once

#include <string>

#include "draw/svg_cells.h"

namespace gamec::draw {

// A line that bends is drawn as one curve, and a line that wraps runs a little way off each edge.
std::string svg_lines(const abi::Board& board);

}  // namespace gamec::draw
