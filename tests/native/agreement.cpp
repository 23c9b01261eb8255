#include "native/agreement.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <unistd.h>

#include <cmath>
#include <filesystem>
#include <fstream>
#include <map>
#include <random>

#include "base/render.h"
#include "game/history.h"
#include "game/move.h"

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
    if (description.has_scores) engine.scores(engine.context, state.data(), history.data(), all.data());
    for (std::size_t player = 0; player < description.players.size() && description.has_secrets; ++player) {
      game::State view = state;
      all.push_back(engine.view(engine.context, view.data(), history.data(), player));
      all.insert(all.end(), view.begin(), view.end());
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
    text += fmt::format(" {}({})", game::move_text(description, move), description.moves[move[0]].name);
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
    return fmt::format("the state is {:x}, not {:x}", fmt::join(found.state, " "),
                       fmt::join(wanted.state, " "));
  if (found.moves != wanted.moves) {
    return fmt::format("moves are missing:{}; and extra:{}", only_in(description, wanted.moves, found.moves),
                       only_in(description, found.moves, wanted.moves));
  }
  if (found.verdict != wanted.verdict)
    return fmt::format("the verdict is {:x}, not {:x}", found.verdict, wanted.verdict);
  if (found.shown != wanted.shown) return "a score or a view differs";
  for (const auto& [move, effect] : wanted.effects) {
    if (found.effects.at(move) != effect) return game::move_text(description, move) + " has another effect";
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
        problem = fmt::format("perft {} is {}, not {}", step.perft_depth, found.perft, step.report.perft);
      if (!problem.empty()) return fmt::format("{}, after:{}", problem, played);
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
      tally.draws = verdict != 0 && (verdict & GAMEC_VERDICT_WINNERS) == 0 ? 1 : 0;
      return true;
    }
    if (table.apply(moves[random() % moves.size()]) < 0) return false;
  }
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
  return fmt::format("{} moves, {} draws, {} unfinished, wins {}", tally.moves, tally.draws, tally.unfinished,
                     fmt::join(tally.wins, " "));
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
      return fmt::format("figure {} of the tally has the mean {}, but {} over {} honest games", i, found,
                         wanted, honest.games);
    }
  }
  return {};
}

std::string compare_everywhere(driver::Program& program, std::uint64_t seed) {
  const abi::Description& description = program.description();
  const gamec_engine& interpreter = program.engine({.interpret = true});
  const std::array<std::pair<const char*, driver::Execution>, 4> ways = {
      {{"optimised", {.lanes = 1}},
       {"without AVX or BMI2", {.cpu = "x86-64", .lanes = 1}},
       {"without passes", {.optimise = false, .lanes = 1}},
       {"quick", {.quick = true, .lanes = 1}}}};
  // `perft` and `playouts` take most of the time to compile, so the ways take turns at them.
  const std::size_t in_turn = seed % 3;
  const bool with_perft = seed % 8 == 0;
  const int moves = description.board.cells.size() > 40 ? 6 : 20;
  const Games games = play(description, interpreter, moves, seed, with_perft);
  for (std::size_t way = 0; way < ways.size(); ++way) {
    const std::string problem =
        follow(description, program.engine(ways[way].second), games, with_perft && way == in_turn);
    if (!problem.empty()) return fmt::format("{}: {}", ways[way].first, problem);
  }
  if (games[0][0].report.verdict != 0) return {};
  driver::Execution execution = ways[in_turn].second;
  const gamec_engine& scalar = program.engine(execution);
  if (std::string problem = compare_playouts(description, interpreter, scalar, moves, 4); !problem.empty())
    return problem;
  if (description.layout.set_words > 1 || description.history_entry_words > 0) return {};
  execution = ways[seed / 3 % 3].second;
  execution.lanes = execution.cpu != "native" ? 2 : seed % 16 == 1 ? 16 : seed % 2 == 0 ? 8 : 4;
  const std::string wanted = tally_text(description, scalar, 0, 70, 30);
  const std::string found = tally_text(description, program.engine(execution), 0, 70, 30);
  return found == wanted ? "" : fmt::format("{} lanes give {}, not {}", execution.lanes, found, wanted);
}

}  // namespace gamec::testing
