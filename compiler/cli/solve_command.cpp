#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "analysis/solution.h"
#include "cli/commands.h"
#include "cli/console.h"
#include "cli/loaded_game.h"
#include "cli/progress.h"
#include "cli/sweep.h"
#include "draw/typeset.h"
#include "game/chance.h"
#include "game/error.h"
#include "game/interrupt.h"
#include "game/text.h"
#include "game/wording.h"
#include "json/analysis.h"
#include "search/parallel.h"
#include "service/symmetries.h"
#include "solver/solver.h"

namespace gamec::cli {
namespace {

using analysis::moves_text;
using analysis::value_text;
using solver::Solution;

constexpr int text_width = 100;
constexpr std::size_t openings_shown = 12;

struct SolveArguments {
  driver::Request request;
  backend::Execution execution;
  std::optional<std::string> position;
  double seconds = 60;
  std::uint64_t megabytes = 1024;
  int depth = 0;
  int threads = 1;
  bool every_opening = false;
  std::vector<analysis::Sweep> sweeps;
  std::uint64_t seed = 0;
  bool json = false;
};

void print_paragraph(const std::string& text) { print(draw::wrapped(game::printable(text), text_width)); }

// Grouped by value, the best for the mover first.
void print_openings(const abi::Description& description, int mover, const Solution& solution) {
  std::map<std::pair<std::int64_t, std::string>, std::vector<std::string>> groups;
  for (const auto& [move, value, expectation] : solution.openings) {
    if (expectation) {
      constexpr double precision = 1e9;
      const double payoff = mover == abi::chance ? 0 : expectation->payoffs[mover];
      groups[{std::llround(-payoff * precision), analysis::expectation_text(description, *expectation)}]
          .push_back(game::move_text(description, move));
      continue;
    }
    const std::int64_t haste = value && value->outcome != 0 ? (std::int64_t{1} << 32) - value->distance
                               : value                      ? 0
                                                            : 1;
    const std::string slower = solution.stopped_by == Solution::Limit::none && !solution.skips_openings
                                   ? tr("no win as quick")
                                   : tr("not settled");
    groups[{value && game::wins(value->outcome, mover) ? -haste : haste,
            value ? value_text(description, *value) : slower}]
        .push_back(game::move_text(description, move));
  }
  print_line(tr("First moves:"));
  for (auto& [heading, moves] : groups) {
    const std::size_t more = moves.size() - std::min(moves.size(), openings_shown);
    moves.resize(moves.size() - more);
    if (more > 0) moves.push_back(tr("and {} more", more));
    print_line(game::printable("  " + tr("{}: {}", heading.second, game::join(moves, " "))));
  }
  if (solution.skips_openings) print_line(tr("--every-opening settles them all, which takes longer."));
}

void print_line_of_play(const abi::Description& description, game::Outcome forced, const Solution& solution) {
  std::string text = tr("Best line: {}", game::join(analysis::line_texts(description, solution), " "));
  if (solution.line_repeats) text += tr(", which repeats a position");
  if (solution.line_outcome != 0 && solution.line_outcome != forced) {
    text += tr(", after which {}", value_text(description, {solution.line_outcome}));
  }
  print_paragraph(text);
  if (solution.line_passes_limit) {
    print_line(tr("The line goes past move_limit, which only draws; set it with -D to have it counted."));
  }
}

void print_solution(const abi::Description& description, int mover, const Solution& solution) {
  print_paragraph(
      tr("{}: {}", game::game_called(description.about), analysis::result_text(description, solution)));
  if (solution.value && solution.openings.empty()) return;
  if (solution.value && solution.value->is_quickest) {
    // With odds, a line would only show one way for the dice to fall.
    if (!solution.line.empty() && !solution.expectation)
      print_line_of_play(description, solution.value->outcome, solution);
    print_openings(description, mover, solution);
  }
  const std::string tried = moves_text(solution.moves_tried);
  const std::string time = fmt::format("{:.2f}", solution.seconds);
  print_line(solution.positions
                 ? tr("{} tried in {} s; there are {} positions.", tried, time, *solution.positions)
                 : tr("{} tried in {} s.", tried, time));
  if (game::has_chance(description) && !solution.expectation)
    print_line(tr(
        "There are no odds: they need time and memory for every position, and rules that read no history."));
  if (solution.stopped_by == Solution::Limit::time) {
    print_line(solution.value ? tr("The time ran out before all the details; --seconds allows more.")
                              : tr("The time ran out; --seconds allows more."));
  }
  if (solution.value && solution.stopped_by == Solution::Limit::depth) {
    print_line(tr("Whether others can force a share of a win is not settled at this depth."));
  }
  if (solution.stopped_by == Solution::Limit::memory) {
    print_line(tr("The memory ran out."));
  } else if (!solution.value && solution.outgrew_memory) {
    print_line(tr("The positions did not fit; --memory allows more, if the system does."));
  }
}

Solution run_solver(const LoadedGame& loaded, const game::Position& position, const SolveArguments& arguments,
                    const game::Options& variant = {}) {
  Progress progress(variant.empty() ? tr_as("progress", "solve")
                                    : game::printable(analysis::label_of(variant)));
  const auto report = [&](const Solution& so_far) {
    progress.update(so_far.seconds / arguments.seconds,
                    tr("{} M moves, no win within {}", so_far.moves_tried / 1'000'000, so_far.no_win_within));
  };
  return solver::solve(loaded.description(), loaded.engine(arguments.execution), position,
                       {.seconds = arguments.seconds,
                        .threads = arguments.threads,
                        .bytes = std::min(arguments.megabytes << 20, search::spare_memory()),
                        .depth = static_cast<std::uint32_t>(arguments.depth),
                        .counts_drawing_limit = sets_move_limit(arguments.request, variant),
                        .values_every_opening = arguments.every_opening,
                        .symmetries = service::proved_symmetries(loaded.program()),
                        .interrupt = &game::interrupted(),
                        .report = report});
}

// A variant whose rules fail is named, and the others go on.
int solve_variants(const SolveArguments& arguments) {
  std::deque<LoadedGame> games;
  std::vector<std::pair<game::Options, const LoadedGame*>> variants;
  for (const game::Options& options : variants_of(arguments.sweeps))
    variants.emplace_back(options, load_variant(arguments.request, options, games));
  if (games.empty()) return exit_fault;
  const game::InterruptCatcher catcher;
  analysis::Findings findings{.game = games.front().description().about.id};
  for (const auto& [options, loaded] : variants) {
    if (game::interrupted()) break;
    const std::string label = analysis::label_of(options);
    std::optional<Solution> solution;
    try {
      if (loaded != nullptr)
        solution = run_solver(*loaded, loaded->position(arguments.position, arguments.execution), arguments,
                              options);
    } catch (const game::Error& error) {
      print_error(tr("with {}, {}", label, error.what()));
    }
    if (!arguments.json) {
      print_paragraph(
          tr("{}: {}", label,
             solution ? analysis::result_text(loaded->description(), *solution) : tr("the rules fail.")));
      flush_output();
    }
    if (solution)
      findings.variants.push_back(
          {.label = label, .description = &loaded->description(), .solution = solution});
    if (!solution) findings.failed.push_back(label);
  }
  findings.interrupted = game::interrupted();
  if (arguments.json) print_line(json::of_solutions(findings));
  return findings.failed.empty() ? exit_success : exit_fault;
}

int solve(const SolveArguments& arguments) {
  if (!arguments.sweeps.empty()) return solve_variants(arguments);
  const LoadedGame loaded(arguments.request);
  const game::Position position = loaded.position(arguments.position, arguments.execution);
  const game::InterruptCatcher catcher;
  const Solution solution = run_solver(loaded, position, arguments);
  if (arguments.json) {
    print_line(json::of(loaded.description(), solution));
  } else {
    print_solution(loaded.description(), game::decider(loaded.description(), position.state), solution);
  }
  return exit_success;
}

}  // namespace

Command solve_command() {
  const auto arguments = std::make_shared<SolveArguments>();
  return {"solve",
          tr("Find the result of best play, where endless play is a draw"),
          {game_parameter(arguments->request), options_parameter(arguments->request),
           position_parameter(arguments->position),
           seconds("--seconds S", arguments->seconds, tr("CPU time after which to give up (default 60)")),
           number("--memory MB", arguments->megabytes, 1, std::uint64_t{1} << 24,
                  tr("Megabytes for positions (default 1024)")),
           number("--depth N", arguments->depth, 1, solver::deepest_proof,
                  tr("Look only for wins within N moves")),
           flag("--every-opening", arguments->every_opening,
                tr("In a drawn game, value every first move, however long it takes")),
           sweep_parameter(arguments->sweeps), threads_parameter(arguments->threads),
           seed_parameter(arguments->seed), interpret_parameter(arguments->execution),
           flag("--json", arguments->json, tr("Print JSON"))},
          [arguments] { return solve(*arguments); }};
}

}  // namespace gamec::cli
