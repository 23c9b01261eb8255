// Reversi in lanes. A lane with no legal move plays the empty set, which is a pass.
#include "lanes.h"
#include "reversi.h"

namespace baseline {
namespace {

constexpr int vectors = 4;

// The runs of `over` that begin beside `at`, either way along one line, and that a piece of mine closes.
template <int step>
inline Vector flanked(Vector at, Vector mine, Vector over) {
  const Vector rising = run<step>(at, over);
  const Vector falling = run<-step>(at, over);
  return ((shift<step>(rising) & mine) == 0 ? Vector{} : rising) |
         ((shift<-step>(falling) & mine) == 0 ? Vector{} : falling);
}

struct Lanes {
  Vector mine = broadcast(black_start);
  Vector enemy = broadcast(white_start);
  Vector moves{};
  Vector last_move = broadcast(1);  // empty only after a pass
  LaneRandom random;

  ALWAYS_INLINE void play(Vector at, LaneTally& tally) {
    const Vector inner = enemy & inner_columns;
    const Vector flipped = flanked<1>(at, mine, inner) | flanked<7>(at, mine, inner) |
                           flanked<8>(at, mine, enemy) | flanked<9>(at, mine, inner);
    const Vector mover = mine ^ (flipped | at);
    mine = enemy ^ flipped;
    enemy = mover;
    moves += 1;
    const auto over = Vector((at | last_move) == 0);
    last_move = at;
    if (any(over)) restart(over, tally);
  }

  ALWAYS_INLINE void restart(Vector over, LaneTally& tally) {
    const Vector black = count((moves & 1) == 0 ? mine : enemy);
    const Vector white = count((moves & 1) == 0 ? enemy : mine);
    tally.moves += (moves - 2) & over;  // the two last passes are not moves
    tally.results[first_wins] -= over & Vector(less(white, black));
    tally.results[second_wins] -= over & Vector(less(black, white));
    tally.results[drawn] -= over & Vector(black == white);
    mine = (mine & ~over) | (black_start & over);
    enemy = (enemy & ~over) | (white_start & over);
    moves &= ~over;
    last_move |= over;
  }
};

struct Games {
  Lanes lanes[vectors];

  void step(LaneTally& tally) {
    Vector at[vectors];
    Vector index[vectors];
    UNROLLED for (int i = 0; i < vectors; ++i) {
      at[i] = legal_moves(lanes[i].mine, lanes[i].enemy);
      index[i] = lanes[i].random.below(count(at[i]));
    }
    keep_nth(at, index);
    UNROLLED for (int i = 0; i < vectors; ++i) lanes[i].play(at[i], tally);
  }
};

}  // namespace
}  // namespace baseline

int main(int argc, char** argv) { return baseline::time_lanes<baseline::Games>(argc, argv); }
