// Breakthrough in lanes. The board is mirrored after each move, so the mover always goes up.
#include "lanes.h"

namespace baseline {
namespace {

constexpr int vectors = 8;
constexpr Word near_rows = 0xffff;
constexpr Word far_rows = near_rows << 48;

struct Lanes {
  Vector mine = broadcast(near_rows);
  Vector enemy = broadcast(far_rows);
  Vector moves{};
  LaneRandom random;

  // Draws a move, as the targets of all the steps over one distance and an index among them.
  ALWAYS_INLINE void draw(Vector& targets, Vector& index, Vector& distance) {
    const Vector by_seven = (mine & ~west_edge) << 7 & ~mine;
    const Vector by_eight = mine << 8 & ~(mine | enemy);
    const Vector by_nine = (mine & ~east_edge) << 9 & ~mine;
    const Vector before_eight = count(by_seven);
    const Vector before_nine = before_eight + count(by_eight);
    const Vector drawn = random.below(before_nine + count(by_nine));
    const SignedVector is_seven = less(drawn, before_eight);
    const SignedVector is_not_nine = less(drawn, before_nine);
    targets = is_seven ? by_seven : is_not_nine ? by_eight : by_nine;
    index = drawn - (is_seven ? Vector{} : is_not_nine ? before_eight : before_nine);
    distance = 9 + Vector(is_seven) + Vector(is_not_nine);  // a true comparison is -1
  }

  ALWAYS_INLINE void play(Vector to, Vector distance, LaneTally& tally) {
    const Vector mover = mine ^ to ^ to >> distance;
    const Vector other = enemy & ~to;
    const SignedVector over = less(Vector{}, to >> 56) | (other == 0);
    const Vector second = moves & 1;
    moves += 1;
    tally.moves += moves & Vector(over);
    tally.results[first_wins] += (second ^ 1) & Vector(over);
    tally.results[second_wins] += second & Vector(over);
    mine = over ? near_rows : reverse_bytes(other);
    enemy = over ? far_rows : reverse_bytes(mover);
    moves &= ~Vector(over);
  }
};

struct Games {
  Lanes lanes[vectors];

  void step(LaneTally& tally) {
    Vector to[vectors];
    Vector index[vectors];
    Vector distance[vectors];
    UNROLLED for (int i = 0; i < vectors; ++i) lanes[i].draw(to[i], index[i], distance[i]);
    keep_nth(to, index);
    UNROLLED for (int i = 0; i < vectors; ++i) lanes[i].play(to[i], distance[i], tally);
  }
};

}  // namespace
}  // namespace baseline

int main(int argc, char** argv) { return baseline::time_lanes<baseline::Games>(argc, argv); }
