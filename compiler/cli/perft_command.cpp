#include <fmt/format.h>

#include <atomic>

#include "cli/commands.h"
#include "cli/console.h"
#include "cli/loaded_game.h"
#include "cli/progress.h"
#include "game/perft.h"
#include "game/text.h"
#include "search/parallel.h"

namespace gamec::cli {
namespace {

constexpr int deepest = 1000;
constexpr int least_depth_to_split = 4;
constexpr std::size_t enough_branches = 200;

struct PerftArguments {
  driver::Request request;
  driver::Execution execution;
  std::optional<std::string> position;
  int depth = 0;
  int threads = 1;
  bool divide = false;
};

// A share of the work: the indexes of the moves that lead to it.
using Branch = std::vector<std::size_t>;

game::Match follow(game::Match match, const Branch& branch) {
  for (const std::size_t index : branch) match.play(match.moves()[index]);
  return match;
}

// Goes at least one move down, and further until the shares are small enough to spread evenly.
std::vector<Branch> split_tree(const game::Match& root, int depth) {
  std::vector<Branch> branches{{}};
  do {
    std::vector<Branch> longer;
    for (const Branch& branch : branches) {
      const std::size_t moves = follow(root, branch).moves().size();
      for (std::size_t index = 0; index < moves; ++index) longer.emplace_back(branch).push_back(index);
    }
    branches = std::move(longer);
  } while (--depth >= least_depth_to_split && branches.size() < enough_branches);
  return branches;
}

// The count below each legal move.
std::vector<std::atomic<std::uint64_t>> count_by_move(const game::Match& root, int depth, int threads) {
  const std::vector<Branch> branches = split_tree(root, depth);
  std::vector<std::atomic<std::uint64_t>> counts(root.moves().size());
  std::atomic<std::size_t> done = 0;
  Progress progress("perft");
  search::in_parallel(branches.size(), threads, [&](std::size_t index) {
    const Branch& branch = branches[index];
    counts[branch.front()] += game::perft(follow(root, branch), depth - static_cast<int>(branch.size()));
    progress.update(static_cast<double>(++done) / static_cast<double>(branches.size()));
  });
  return counts;
}

int perft(const PerftArguments& arguments) {
  const LoadedGame loaded(arguments.request);
  const game::State position = loaded.position(arguments.position);
  const gamec_engine& engine = loaded.engine(arguments.execution);
  const bool worth_splitting =
      arguments.depth >= least_depth_to_split && (arguments.threads > 1 || Progress::can_be_seen());
  std::uint64_t total = 0;
  if (arguments.depth > 0 && (arguments.divide || worth_splitting)) {
    const game::Match root(loaded.description(), engine, position);
    const auto counts = count_by_move(root, arguments.depth, arguments.threads);
    for (std::size_t index = 0; index < counts.size(); ++index) {
      if (arguments.divide) {
        print_line(
            game::printable(fmt::format("{} {}", root.text(root.moves()[index]), counts[index].load())));
      }
      total += counts[index];
    }
  } else {
    total = game::perft(loaded.description(), engine, position, arguments.depth);
  }
  print_line(std::to_string(total));
  return exit_success;
}

}  // namespace

Command perft_command() {
  const auto arguments = std::make_shared<PerftArguments>();
  return {"perft",
          "Count the sequences of exactly DEPTH moves",
          {game_parameter(arguments->request),
           required(number("DEPTH", arguments->depth, 0, deepest, "The number of moves")),
           options_parameter(arguments->request), position_parameter(arguments->position),
           flag("--divide", arguments->divide, "Also print the count below each legal move"),
           threads_parameter(arguments->threads), cpu_parameter(arguments->execution),
           interpret_parameter(arguments->execution), no_optimise_parameter(arguments->execution)},
          [arguments] { return perft(*arguments); }};
}

}  // namespace gamec::cli
