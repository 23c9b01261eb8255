#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <chrono>
#include <mutex>
#include <random>

#include "cli/commands.h"
#include "cli/console.h"
#include "cli/json.h"
#include "cli/loaded_game.h"
#include "cli/progress.h"
#include "game/error.h"
#include "game/match.h"
#include "game/text.h"
#include "search/parallel.h"

namespace gamec::cli {
namespace {

constexpr std::uint64_t most_playouts = std::uint64_t{1} << 56;
constexpr double longest_batch_seconds = 0.02;
constexpr int moves_to_find_a_fault = 200'000;

struct BenchArguments {
  driver::Request request;
  driver::Execution execution;
  std::optional<std::string> position;
  double seconds = 0;
  std::uint64_t playouts = 0;
  std::uint64_t max_moves = 100'000;
  std::uint64_t seed = 0;
  int threads = 1;
  bool json = false;
};

struct Measurement {
  gamec_tally tally{};
  std::uint64_t playouts = 0;
  double seconds = 0;

  void add(const gamec_tally& more, std::uint64_t games) {
    playouts += games;
    tally.moves += more.moves;
    tally.draws += more.draws;
    tally.unfinished += more.unfinished;
    for (int player = 0; player < GAMEC_MAX_PLAYERS; ++player) tally.wins[player] += more.wins[player];
  }
  [[nodiscard]] double rate(std::uint64_t count) const { return static_cast<double>(count) / seconds; }
  [[nodiscard]] double mean(std::uint64_t count) const {
    return static_cast<double>(count) / static_cast<double>(playouts);
  }
};

// Playouts keep no moves, so look for the fault again in games that do.
[[noreturn]] void report_fault(const game::Match& start, std::int64_t failure, std::uint64_t seed) {
  std::mt19937_64 random(seed);
  game::Match match = start;
  for (int moves = 0; moves < moves_to_find_a_fault; ++moves) {
    match.play(match.moves()[random() % match.moves().size()]);
    if (match.over()) match = start;
  }
  throw game::Fault(game::failure_text(start.description(), failure),
                    fmt::format("in a random game with --seed {}", seed));
}

Measurement measure(const game::Match& start, const BenchArguments& arguments) {
  const gamec_engine& engine = start.engine();
  std::atomic<std::int64_t> failure = 0;
  const auto play = [&](game::History& history, std::uint64_t first, std::uint64_t count,
                        std::uint64_t budget) {
    history.reserve(start.state(), budget);
    gamec_tally tally{};
    const std::int64_t result = engine.playouts(engine.context, start.state().data(), history.data(),
                                                arguments.seed, first, count, budget, &tally);
    if (result < 0) failure = result;
    return tally;
  };
  // The first small and the first large batch compile, which must not count in the rate.
  game::History scratch = start.history();
  for (const std::uint64_t count : {1, 64}) play(scratch, 0, count, 1);

  const std::uint64_t games = arguments.playouts > 0 ? arguments.playouts : most_playouts;
  const double unasked_seconds = arguments.playouts > 0 ? std::numeric_limits<double>::infinity() : 1;
  const double seconds = arguments.seconds > 0 ? arguments.seconds : unasked_seconds;
  const auto elapsed = [began = std::chrono::steady_clock::now()] {
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - began).count();
  };
  Measurement total;
  std::mutex mutex;
  std::atomic<std::uint64_t> next = 0;
  Progress progress("bench");
  search::in_parallel(arguments.threads, arguments.threads, [&](std::size_t) {
    game::History history = start.history();
    // A batch is never cut short, since that would drop the long games.
    for (std::uint64_t batch = 1; failure == 0;) {
      const std::uint64_t first = next.fetch_add(batch);
      if (first >= games) break;
      const std::uint64_t count = std::min(batch, games - first);
      const double before = elapsed();
      const gamec_tally tally = play(history, first, count, arguments.max_moves);
      const double after = elapsed();
      const std::scoped_lock lock(mutex);
      total.add(tally, count);
      if (after >= seconds) break;
      if (after - before < std::min(longest_batch_seconds, seconds / 20)) batch *= 2;
      progress.update(
          std::max(after / seconds, static_cast<double>(total.playouts) / static_cast<double>(games)));
    }
  });
  total.seconds = elapsed();
  if (failure < 0) report_fault(start, failure, arguments.seed);
  return total;
}

void print_json(const LoadedGame& loaded, const BenchArguments& arguments, const Measurement& result) {
  Json::Members wins;
  for (const std::string& player : loaded.description().players) {
    wins.emplace_back(player, result.tally.wins[wins.size()]);
  }
  print_line(Json::object({{"playouts", result.playouts},
                           {"playouts_per_second", result.rate(result.playouts)},
                           {"moves_per_second", result.rate(result.tally.moves)},
                           {"mean_moves", result.mean(result.tally.moves)},
                           {"wins", Json::object(wins)},
                           {"draws", result.tally.draws},
                           {"unfinished", result.tally.unfinished},
                           {"compile_ms", loaded.program().compile_milliseconds()},
                           {"seconds", result.seconds},
                           {"threads", arguments.threads},
                           {"seed", arguments.seed}})
                 .text());
}

void print_table(const LoadedGame& loaded, const BenchArguments& arguments, const Measurement& result) {
  const auto row = [](const std::string& name, const std::string& value) {
    print_line(game::printable(fmt::format("{:<18} {}", name, value)));
  };
  const auto share = [&](std::uint64_t count) { return fmt::format("{:.2f}%", 100 * result.mean(count)); };
  row("games", fmt::format("{} in {:.2f} s, with seed {}", result.playouts, result.seconds, arguments.seed));
  row("games a second", fmt::format("{:.1f}", result.rate(result.playouts)));
  row("moves a second", fmt::format("{:.0f}", result.rate(result.tally.moves)));
  row("moves a game", fmt::format("{:.2f}", result.mean(result.tally.moves)));
  const std::vector<std::string>& players = loaded.description().players;
  for (std::size_t player = 0; player < players.size(); ++player) {
    row(players[player] + " wins", share(result.tally.wins[player]));
  }
  row("draws", share(result.tally.draws));
  if (result.tally.unfinished > 0) {
    row("unfinished",
        fmt::format("{}, cut off after {} moves", share(result.tally.unfinished), arguments.max_moves));
  }
  row("compiled in", fmt::format("{:.0f} ms", loaded.program().compile_milliseconds()));
}

int bench(const BenchArguments& arguments) {
  const LoadedGame loaded(arguments.request);
  const game::Match start(loaded.description(), loaded.engine(arguments.execution),
                          loaded.position(arguments.position));
  if (start.over()) throw game::Error("the game is over before its first move, so there is nothing to time");
  const Measurement result = measure(start, arguments);
  (arguments.json ? print_json : print_table)(loaded, arguments, result);
  return exit_success;
}

}  // namespace

Command bench_command() {
  const auto arguments = std::make_shared<BenchArguments>();
  return {"bench",
          "Time whole games of uniformly random moves",
          {game_parameter(arguments->request), options_parameter(arguments->request),
           seconds("--seconds S", arguments->seconds, "How long to play (default 1)"),
           number("--playouts N", arguments->playouts, 1, most_playouts,
                  "Play exactly this many games; a seed then gives the same tally with any threads"),
           number("--max-moves N", arguments->max_moves, 1, 10'000'000,
                  "Count a longer game as unfinished (default 100000)"),
           position_parameter(arguments->position), seed_parameter(arguments->seed),
           threads_parameter(arguments->threads), lanes_parameter(arguments->execution),
           cpu_parameter(arguments->execution), interpret_parameter(arguments->execution),
           no_optimise_parameter(arguments->execution), flag("--json", arguments->json, "Print JSON")},
          [arguments] { return bench(*arguments); }};
}

}  // namespace gamec::cli
