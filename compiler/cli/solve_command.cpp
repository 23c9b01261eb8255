#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <map>

#include "cli/commands.h"
#include "cli/console.h"
#include "cli/json.h"
#include "cli/loaded_game.h"
#include "cli/progress.h"
#include "draw/typeset.h"
#include "game/text.h"
#include "search/solver.h"

namespace gamec::cli {
namespace {

using search::Solution;

constexpr int text_width = 100;
constexpr std::size_t openings_shown = 12;

struct SolveArguments {
  driver::Request request;
  driver::Execution execution;
  std::optional<std::string> position;
  double seconds = 60;
  std::uint64_t megabytes = 1024;
  int depth = 0;
  std::uint64_t seed = 0;
  bool json = false;
};

std::string moves_text(std::uint64_t count) { return fmt::format("{} move{}", count, count == 1 ? "" : "s"); }

// With chance or a third player, a game that nobody can be sure to win need not be drawn.
bool is_duel(const abi::Description& description) {
  const auto by_chance = [](const abi::Stage& stage) {
    return std::ranges::count(stage.deciders, abi::chance) > 0;
  };
  return description.players.size() == 2 && std::ranges::none_of(description.stages, by_chance);
}

std::vector<std::string> line_texts(const abi::Description& description, const Solution& solution) {
  std::vector<std::string> texts;
  for (const game::Move& move : solution.line) texts.push_back(game::move_text(description, move));
  return texts;
}

// An unknown value has no winner at all, so that no script can take it for a draw.
Json::Members value_members(const abi::Description& description, const std::optional<search::Value>& value) {
  if (!value) return {{"result", "unknown"}};
  if (!value->winner) {
    return {{"result", is_duel(description) ? "draw" : "no forced win"},
            {"winner", Json()},
            {"distance", Json()}};
  }
  return {{"result", "win"}, {"winner", description.players[*value->winner]}, {"distance", value->distance}};
}

Json solution_json(const abi::Description& description, const Solution& solution) {
  Json::Members openings;
  for (const auto& [move, value] : solution.openings) {
    openings.emplace_back(game::move_text(description, move),
                          Json::object(value_members(description, value)));
  }
  Json::Members members = value_members(description, solution.value);
  if (!solution.value) members.emplace_back("no_win_within", solution.no_win_within);
  const Json limit = solution.stopped_by == Solution::Limit::time    ? Json("time")
                     : solution.stopped_by == Solution::Limit::depth ? Json("depth")
                                                                     : Json();
  members.insert(members.end(), {{"line", line_texts(description, solution)},
                                 {"openings", Json::object(openings)},
                                 {"positions", solution.positions ? Json(*solution.positions) : Json()},
                                 {"stopped_by", limit},
                                 {"outgrew_memory", solution.outgrew_memory},
                                 {"moves_tried", solution.moves_tried},
                                 {"seconds", solution.seconds}});
  return Json::object(members);
}

std::string value_text(const abi::Description& description, const search::Value& value) {
  if (!value.winner) return is_duel(description) ? "a draw" : "nobody can force a win";
  return description.players[*value.winner] +
         (value.distance == 0 ? " has won" : " wins in " + moves_text(value.distance));
}

void print_paragraph(const std::string& text) { print(draw::wrapped(game::printable(text), text_width)); }

// Grouped by value, the best for the mover first.
void print_openings(const abi::Description& description, int mover, const Solution& solution) {
  std::map<std::pair<std::int64_t, std::string>, std::vector<std::string>> groups;
  for (const auto& [move, value] : solution.openings) {
    const std::int64_t haste = value && value->winner ? (std::int64_t{1} << 32) - value->distance
                               : value                ? 0
                                                      : 1;
    const std::string slower =
        solution.stopped_by == Solution::Limit::none ? "no win as quick" : "not settled";
    groups[{value && value->winner == mover ? -haste : haste,
            value ? value_text(description, *value) : slower}]
        .push_back(game::move_text(description, move));
  }
  print_line("First moves:");
  for (auto& [heading, moves] : groups) {
    const std::size_t more = moves.size() - std::min(moves.size(), openings_shown);
    moves.resize(moves.size() - more);
    if (more > 0) moves.push_back(fmt::format("and {} more", more));
    print_line(game::printable("  " + heading.second + ": " + game::join(moves, " ")));
  }
}

void print_solution(const abi::Description& description, int mover, const Solution& solution) {
  const std::string& id = description.about.id;
  if (!solution.value) {
    print_paragraph(fmt::format("{}: unknown. Nobody can force a win within {}.", id,
                                moves_text(solution.no_win_within)));
  } else if (solution.openings.empty()) {
    print_paragraph(
        fmt::format("{}: the game is already over: {}.", id, value_text(description, *solution.value)));
    return;
  } else {
    print_paragraph(fmt::format("{}: {}.", id, value_text(description, *solution.value)));
    if (!solution.line.empty()) {
      print_paragraph("Best line: " + game::join(line_texts(description, solution), " ") +
                      (solution.line_repeats ? ", which repeats a position" : ""));
    }
    print_openings(description, mover, solution);
  }
  print_line(
      fmt::format("{} tried in {:.2f} s{}.", moves_text(solution.moves_tried), solution.seconds,
                  solution.positions ? fmt::format("; there are {} positions", *solution.positions) : ""));
  if (solution.stopped_by == Solution::Limit::time) {
    print_line(std::string(solution.value ? "The time ran out before all the details" : "The time ran out") +
               "; --seconds allows more.");
  }
  if (!solution.value && solution.outgrew_memory)
    print_line("The positions did not fit; --memory allows more.");
}

Solution run_solver(const LoadedGame& loaded, const game::State& position, const SolveArguments& arguments) {
  Progress progress("solve");
  const auto report = [&](const Solution& so_far) {
    progress.update(
        so_far.seconds / arguments.seconds,
        fmt::format("{} M moves, no win within {}", so_far.moves_tried / 1'000'000, so_far.no_win_within));
  };
  const auto installed = static_cast<std::uint64_t>(sysconf(_SC_PHYS_PAGES)) * sysconf(_SC_PAGE_SIZE);
  return search::solve(loaded.description(), loaded.engine(arguments.execution), position,
                       {.seconds = arguments.seconds,
                        .bytes = std::min(arguments.megabytes << 20, installed / 10 * 9),
                        .depth = static_cast<std::uint32_t>(arguments.depth),
                        .report = report});
}

int solve(const SolveArguments& arguments) {
  const LoadedGame loaded(arguments.request);
  const game::State position = loaded.position(arguments.position);
  const Solution solution = run_solver(loaded, position, arguments);
  if (arguments.json) {
    print_line(solution_json(loaded.description(), solution).text());
  } else {
    print_solution(loaded.description(), game::decider(loaded.description(), position), solution);
  }
  return exit_success;
}

}  // namespace

Command solve_command() {
  const auto arguments = std::make_shared<SolveArguments>();
  return {
      "solve",
      "Find the result of best play, where endless play is a draw",
      {game_parameter(arguments->request), options_parameter(arguments->request),
       position_parameter(arguments->position),
       seconds("--seconds S", arguments->seconds, "CPU time after which to give up (default 60)"),
       number("--memory MB", arguments->megabytes, 1, std::uint64_t{1} << 24,
              "Megabytes for positions (default 1024)"),
       number("--depth N", arguments->depth, 1, search::deepest_proof, "Look only for wins within N moves"),
       seed_parameter(arguments->seed), interpret_parameter(arguments->execution),
       flag("--json", arguments->json, "Print JSON")},
      [arguments] { return solve(*arguments); }};
}

}  // namespace gamec::cli
