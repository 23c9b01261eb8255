// Reversi, one game at a time. A pass counts as a move.
#include "reversi.h"

#include "playouts.h"

namespace baseline {
namespace {

struct Rays {
  Word rising[4] = {};  // towards higher bits
  Word falling[4] = {};
};
Rays rays[64];

Word ray(int cell, int east, int north) {
  Word cells = 0;
  for (unsigned x = cell % 8 + east, y = cell / 8 + north; x < 8 && y < 8; x += east, y += north) {
    cells |= Word{1} << (y * 8 + x);
  }
  return cells;
}

void fill_rays() {
  constexpr int east[] = {1, -1, 0, 1};
  constexpr int north[] = {0, 1, 1, 1};
  for (int cell = 0; cell < 64; ++cell) {
    for (int way = 0; way < 4; ++way) {
      rays[cell].rising[way] = ray(cell, east[way], north[way]);
      rays[cell].falling[way] = ray(cell, -east[way], -north[way]);
    }
  }
}

// On each ray, the cells before the nearest that is not the enemy's, if that one is mine.
inline Word flips(int cell, Word mine, Word enemy) {
  Word flipped = 0;
  for (int way = 0; way < 4; ++way) {
    const Word rising = rays[cell].rising[way];
    const Word above = lowest(rising & ~enemy) & mine;
    flipped |= (above - static_cast<Word>(above != 0)) & rising;
    const Word falling = rays[cell].falling[way];
    const Word below = (Word{1} << 63 >> __builtin_clzll((falling & ~enemy) | 1)) & falling & mine;
    flipped |= -below * 2 & falling;
  }
  return flipped;
}

int playout(Random& random, Word& moves) {
  Word mine = black_start;
  Word enemy = white_start;
  int made = 0;
  for (;; ++made) {
    if (const Word legal = legal_moves(mine, enemy); legal != 0) {
      const Word at = nth(legal, random.below(count(legal)));
      const Word flipped = flips(lowest_bit(at), mine, enemy);
      mine ^= flipped | at;
      enemy ^= flipped;
    } else if (legal_moves(enemy, mine) == 0) {
      break;
    }
    const Word mover = mine;
    mine = enemy;
    enemy = mover;
  }
  moves += made;
  return count(mine) == count(enemy) ? drawn : static_cast<int>(count(mine) < count(enemy)) ^ (made & 1);
}

}  // namespace
}  // namespace baseline

int main(int argc, char** argv) {
  baseline::fill_rays();
  return baseline::time_playouts<baseline::playout>(argc, argv);
}
