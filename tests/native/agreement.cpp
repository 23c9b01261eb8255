#include "native/agreement.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <unistd.h>

#include <cmath>
#include <filesystem>
#include <fstream>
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

std::string compare_position(Table& reference, Table& native, const std::vector<Words>& moves,
                             std::uint64_t perft_depth) {
  if (reference.state != native.state)
    return fmt::format("the state is {:x}, not {:x}", fmt::join(native.state, " "),
                       fmt::join(reference.state, " "));
  if (const std::vector<Words> found = native.moves(); found != moves) {
    return fmt::format("moves are missing:{}; and extra:{}", only_in(native.description, moves, found),
                       only_in(native.description, found, moves));
  }
  if (const auto found = native.judge(moves.empty()), wanted = reference.judge(moves.empty());
      found != wanted) {
    return fmt::format("the verdict is {:x}, not {:x}", found, wanted);
  }
  if (native.shown() != reference.shown()) return "a score or a view differs";
  if (perft_depth == 0) return {};
  // Which of several faults is met first depends on the order of the moves.
  const auto found = std::max<std::int64_t>(native.perft(perft_depth), -1);
  const auto wanted = std::max<std::int64_t>(reference.perft(perft_depth), -1);
  return found == wanted ? "" : fmt::format("perft {} is {}, not {}", perft_depth, found, wanted);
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
  constexpr std::size_t most_moves_for_depth_two = 30;
  std::mt19937_64 random(seed);
  while (moves > 0) {
    Table expected{description, reference};
    Table actual{description, native};
    std::string played;
    while (moves-- > 0) {
      const std::vector<Words> legal = expected.moves();
      const std::uint64_t depth = !with_perft || moves % 3 != 0                                 ? 0
                                  : moves % 24 == 0 && legal.size() <= most_moves_for_depth_two ? 2
                                                                                                : 1;
      if (const std::string problem = compare_position(expected, actual, legal, depth); !problem.empty())
        return fmt::format("{}, after:{}", problem, played);
      if (expected.judge(legal.empty()) != 0) break;
      const Words& move = legal[random() % legal.size()];
      played += " " + game::move_text(description, move);
      const std::int64_t wanted = expected.apply(move);
      if (const std::int64_t found = actual.apply(move); found != wanted)
        return fmt::format("apply gives {}, not {}, after:{}", found, wanted, played);
      if (wanted < 0) break;
    }
  }
  return {};
}

std::string tally_text(const abi::Description& description, const gamec_engine& engine, std::uint64_t first,
                       std::uint64_t games, std::uint64_t budget) {
  gamec_tally tally{};
  Table table{description, engine};
  if (table.judge(table.moves().empty()) != 0) return "over at the start";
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

}  // namespace gamec::testing
