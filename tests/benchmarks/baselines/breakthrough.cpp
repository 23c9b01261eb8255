// Breakthrough on 8 by 8, one game at a time. Reaching the far row or taking the last piece wins.
#include "playouts.h"

namespace baseline {
namespace {

// Plays one move, and returns whether it wins. A player with a piece always has a move.
template <bool upwards>
inline bool play(Word& mine, Word& enemy, Random& random) {
  constexpr int sign = upwards ? 1 : -1;
  const Word by_seven = shift<7 * sign>(mine & ~(upwards ? west_edge : east_edge)) & ~mine;
  const Word by_eight = shift<8 * sign>(mine) & ~(mine | enemy);
  const Word by_nine = shift<9 * sign>(mine & ~(upwards ? east_edge : west_edge)) & ~mine;
  const unsigned before_eight = count(by_seven);
  const unsigned before_nine = before_eight + count(by_eight);
  const unsigned index = random.below(before_nine + count(by_nine));

  // Masks, since a branch on a random number would be mispredicted.
  const Word past_seven = -static_cast<Word>(index >= before_eight);
  const Word past_eight = -static_cast<Word>(index >= before_nine);
  const Word targets = by_seven ^ ((by_seven ^ by_eight) & past_seven) ^ ((by_eight ^ by_nine) & past_eight);
  const Word to =
      nth(targets, index - (before_eight & past_seven) - ((before_nine - before_eight) & past_eight));
  const int distance = 7 - past_seven - past_eight;

  mine ^= to | (upwards ? to >> distance : to << distance);
  enemy &= ~to;
  return (to & (upwards ? Word{0xff} << 56 : 0xff)) != 0 || enemy == 0;
}

int playout(Random& random, Word& moves) {
  Word first = 0xffff;
  Word second = first << 48;
  while (true) {
    ++moves;
    if (play<true>(first, second, random)) return first_wins;
    ++moves;
    if (play<false>(second, first, random)) return second_wins;
  }
}

}  // namespace
}  // namespace baseline

int main(int argc, char** argv) { return baseline::time_playouts<baseline::playout>(argc, argv); }
