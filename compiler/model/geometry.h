// The board as the rules see it: cells numbered by their bit, and directions that lead from cell to cell.
#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "base/cell_set.h"

namespace gamec::model {

inline constexpr int no_cell = -1;

// No cell has two successors or two predecessors, so every direction can be walked backwards.
struct Direction {
  std::string name;
  std::vector<int> next;  // by bit
  CellSet cells;          // where it applies: everywhere for a compass point, else the cells of its lines
  int reverse = 0;
};

// These are the first eight directions. The rest are the classes of the board's lines.
inline constexpr std::array<std::string_view, 8> compass = {"north", "northeast", "east", "southeast",
                                                            "south", "southwest", "west", "northwest"};

struct Geometry {
  int words = 1;  // 1, 2, or a power of two with whole rows in each word
  CellSet all;
  std::vector<Direction> directions;
};

}  // namespace gamec::model
