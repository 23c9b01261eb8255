#include "analysis/throughput.h"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <chrono>
#include <ctime>
#include <mutex>
#include <random>

#include "game/chance.h"
#include "game/error.h"
#include "search/parallel.h"

namespace gamec::analysis {
namespace {

constexpr double longest_batch_seconds = 0.02;
constexpr std::uint64_t games_that_fill_lanes = 128;
constexpr double longest_filling_seconds = 0.25;
constexpr int moves_to_find_a_fault = 200'000;

void add(Throughput& total, const gamec_tally& more, std::uint64_t games) {
  gamec_tally& tally = total.tally;
  total.playouts += games;
  tally.moves += more.moves;
  tally.draws += more.draws;
  tally.losses += more.losses;
  tally.unfinished += more.unfinished;
  for (int player = 0; player < GAMEC_MAX_PLAYERS; ++player) tally.wins[player] += more.wins[player];
}

// Playouts keep no moves, so look for the fault again in games that do.
[[noreturn]] void report_fault(const game::Match& start, std::int64_t failure, std::uint64_t seed) {
  std::mt19937_64 random(seed);
  game::Match match = start;
  for (int moves = 0; moves < moves_to_find_a_fault; ++moves) {
    match.play(match.moves()[game::Odds(match.moves()).sample(random())]);
    if (match.over()) match = start;
  }
  throw game::Fault(game::failure_text(start.description(), failure),
                    tr("in a random game with --seed {}", seed));
}

// A negative result is a fault.
std::int64_t play(const game::Match& start, game::History& history, std::uint64_t seed, std::uint64_t first,
                  std::uint64_t count, std::uint64_t max_moves, gamec_tally& tally) {
  const gamec_engine& engine = start.engine();
  history.reserve(start.state(), max_moves);
  return engine.playouts(engine.context, start.state().data(), history.data(), seed, first, count, max_moves,
                         &tally);
}

}  // namespace

void warm_up(const game::Match& start, const Benchmark& benchmark, bool wants_machine_code) {
  if (start.over())
    throw game::Error(tr("the game is over before its first move, so there is nothing to time"));
  game::History history = start.history();
  // A large and a small batch run different code, and an empty one needs none.
  for (const std::uint64_t count : wants_machine_code ? std::vector{64, 1} : std::vector{0}) {
    gamec_tally tally{};
    const std::int64_t result = play(start, history, benchmark.seed, 0, count, 1, tally);
    if (result < 0) report_fault(start, result, benchmark.seed);
  }
}

Throughput measure_throughput(const game::Match& start, const Benchmark& benchmark) {
  const std::uint64_t games = benchmark.playouts > 0 ? benchmark.playouts : most_playouts;
  const double unasked_seconds = benchmark.playouts > 0 ? std::numeric_limits<double>::infinity() : 1;
  const double seconds = benchmark.seconds > 0 ? benchmark.seconds : unasked_seconds;
  const auto elapsed = [began = std::chrono::steady_clock::now()] {
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - began).count();
  };
  Throughput total{.threads = benchmark.threads, .seed = benchmark.seed};
  const std::clock_t cpu_began = std::clock();
  std::mutex mutex;
  std::atomic<std::uint64_t> next = 0;
  std::atomic<std::int64_t> failure = 0;
  search::in_parallel(benchmark.threads, benchmark.threads, [&](std::size_t) {
    game::History history = start.history();
    // A batch is never cut short, since that would drop the long games.
    for (std::uint64_t batch = 1; failure == 0;) {
      const std::uint64_t first = next.fetch_add(batch);
      if (first >= games) break;
      const std::uint64_t count = std::min(batch, games - first);
      const double before = elapsed();
      gamec_tally tally{};
      const std::int64_t result =
          play(start, history, benchmark.seed, first, count, benchmark.max_moves, tally);
      if (result < 0) failure = result;
      const double after = elapsed();
      const std::scoped_lock lock(mutex);
      add(total, tally, count);
      if (after >= seconds || *benchmark.interrupt) break;
      const double allowed = batch < games_that_fill_lanes ? std::min(longest_filling_seconds, seconds / 3)
                                                           : std::min(longest_batch_seconds, seconds / 20);
      if (after - before < allowed) batch *= 2;
      if (benchmark.report)
        benchmark.report(
            std::max(after / seconds, static_cast<double>(total.playouts) / static_cast<double>(games)));
    }
  });
  total.seconds = elapsed();
  total.cpu_seconds = static_cast<double>(std::clock() - cpu_began) / CLOCKS_PER_SEC;
  total.interrupted = *benchmark.interrupt;
  if (failure < 0) report_fault(start, failure, benchmark.seed);
  return total;
}

}  // namespace gamec::analysis
