// Where a board's cells lie in a picture, and what shape they have.
#pragma once

#include <string>
#include <vector>

#include "draw/markup.h"
#include "draw/scene.h"

namespace gamec::draw {

// From one cell to the next.
inline constexpr double svg_step = 40;

// How thick the edges of a board are, if it has any.
inline constexpr double svg_edge = 14;

Point svg_point(const abi::Board& board, Place place);
Point centre_of(const abi::Board& board, int bit);
Point middle_of(const abi::Board& board, const std::vector<int>& bits);

// The width and height of a cell's share of the board, as a rectangle that overlaps no other's.
Point share_of(const abi::Board& board, int bit);

// On a small board of points the pieces are smaller, so that its lines show between them.
double piece_scale(const abi::Board& board);

// The data of paths: the areas of some cells, and the sides that they share with none of `others`.
std::string areas_of(const abi::Board& board, const std::vector<int>& bits);
std::string border_of(const abi::Board& board, const std::vector<int>& bits, const std::vector<int>& others);

std::vector<int> all_bits(const abi::Board& board);

}  // namespace gamec::draw
