#include <fmt/format.h>

#include "analysis/throughput.h"
#include "cli/commands.h"
#include "cli/console.h"
#include "cli/loaded_game.h"
#include "cli/progress.h"
#include "draw/typeset.h"
#include "game/interrupt.h"
#include "game/match.h"
#include "game/text.h"
#include "json/analysis.h"

namespace gamec::cli {
namespace {

struct BenchArguments {
  driver::Request request;
  backend::Execution execution;
  std::optional<std::string> position;
  analysis::Benchmark benchmark;
  bool json = false;
};

void print_table(const LoadedGame& loaded, const BenchArguments& arguments,
                 const analysis::Throughput& result) {
  const auto row = [](const std::string& name, const std::string& value) {
    print_line(game::printable(draw::padded(name, 18) + " " + value));
  };
  const auto share = [&](std::uint64_t count) { return fmt::format("{:.2f}%", 100 * result.mean(count)); };
  row(tr_as("in a table", "games"),
      tr("{} in {} s, with seed {}", result.playouts, fmt::format("{:.2f}", result.seconds), result.seed) +
          (result.interrupted ? tr("; interrupted") : ""));
  row(tr("games a second"), fmt::format("{:.1f}", result.rate(result.playouts)));
  row(tr("moves a second"), fmt::format("{:.0f}", result.rate(result.tally.moves)));
  row(tr("moves a game"), fmt::format("{:.2f}", result.mean(result.tally.moves)));
  const std::vector<std::string>& players = loaded.description().players;
  for (std::size_t player = 0; player < players.size(); ++player) {
    row(tr_as("in a table", "{} wins", loaded.description().about.called(players[player])),
        share(result.tally.wins[player]));
  }
  if (loaded.description().one_side) row(tr_as("in a table", "losses"), share(result.tally.losses));
  row(tr_as("in a table", "draws"), share(result.tally.draws));
  if (result.tally.unfinished > 0) {
    row(tr_as("in a table", "unfinished"),
        tr("{}, cut off after {} moves", share(result.tally.unfinished), arguments.benchmark.max_moves));
  }
  row(tr("compiled in"),
      tr("{} ms", fmt::format("{:.0f}", loaded.program().engines().compile_milliseconds())));
}

int bench(const BenchArguments& arguments) {
  const LoadedGame loaded(arguments.request);
  const game::Match start(loaded.description(), loaded.engine(arguments.execution),
                          loaded.position(arguments.position, arguments.execution));
  const std::uint64_t games = arguments.benchmark.playouts;
  warm_up(start, arguments.benchmark, games == 0 || games > backend::early_games);
  const analysis::Throughput result = [&] {
    const game::InterruptCatcher catcher;
    Progress progress(tr_as("progress", "bench"));
    analysis::Benchmark benchmark = arguments.benchmark;
    benchmark.report = [&progress](double done) { progress.update(done); };
    return measure_throughput(start, benchmark);
  }();
  if (arguments.json) {
    print_line(json::of(loaded.description(), result, loaded.program().engines().compile_milliseconds()));
  } else {
    print_table(loaded, arguments, result);
  }
  return exit_success;
}

}  // namespace

Command bench_command() {
  const auto arguments = std::make_shared<BenchArguments>();
  arguments->execution.starts_early = true;
  return {"bench",
          tr("Time whole games of uniformly random moves"),
          {game_parameter(arguments->request), options_parameter(arguments->request),
           seconds("--seconds S", arguments->benchmark.seconds, tr("How long to play (default 1)")),
           number("--playouts N", arguments->benchmark.playouts, 1, analysis::most_playouts,
                  tr("Play exactly this many games; a seed then gives the same tally with any threads")),
           number("--max-moves N", arguments->benchmark.max_moves, 1, 10'000'000,
                  tr("Count a longer game as unfinished (default 100000)")),
           position_parameter(arguments->position), seed_parameter(arguments->benchmark.seed),
           threads_parameter(arguments->benchmark.threads), lanes_parameter(arguments->execution),
           cpu_parameter(arguments->execution), interpret_parameter(arguments->execution),
           no_optimise_parameter(arguments->execution), flag("--json", arguments->json, tr("Print JSON"))},
          [arguments] { return bench(*arguments); }};
}

}  // namespace gamec::cli
