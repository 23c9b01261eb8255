#include <fmt/format.h>

#include "analysis/divided_perft.h"
#include "cli/commands.h"
#include "cli/console.h"
#include "cli/last_words.h"
#include "cli/loaded_game.h"
#include "cli/progress.h"
#include "game/text.h"

namespace gamec::cli {
namespace {

constexpr int deepest = 1000;

struct PerftArguments {
  driver::Request request;
  backend::Execution execution;
  std::optional<std::string> position;
  int depth = 0;
  int threads = 1;
  bool divide = false;
};

void print_count(const abi::Description& description, const analysis::DividedPerft::Count& below) {
  print_line(game::printable(fmt::format("{} {}", game::move_text(description, below.move), below.count)));
}

void count_by_move(const abi::Description& description, analysis::DividedPerft& divided, int threads) {
  const LastWords last_words([&] {
    for (const analysis::DividedPerft::Count& below : divided.counts()) {
      if (below.is_finished) print_count(description, below);
    }
    print_line(tr("interrupted; the count is at least {}", divided.total()));
  });
  Progress progress(tr_as("progress", "perft"));
  divided.run(threads, [&](double done) { progress.update(done); });
}

int perft(const PerftArguments& arguments) {
  const LoadedGame loaded(arguments.request);
  const game::PerftNode root(loaded.description(), loaded.engine(arguments.execution),
                             loaded.position(arguments.position, arguments.execution));
  const bool wants_shares = arguments.threads > 1 || Progress::can_be_seen();
  std::uint64_t total = 0;
  if (arguments.depth > 0 &&
      (arguments.divide || analysis::is_worth_dividing(root, arguments.depth, wants_shares))) {
    analysis::DividedPerft divided(root, arguments.depth);
    count_by_move(loaded.description(), divided, arguments.threads);
    for (const analysis::DividedPerft::Count& below : divided.counts()) {
      if (arguments.divide) print_count(loaded.description(), below);
    }
    total = divided.total();
  } else {
    const LastWords last_words([] {});
    total = root.count(arguments.depth);
  }
  print_line(std::to_string(total));
  return exit_success;
}

}  // namespace

Command perft_command() {
  const auto arguments = std::make_shared<PerftArguments>();
  arguments->execution.starts_early = true;
  return {"perft",
          tr("Count the sequences of exactly DEPTH moves"),
          {game_parameter(arguments->request),
           required(number("DEPTH", arguments->depth, 0, deepest, tr("The number of moves"))),
           options_parameter(arguments->request), position_parameter(arguments->position),
           flag("--divide", arguments->divide, tr("Also print the count below each legal move")),
           threads_parameter(arguments->threads), cpu_parameter(arguments->execution),
           interpret_parameter(arguments->execution), no_optimise_parameter(arguments->execution)},
          [arguments] { return perft(*arguments); }};
}

}  // namespace gamec::cli
