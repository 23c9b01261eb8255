// The solver's methods, on random small games, against a search that only follows the definitions.
#include "solver/solver.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>
#include <map>

#include "driver/program.h"
#include "game/chance.h"
#include "game/match.h"
#include "service/symmetries.h"
#include "solver/packing.h"
#include "support/catch.h"
#include "support/dice.h"

namespace gamec::solver {
namespace {

constexpr std::uint32_t never = std::numeric_limits<std::uint32_t>::max() / 2;
constexpr std::uint32_t longest_game = 12;

struct MadeUp {
  std::string rules;
  bool limit_counts = false;  // else it draws
};

// Stones are only ever added, so every game ends without the limit too.
MadeUp random_game(testing::Dice& dice) {
  std::string text = "game \"made-up\"\nplayers ";
  text += dice.one_of({"a", "a, b", "a, b", "a, b, c", "a, b, c", "a, b, c, d", "together: a, b"});
  text += "\nboard " + dice.one_of({"squares(3, 2)", "points(3, 2)", "squares(5, 1)", "squares(3, 2)"});
  text += "\npiece stone\nstage falling by chance\nmove place { choose at in empty; put stone on at; ";
  text += dice.one_of({"", "", "if at in b1 { next main }", "if at in a1 { next falling }"});
  text += " }\nmove fall in falling { choose at in empty; put neutral stone on at }\n";
  for (const char* name : {"one", "two"}) {
    text += std::string("end ") + name + ": ";
    text += dice.one_of({"win", "lose", "lose", "draw", "highest count(mine and (a1 b1 c1)) wins"});
    text += " when " + dice.one_of({"in_a_row(2)", "a1 c1 in mine", "b1 in mine and count(occupied) > 2",
                                    "c1 in enemy and count(mine) > 1", "count(mine) == 3",
                                    "any(mine -> east[mine])", "any(mine -> north[enemy])",
                                    "first(mine) in b1", "any(mine -> orthogonal[enemy, mine])"});
    text += "\n";
  }
  text += "end full: " + dice.one_of({"draw", "highest count(mine) wins", "lowest count(mine and a1) wins"});
  const bool scores = dice.one_in(2);
  text += " when none(empty)\nlimit " + std::to_string(2 + dice.below(5));
  return {text + (scores ? ": highest count(mine) wins\n" : ": draw\n"), scores};
}

// Nothing in it names a cell, so it is symmetrical unless a direction or the order of the cells spoils that.
MadeUp random_sliding_game(testing::Dice& dice) {
  std::string text = "game \"made-up\"\nplayers a, b\nboard " +
                     dice.one_of({"squares(3, 3)", "squares(4, 2)", "hexagons(3, 2)"});
  text += "\npiece stone\nmove place { require count(mine) < 2; choose at in empty; put stone on at }\n";
  text += "move slide: from mine along " +
          dice.one_of({"lines", "orthogonal", "sideways", "east", "forward"}) + "[empty]\n";
  text += "end one: " + dice.one_of({"win", "lose"}) + " when count(mine) == 2 and ";
  text += dice.one_of({"in_a_row(2)", "any(mine -> lines[enemy, mine])", "any(first(mine) -> lines[enemy])",
                       "mine in row(1)"});
  return {text + "\nend stuck: lose when blocked\nlimit 6: highest count(mine -> lines[empty]) wins\n", true};
}

class PlainSearch {
 public:
  Value value(game::Match& match) {
    const abi::Description& description = match.description();
    const int everyone = (1 << description.players.size()) - 1;
    game::Outcome forced = 0;
    for (int player = 0; player < std::ssize(description.players); ++player) {
      if (distance(match, description.one_side ? everyone : 1 << player) < never) forced |= 1 << player;
    }
    if (distance(match, game::all_lose) < never) forced = game::all_lose;
    return {forced, forced == 0 ? 0 : distance(match, forced)};
  }

  // For one or two sides, where what is best for the mover is worst for the other.
  double payoff(game::Match& match) {
    if (match.over()) return static_cast<double>(match.payoffs()[0]);
    if (const auto known = payoffs_.find(match.state()); known != payoffs_.end()) return known->second;
    std::vector<double> payoffs;
    double mean = 0;
    for (const game::Move& move : std::vector(match.moves())) {
      const double odds = game::Odds(match.moves()).probability(payoffs.size());
      match.play(move);
      mean += odds * payoffs.emplace_back(payoff(match));
      match.undo();
    }
    const bool is_ours = match.decider() == 0 || match.description().one_side;
    return payoffs_[match.state()] = match.decider() == abi::chance ? mean
                                     : is_ours                      ? std::ranges::max(payoffs)
                                                                    : std::ranges::min(payoffs);
  }

 private:
  std::uint32_t distance(game::Match& match, game::Outcome goal) {
    if (const auto& verdict = match.verdict()) return (verdict->outcome & goal) == goal ? 0 : never;
    if (const auto known = known_.find({match.state(), goal}); known != known_.end()) return known->second;
    std::vector<std::uint32_t> distances;
    for (const game::Move& move : std::vector(match.moves())) {
      match.play(move);
      distances.push_back(1 + distance(match, goal));
      match.undo();
    }
    const bool hurries = match.decider() != abi::chance && (goal >> match.decider() & 1) != 0;
    return known_[{match.state(), goal}] =
               hurries ? std::ranges::min(distances) : std::ranges::max(distances);
  }

  std::map<std::pair<game::State, game::Outcome>, std::uint32_t> known_;
  std::map<game::State, double> payoffs_;
};

void check_line(game::Match match, const Solution& solution, const Value& value) {
  for (const game::Move& move : solution.line) match.play(match.text(move));
  if (value.outcome == 0) return;
  REQUIRE(solution.line.size() == value.distance);
  REQUIRE((match.verdict().value_or(game::Verdict()).outcome & value.outcome) == value.outcome);
}

TEST_CASE("the methods agree with a plain search") {
  int shared_wins = 0;
  int losses = 0;
  int symmetrical = 0;
  int with_odds = 0;
  const std::uint64_t games = std::getenv("GAMEC_TEST_ALL") != nullptr ? 2000 : 100;
  for (std::uint64_t seed = 0; seed < games; ++seed) {
    testing::Dice dice(seed);
    const MadeUp made = seed % 5 == 4 ? random_sliding_game(dice) : random_game(dice);
    const bool is_given = dice.one_in(3);
    INFO(made.rules << (is_given ? "with the limit given" : ""));
    const testing::TemporaryGame file(made.rules);
    Diagnostics diagnostics;
    const auto solved = driver::Program::load({file.path()}, diagnostics);
    REQUIRE(solved != nullptr);
    driver::Request request{file.path()};
    if (!made.limit_counts && !is_given) request.options = {{"move_limit", "0"}};
    const auto plain = driver::Program::load(request, diagnostics);
    game::Match match(plain->description(), plain->engine({.interpret = true}));
    const game::Match as_played(solved->description(), solved->engine({.interpret = true}));
    PlainSearch search;
    const Value expected = search.value(match);
    shared_wins += !plain->description().one_side && std::popcount(expected.outcome) > 1 ? 1 : 0;
    losses += expected.outcome == game::all_lose ? 1 : 0;

    for (const std::uint32_t depth : {0U, longest_game}) {
      const Solution solution =
          solve(as_played.description(), as_played.engine(), as_played.description().start,
                {.bytes = 1 << 20,
                 .depth = depth,
                 .counts_drawing_limit = is_given,
                 .symmetries = service::proved_symmetries(*solved)});
      symmetrical += solution.symmetries > 0 ? 1 : 0;
      if (solution.expectation && (match.description().players.size() <= 2)) {
        ++with_odds;
        REQUIRE(std::abs(solution.expectation->payoffs[0] - search.payoff(match)) < 1e-9);
      }
      REQUIRE(solution.value == expected);
      REQUIRE(solution.stopped_by == Solution::Limit::none);
      check_line(match, solution, expected);
      if (!solution.line_passes_limit) check_line(as_played, solution, {});
      for (const Solution::Opening& opening : solution.openings) {
        if (depth != 0 && !opening.value) continue;
        match.play(match.text(opening.move));
        Value after = search.value(match);
        match.undo();
        if (after.outcome != 0) ++after.distance;
        REQUIRE(opening.value == after);
      }
    }
  }
  CHECK(shared_wins > 2);
  CHECK(losses > 0);
  CHECK(symmetrical > 20);
  CHECK(with_odds > 10);
}

TEST_CASE("a proved symmetry takes every position to one with the same future") {
  const auto [game, count] = GENERATE(Catch::Generators::table<std::string, std::size_t>({{"tic-tac-toe", 7},
                                                                                          {"connect-four", 1},
                                                                                          {"reversi", 7},
                                                                                          {"breakthrough", 1},

                                                                                          {"kalah", 0}}));
  Diagnostics diagnostics;
  const auto program = driver::Program::load({game}, diagnostics);
  const abi::Description& description = program->description();
  const std::vector<search::CellMap> symmetries = service::proved_symmetries(*program);
  CHECK(symmetries.size() == count);
  game::Match match(description, program->engine({.quick = true}));
  for (search::Random random(1); !match.over();) {
    match.play(game::Move(match.moves()[random.below(match.moves().size())]));
    for (const search::CellMap& map : symmetries) {
      const game::Status image =
          game::Cursor(description, match.engine(), search::image_of(description, match.state(), map))
              .status();
      REQUIRE(image.verdict == match.cursor().status().verdict);
      REQUIRE(image.moves == match.moves().size());
    }
  }
}

TEST_CASE("a key holds every kind of state") {
  Diagnostics diagnostics;
  const auto program =
      driver::Program::load({GENERATE(Catch::Generators::as<std::string>(),
                                      GAMEC_SOURCE_DIR "/tests/support/sampler.game", "batoo", "chess")},
                            diagnostics);
  game::Match match(program->description(), program->engine({.quick = true}));
  const Packing packing(match.description(), {});
  for (search::Random random(3); !match.over() && match.past().size() < 40;) {
    try {
      match.play(game::Move(match.moves()[random.below(match.moves().size())]));
    } catch (const game::Fault&) {
      continue;  // the sampler's wagers can leave their range
    }
    game::State unpacked = match.description().start;
    packing.unpack(packing.images_of(match.state()), unpacked);
    const int words = match.description().schema.position_words;
    CHECK(std::equal(unpacked.begin(), unpacked.begin() + words, match.state().begin()));
  }
}

TEST_CASE("an interrupted solver tells what it has proved") {
  Diagnostics diagnostics;
  const auto program = driver::Program::load({"connect-four"}, diagnostics);
  std::atomic<bool> interrupt = false;
  const auto report = [&](const Solution& so_far) { interrupt = so_far.no_win_within >= 5; };
  const Solution solution = solve(program->description(), program->engine({}), program->description().start,
                                  {.depth = deepest_proof, .interrupt = &interrupt, .report = report});
  CHECK(solution.stopped_by == Solution::Limit::interrupt);
  CHECK(solution.no_win_within >= 5);
  CHECK_FALSE(solution.value);
}

}  // namespace
}  // namespace gamec::solver
