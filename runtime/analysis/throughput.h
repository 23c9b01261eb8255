// How fast whole games of uniformly random moves are played.
#pragma once

#include <atomic>
#include <cstdint>
#include <functional>

#include "game/interrupt.h"
#include "game/match.h"

namespace gamec::analysis {

inline constexpr std::uint64_t most_playouts = std::uint64_t{1} << 56;

// It ends at whichever of `seconds` and `playouts` is set and comes first, or else after one second.
struct Benchmark {
  double seconds = 0;
  std::uint64_t playouts = 0;
  std::uint64_t max_moves = 100'000;  // a longer game is left unfinished
  std::uint64_t seed = 0;
  int threads = 1;
  std::function<void(double done)> report;  // from 0 to 1, on any thread
  const std::atomic<bool>* interrupt = &game::interrupted();
};

struct Throughput {
  gamec_tally tally{};
  std::uint64_t playouts = 0;
  double seconds = 0;
  double cpu_seconds = 0;  // of all threads
  int threads = 1;
  std::uint64_t seed = 0;
  bool interrupted = false;

  [[nodiscard]] double rate(std::uint64_t count) const { return static_cast<double>(count) / seconds; }
  [[nodiscard]] double mean(std::uint64_t count) const {
    return static_cast<double>(count) / static_cast<double>(playouts);
  }
};

// Call this first. It compiles what the benchmark will call, which must not count in the rate.
void warm_up(const game::Match& start, const Benchmark& benchmark, bool wants_machine_code);

// Stops early once the interrupt is set. Both throw game::Error.
Throughput measure_throughput(const game::Match& start, const Benchmark& benchmark);

}  // namespace gamec::analysis
