#include "differential/support/agreement.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <unistd.h>

#include <cmath>
#include <filesystem>
#include <fstream>
#include <map>
#include <random>

#include "backend/emit.h"
#include "base/render.h"
#include "game/chance.h"
#include "game/error.h"
#include "game/history.h"
#include "game/move.h"
#include "game/position.h"
#include "solver/solver.h"

namespace gamec::testing {
namespace {

using Words = std::vector<std::uint32_t>;

// One engine's own copy of a game.
struct Table {
  const abi::Description& description;
  const gamec_engine& engine;
  game::State state = description.start;
  game::History history{description};
  std::int64_t begun = engine.begin(engine.context, state.data(), history.data());

  [[nodiscard]] std::vector<Words> moves() const {
    const auto count =
        static_cast<std::size_t>(engine.moves(engine.context, state.data(), history.data(), nullptr, 0));
    const std::ptrdiff_t width = description.move_words;
    Words words(count * width);
    engine.moves(engine.context, state.data(), history.data(), words.data(), count);
    std::vector<Words> all;
    for (auto at = words.begin(); at != words.end(); at += width) all.emplace_back(at, at + width);
    std::ranges::sort(all);
    return all;
  }

  [[nodiscard]] std::int64_t judge(bool blocked) const {
    return engine.judge(engine.context, state.data(), history.data(), blocked ? 1 : 0);
  }

  std::int64_t apply(const Words& move) {
    history.reserve(state, 1);
    return engine.apply(engine.context, state.data(), history.data(), move.data());
  }

  std::int64_t perft(std::uint64_t depth) {
    history.reserve(state, depth);
    return engine.perft(engine.context, state.data(), history.data(), depth);
  }

  std::int64_t playouts(std::uint64_t first, std::uint64_t games, std::uint64_t budget, gamec_tally& tally) {
    history.reserve(state, budget);
    return engine.playouts(engine.context, state.data(), history.data(), 7, first, games, budget, &tally);
  }

  // The scores, then what each player sees.
  [[nodiscard]] std::vector<std::int64_t> shown() const {
    std::vector<std::int64_t> all(description.players.size());
    if (description.has_scores) engine.scores(engine.context, state.data(), history.data(), all.data(), 0);
    for (std::size_t end = 0; end < description.ends.size(); ++end) {
      if (description.ends[end].stake == abi::Stake::none) continue;
      all.resize(all.size() + description.players.size());
      engine.scores(engine.context, state.data(), history.data(),
                    &all[all.size() - description.players.size()], end + 1);
    }
    for (std::size_t player = 0; player < description.players.size() && description.has_secrets; ++player) {
      game::State view = state;
      all.push_back(engine.view(engine.context, view.data(), history.data(), player));
      all.insert(all.end(), view.begin(), view.end());
    }
    if (description.checks_positions) {
      game::State admitted = state;
      all.push_back(engine.admit(engine.context, admitted.data(), nullptr, 1));
      all.insert(all.end(), admitted.begin(), admitted.end());
    }
    return all;
  }
};

std::string only_in(const abi::Description& description, const std::vector<Words>& these,
                    const std::vector<Words>& not_those) {
  std::vector<Words> found;
  std::ranges::set_difference(these, not_those, std::back_inserter(found));
  std::string text;
  for (const Words& move : found)
    text += fmt::format(" {}({})", game::move_text(description, move),
                        description.moves[game::rule_of(move)].name);
  return text;
}

// All that an engine says about a position.
struct Report {
  game::State state;
  std::vector<Words> moves;
  std::int64_t verdict = 0;
  std::vector<std::int64_t> shown;
  std::map<Words, std::pair<std::int64_t, game::State>> effects;
  std::int64_t perft = 0;

  Report(Table& table, std::uint64_t perft_depth)
      : state(table.state), moves(table.moves()), verdict(table.judge(moves.empty())), shown(table.shown()) {
    // The list is sorted by rule, so moves spread over it are of different rules.
    constexpr std::size_t most_tried = 6;
    for (std::size_t i = 0; i < moves.size(); i += 1 + (moves.size() / most_tried)) {
      Table copy = table;
      const std::int64_t result = copy.apply(moves[i]);
      effects[moves[i]] = {result, copy.state};
    }
    // Which of several faults is met first depends on the order of the moves.
    if (perft_depth > 0) perft = std::max<std::int64_t>(table.perft(perft_depth), -1);
  }
};

std::string difference(const abi::Description& description, const Report& wanted, const Report& found) {
  if (found.state != wanted.state)
    return fmt::format("the state differs: {:x}, not {:x}", fmt::join(found.state, " "),
                       fmt::join(wanted.state, " "));
  if (found.moves != wanted.moves) {
    return fmt::format("the moves differ: missing{}; extra{}",
                       only_in(description, wanted.moves, found.moves),
                       only_in(description, found.moves, wanted.moves));
  }
  if (found.verdict != wanted.verdict)
    return fmt::format("the verdict differs: {:x}, not {:x}", found.verdict, wanted.verdict);
  if (found.shown != wanted.shown) return "a score, a view or an admitted position differs";
  for (const auto& [move, effect] : wanted.effects) {
    if (found.effects.at(move) != effect) return "an effect differs: " + game::move_text(description, move);
  }
  return {};
}

// A position of the reference's game, and the move that was made from it.
struct Step {
  std::uint64_t perft_depth = 0;
  Report report;
  Words move;
};
using Games = std::vector<std::vector<Step>>;

Games play(const abi::Description& description, const gamec_engine& engine, int moves, std::uint64_t seed,
           bool with_perft) {
  constexpr std::size_t most_moves_for_depth_two = 30;
  std::mt19937_64 random(seed);
  Games games;
  while (moves > 0) {
    Table table{description, engine};
    std::vector<Step>& steps = games.emplace_back();
    while (moves-- > 0) {
      const bool goes_deep =
          with_perft && moves % 24 == 0 && table.moves().size() <= most_moves_for_depth_two;
      const std::uint64_t depth = goes_deep ? 2 : with_perft && moves % 3 == 0 ? 1 : 0;
      Step& step = steps.emplace_back(Step{depth, Report(table, depth), {}});
      if (step.report.verdict != 0) break;
      step.move = step.report.moves[random() % step.report.moves.size()];
      if (table.apply(step.move) < 0) break;
    }
  }
  return games;
}

std::string follow(const abi::Description& description, const gamec_engine& engine, const Games& games,
                   bool with_perft) {
  for (const std::vector<Step>& steps : games) {
    Table table{description, engine};
    std::string played;
    for (const Step& step : steps) {
      const Report found(table, with_perft ? step.perft_depth : 0);
      std::string problem = difference(description, step.report, found);
      if (problem.empty() && with_perft && found.perft != step.report.perft)
        problem = fmt::format("perft differs: at depth {}, {} and not {}", step.perft_depth, found.perft,
                              step.report.perft);
      if (!problem.empty()) return fmt::format("{}: after{}", problem, played);
      if (step.move.empty()) break;
      played += " " + game::move_text(description, step.move);
      const bool is_last = &step == &steps.back();
      if (table.apply(step.move) < 0 && !is_last) return "a fault that should not be, after:" + played;
    }
  }
  return {};
}

// For each game: its length, whether it was drawn, whether it was cut off, and whether each player won.
struct Sample {
  double games = 0;
  std::array<double, 3 + GAMEC_MAX_PLAYERS> sums{};
  std::array<double, 3 + GAMEC_MAX_PLAYERS> squares{};

  void add(const gamec_tally& one) {
    ++games;
    for (std::size_t i = 0; i < sums.size(); ++i) {
      const auto value = static_cast<double>(i == 0   ? one.moves
                                             : i == 1 ? one.draws
                                             : i == 2 ? one.unfinished
                                                      : one.wins[i - 3]);
      sums[i] += value;
      squares[i] += value * value;
    }
  }
};

// False after a fault.
bool play_honestly(Table table, std::mt19937_64& random, std::uint64_t budget, gamec_tally& tally) {
  for (;; ++tally.moves) {
    const std::vector<Words> moves = table.moves();
    const std::int64_t verdict = table.judge(moves.empty());
    if (verdict < 0) return false;
    if (verdict > 0 || tally.moves == budget) {
      for (int player = 0; player < GAMEC_MAX_PLAYERS; ++player) tally.wins[player] = (verdict >> player) & 1;
      tally.unfinished = verdict == 0 ? 1 : 0;
      tally.draws = verdict != 0 && (verdict & (GAMEC_VERDICT_WINNERS | GAMEC_VERDICT_LOST)) == 0 ? 1 : 0;
      return true;
    }
    if (table.apply(moves[game::Odds(moves).sample(random())]) < 0) return false;
  }
}

// Each position of a game, written and read again, has the same moves and verdict, and so has the next.
std::string compare_texts(const abi::Description& description, const gamec_engine& engine,
                          const std::vector<Step>& steps) {
  Table table{description, engine};
  for (const Step& step : steps) {
    const std::string text =
        game::position_text(description, game::position_of(description, table.state, table.history));
    const game::Position read = game::read_played_position(description, text);
    Table other{description, engine};
    other.state = read.state;
    game::begin_game(description, engine, other.state, other.history, read.earlier);
    if (other.moves() != step.report.moves || other.judge(step.report.moves.empty()) != step.report.verdict)
      return "a position changes on being written: " + text;
    if (step.move.empty() || table.apply(step.move) < 0) break;
  }
  return {};
}

// Whether there is at most one move at each step, for so many steps.
bool is_narrow(Table table, int steps) {
  for (; steps > 0; --steps) {
    const std::vector<Words> moves = table.moves();
    if (moves.size() != 1 || table.apply(moves[0]) < 0) return moves.size() <= 1;
  }
  return true;
}

std::string solution_text(const abi::Description& description, const gamec_engine& engine, int depth) try {
  solver::SolverLimits limits;
  limits.depth = depth;
  const solver::Solution solution = solver::solve(description, engine, description.start, limits);
  std::string text = fmt::format("safe for {}", solution.no_win_within);
  if (solution.value) text = "by";
  for (const game::Move& move : solution.line) text += " " + game::move_text(description, move);
  return text;
} catch (const game::Fault&) {
  return {};  // whether one is met depends on the order of the moves
}

}  // namespace

std::unique_ptr<Loaded> Loaded::from_text(const std::string& text) {
  const std::filesystem::path path =
      std::filesystem::temp_directory_path() / fmt::format("gamec-test-{}.game", getpid());
  std::ofstream(path) << text;
  auto loaded = std::make_unique<Loaded>(driver::Request{path.string()});
  std::filesystem::remove(path);
  return loaded;
}

std::string Loaded::errors() const {
  std::string text;
  for (const Diagnostic& diagnostic : diagnostics.all())
    text += diagnostic.severity == Severity::error ? render(diagnostic, false) : "";
  return text;
}

std::string compare_play(const abi::Description& description, const gamec_engine& reference,
                         const gamec_engine& native, int moves, std::uint64_t seed, bool with_perft) {
  return follow(description, native, play(description, reference, moves, seed, with_perft), with_perft);
}

std::string tally_text(const abi::Description& description, const gamec_engine& engine, std::uint64_t first,
                       std::uint64_t games, std::uint64_t budget) {
  gamec_tally tally{};
  Table table{description, engine};
  if (table.playouts(first, games, budget, tally) < 0) return "a fault";
  return fmt::format("{} moves, {} draws, {} losses, {} unfinished, wins {}", tally.moves, tally.draws,
                     tally.losses, tally.unfinished, fmt::join(tally.wins, " "));
}

std::string compare_playouts(const abi::Description& description, const gamec_engine& reference,
                             const gamec_engine& native, int moves, std::uint64_t budget) {
  constexpr double most_deviations = 5;
  constexpr double fewest_games = 4;
  constexpr double native_share = 10;
  if (const Table start{description, reference}; start.judge(start.moves().empty()) != 0) return {};
  std::mt19937_64 random(moves);
  Sample honest;
  while (honest.sums[0] < moves || honest.games < fewest_games) {
    gamec_tally one{};
    if (!play_honestly({description, reference}, random, budget, one)) return {};
    honest.add(one);
  }
  Sample drawn;
  for (Table table{description, native}; drawn.games < native_share * honest.games;) {
    gamec_tally one{};
    if (table.playouts(static_cast<std::uint64_t>(drawn.games), 1, budget, one) < 0) return {};
    drawn.add(one);
  }
  for (std::size_t i = 0; i < honest.sums.size(); ++i) {
    const double games = honest.games + drawn.games;
    const double mean = (honest.sums[i] + drawn.sums[i]) / games;
    const double variance = std::max(0.0, ((honest.squares[i] + drawn.squares[i]) / games) - (mean * mean));
    // A rare event is not normally distributed, so two games' worth of difference is always allowed.
    const double slack = 2 * (i == 0 ? mean : 1) / honest.games;
    const double wanted = honest.sums[i] / honest.games;
    const double found = drawn.sums[i] / drawn.games;
    if (std::abs(wanted - found) >
        slack + (most_deviations * std::sqrt(variance * ((1 / honest.games) + (1 / drawn.games))))) {
      return fmt::format(
          "playouts are biased: figure {} of the tally has the mean {}, but {} over {} honest games", i,
          found, wanted, honest.games);
    }
  }
  return {};
}

std::pair<int, std::int64_t> affordable_perft(driver::Program& program) {
  constexpr std::int64_t most_positions = 40;
  constexpr std::int64_t widest = 600;
  Table table{program.description(), program.engine({.interpret = true})};
  std::pair<int, std::int64_t> found(0, 1);
  for (const int depth : {1, 2, 3, 4, 6, 30, 1000}) {
    // Only a game that has hardly branched so far is followed far.
    if (found.second <= 0 || found.second > (depth <= 3 ? most_positions : depth <= 6 ? 4 : 1)) break;
    if (depth > 6 && !is_narrow(table, depth)) break;
    found = {depth, table.perft(depth)};
    if (found.second > widest) break;
  }
  return found;
}

std::string compare_everywhere(driver::Program& program, std::uint64_t seed, std::set<std::string>* reached) {
  const abi::Description& description = program.description();
  const gamec_engine& interpreter = program.engine({.interpret = true});
  std::mt19937_64 random(seed);
  const auto is_asked = [&](const std::string& name, std::uint64_t one_in = 1) {
    const bool is_drawn = random() % one_in == 0;
    if (is_drawn && reached != nullptr) reached->insert("entry: " + name);
    return is_drawn;
  };
  const auto some_way = [&](bool may_be_quick) -> backend::Execution {
    switch (random() % (may_be_quick ? 8 : 6)) {
      case 0: return {.cpu = backend::portable_cpu(), .lanes = 1};
      case 1: return {.optimise = false, .lanes = 1};
      case 6:
      case 7: return {.quick = true, .lanes = 1};
      default: return {.lanes = 1};
    }
  };
  const int moves = description.board.cells.size() > 40 ? 6 : 16;
  const Games games = play(description, interpreter, moves, seed, false);
  const gamec_engine& native = program.engine(some_way(true));
  is_asked("moves");
  std::string problem = follow(description, native, games, false);
  if (problem.empty() && is_asked("positions")) problem = compare_texts(description, native, games[0]);
  if (!problem.empty()) return problem;

  // `perft` and `playouts` take most of the time to compile, so programs take turns at them.
  const bool is_large = description.schema.state_words > 200;
  if (is_asked("perft", is_large ? 1 : 3)) {
    const auto [depth, wanted] = affordable_perft(program);
    const std::int64_t found = Table{description, program.engine(some_way(false))}.perft(depth);
    if (std::max<std::int64_t>(found, -1) != std::max<std::int64_t>(wanted, -1))
      return fmt::format("perft differs: at depth {}, {} and not {}", depth, found, wanted);
    if (!description.has_secrets && is_asked("solve", 2)) {
      const std::string one = solution_text(description, native, std::min(depth, 6));
      const std::string other = solution_text(description, interpreter, std::min(depth, 6));
      if (one != other && !one.empty() && !other.empty())
        return fmt::format("solve differs: {}, and not {}", one, other);
    }
  }
  if (games[0][0].report.verdict != 0 || !is_asked("playouts", 3)) return {};
  const gamec_engine& scalar = program.engine(some_way(false));
  problem = compare_playouts(description, interpreter, scalar, moves, 4);
  if (!problem.empty()) return problem;
  std::string wanted = tally_text(description, interpreter, 0, 2, 10);
  std::string found = tally_text(description, scalar, 0, 2, 10);
  if (found != wanted) return fmt::format("playouts differ: {}, not {}", found, wanted);
  if (description.schema.set_words > 1 || description.history_entry_words > 0 || !is_asked("lanes", 2))
    return {};
  backend::Execution execution = some_way(false);
  execution.lanes = execution.cpu != "native" ? 2 : 4 << (random() % 5 / 2);
  wanted = tally_text(description, scalar, 0, 70, 30);
  found = tally_text(description, program.engine(execution), 0, 70, 30);
  return found == wanted ? ""
                         : fmt::format("lanes differ: {} give {}, not {}", execution.lanes, found, wanted);
}

}  // namespace gamec::testing
