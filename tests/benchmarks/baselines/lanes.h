// Many games at once, one in each lane. One vector is bound by latency, so several go through each stage of a
// move together. A lane whose game has ended starts another at once.
#pragma once

#include "playouts.h"
#include "vector.h"

#define UNROLLED _Pragma("GCC unroll 8")

namespace baseline {

// Keeps only the set bit with the given index in each lane. An empty lane stays empty.
template <int vectors>
ALWAYS_INLINE inline void keep_nth(Vector (&cells)[vectors], const Vector (&index)[vectors]) {
#if BASELINE_AVX512
  // There is no vector pdep, so halve six times.
  Vector place[vectors] = {};
  UNROLLED for (int half = 32; half > 0; half /= 2) {
    UNROLLED for (int i = 0; i < vectors; ++i) {
      const Vector below = ~(broadcast(~Word{0} << half) << place[i]);
      place[i] = count(cells[i] & below) <= index[i] ? place[i] + half : place[i];
    }
  }
  UNROLLED for (int i = 0; i < vectors; ++i) cells[i] &= broadcast(1) << place[i];
#else
  // Counting is dear here, and the scalar units are idle, so each lane goes through memory to a pdep.
  Vector bit[vectors];
  UNROLLED for (int i = 0; i < vectors; ++i) bit[i] = broadcast(1) << index[i];
  // Volatile, or the compiler moves the lanes between registers, which costs more.
  auto* const words = reinterpret_cast<volatile Word*>(cells);
  const auto* const bits = reinterpret_cast<const volatile Word*>(bit);
  UNROLLED for (int lane = 0; lane < vectors * width; ++lane) words[lane] =
      _pdep_u64(bits[lane], words[lane]);
#endif
}

// The xoroshiro128+ generator, with a stream in each lane.
class LaneRandom {
 public:
  LaneRandom() {
    static Random seeds;
    for (int lane = 0; lane < width; ++lane) {
      low_[lane] = seeds.next();
      high_[lane] = seeds.next();
    }
  }

  Vector below(Vector bound) {
    const Vector result = low_ + high_;
    const Vector mixed = low_ ^ high_;
    low_ = (low_ << 24 | low_ >> 40) ^ mixed ^ mixed << 16;
    high_ = mixed << 37 | mixed >> 27;
    return multiply_low_halves(result >> 32, bound) >> 32;
  }

 private:
  Vector low_{};
  Vector high_{};
};

struct LaneTally {
  Vector moves{};
  Vector results[3] = {};
};

// `Games::step` makes one move in every lane.
template <typename Games>
int time_lanes(int argc, char** argv) {
  Games games;
  return time_batches(argc, argv, [&games](Tally& tally) {
    LaneTally lanes;
    for (int step = 0; step < 16384; ++step) games.step(lanes);
    for (int lane = 0; lane < width; ++lane) {
      tally.moves += lanes.moves[lane];
      for (int result = 0; result < 3; ++result) tally.results[result] += lanes.results[result][lane];
    }
  });
}

}  // namespace baseline
