// What a search needs of a move, read without allocating.
#pragma once

#include <cstdint>

#include "game/move.h"

namespace gamec::search {

inline int last_cell(game::MoveView move) {
  std::size_t word = move.size() - 1;
  while (word >= GAMEC_MOVE_CELLS && move[word] == 0) --word;
  return word < GAMEC_MOVE_CELLS ? -1 : static_cast<int>(move[word]) - 1;
}

struct Gist {
  static constexpr int no_cell = -1;

  explicit Gist(game::MoveView move) : hash((move[GAMEC_MOVE_LABEL] + 1) * scatter) {
    for (std::size_t word = GAMEC_MOVE_CELLS; word < move.size() && move[word] != 0; ++word) {
      last = static_cast<int>(move[word]) - 1;
      hash = ((hash ^ (hash >> 15)) + move[word]) * scatter;
      if (cells++ == 0) first = last;
    }
  }

  std::uint32_t hash;  // of its text; the high bits are the best
  int cells = 0;
  int first = no_cell;
  int last = no_cell;

 private:
  static constexpr std::uint32_t scatter = 0x9e3779b1;
};

}  // namespace gamec::search
