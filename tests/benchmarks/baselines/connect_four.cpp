// Connect four on 7 by 6, one game at a time. A column has seven bits, the top one unused.
#include "playouts.h"

namespace baseline {
namespace {

constexpr int cells = 42;
constexpr Word bottom_row = 0x40810204081;
constexpr Word board = bottom_row * 63;

inline Word fours(Word pieces, int step) {
  const Word pairs = pieces & pieces >> step;
  return pairs & pairs >> 2 * step;
}

int playout(Random& random, Word& moves) {
  Word occupied = 0;
  Word mover = 0;  // the pieces of whoever moved last
  for (int made = 0; made < cells; ++made) {
    const Word open = (occupied + bottom_row) & board;
    occupied |= nth(open, random.below(count(open)));
    mover ^= occupied;
    if ((fours(mover, 1) | fours(mover, 6) | fours(mover, 7) | fours(mover, 8)) != 0) {
      moves += made + 1;
      return made & 1;
    }
  }
  moves += cells;
  return drawn;
}

}  // namespace
}  // namespace baseline

int main(int argc, char** argv) { return baseline::time_playouts<baseline::playout>(argc, argv); }
