// Plays uniformly random games for some CPU seconds, and prints their tally as JSON.
#pragma once

#include <cstdio>
#include <cstdlib>
#include <ctime>

#include "bits.h"

namespace baseline {

// The wyrand generator.
class Random {
 public:
  Word next() {
    state_ += 0xa0761d6478bd642f;
    const __uint128_t product = static_cast<__uint128_t>(state_) * (state_ ^ 0xe7037ed1a0b428db);
    return static_cast<Word>(product) ^ static_cast<Word>(product >> 64);
  }

  // The bias is under bound / 2^32.
  unsigned below(unsigned bound) { return static_cast<std::uint32_t>(next()) * Word{bound} >> 32; }

 private:
  Word state_ = 1;
};

inline constexpr int first_wins = 0;
inline constexpr int second_wins = 1;
inline constexpr int drawn = 2;

struct Tally {
  Word moves = 0;
  Word results[3] = {};
};

// The first argument of the program is the seconds. `play_some` brings the tally up to date.
template <typename PlaySome>
int time_batches(int argc, char** argv, PlaySome play_some) {
  const double limit = argc > 1 ? std::atof(argv[1]) : 1;
  const auto elapsed = [start = std::clock()] {
    return static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
  };
  Tally tally;
  do {
    play_some(tally);
  } while (elapsed() < limit);
  const auto& [first, second, draws] = tally.results;
  const auto games = static_cast<double>(first + second + draws);
  std::printf("{\"playouts_per_second\": %.0f, \"mean_moves\": %.3f, \"wins\": [%lu, %lu], \"draws\": %lu}\n",
              games / elapsed(), static_cast<double>(tally.moves) / games, first, second, draws);
  return 0;
}

// `playout` plays one game, adds to the count of moves, and returns the result.
template <int (*playout)(Random&, Word& moves), int batch = 4096>
int time_playouts(int argc, char** argv) {
  Random kept;
  return time_batches(argc, argv, [&kept](Tally& tally) __attribute__((noinline)) {
    // In a function of its own, and with copies, the games have the registers to themselves.
    Random random = kept;
    Word moves = 0;
    for (int game = 0; game < batch; ++game) ++tally.results[playout(random, moves)];
    kept = random;
    tally.moves += moves;
  });
}

}  // namespace baseline
