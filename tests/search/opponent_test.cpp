#include "search/opponent.h"

#include <set>

#include "driver/program.h"
#include "game/error.h"
#include "game/text.h"
#include "search/study.h"
#include "search/worlds.h"
#include "support/catch.h"

namespace gamec::search {
namespace {

// A game, after some moves.
class Played {
 public:
  explicit Played(const driver::Request& request, const std::string& moves = {})
      : program_(driver::Program::load(request, diagnostics_)) {
    REQUIRE(program_ != nullptr);
    match_.emplace(program_->description(), program_->engine({}));
    for (const std::string& move : game::words_of(moves)) match_->play(move);
  }

  game::Match& match() { return *match_; }

  Choice choose(const std::string& strength, std::uint64_t seed = 1, const Resources& resources = {}) {
    return choose_move(match(), read_strength(strength), seed, resources);
  }
  std::string move(const std::string& strength, std::uint64_t seed = 1) {
    return match().text(choose(strength, seed).move);
  }

  Choice studied(const std::string& name, std::uint64_t seed = 1, std::uint64_t effort = 0) {
    Strength strength = read_strength(name);
    strength.seconds = Strength().seconds;
    if (effort > 0) strength.effort = effort;
    if (!studies_) studies_.emplace(match().description(), match().engine());
    studies_->prepare(strength);
    return choose_move(match(), strength, seed, {.studies = &*studies_});
  }
  std::string studied_move(const std::string& name, std::uint64_t effort = 0) {
    return match().text(studied(name, 1, effort).move);
  }

 private:
  Diagnostics diagnostics_;
  std::unique_ptr<driver::Program> program_;
  std::optional<game::Match> match_;
  std::optional<Studies> studies_;
};

std::string fixture(const std::string& name) { return GAMEC_SOURCE_DIR "/tests/search/" + name + ".game"; }

TEST_CASE("a strength is a name, playouts or a time") {
  CHECK(read_strength("Random").playouts == 0);
  CHECK(read_strength("5000").playouts == 5000);
  CHECK(read_strength("0.25s").seconds == 0.25);
  for (const std::string& name : strength_names()) CHECK(read_strength(name).name == name);
  const std::string bad = GENERATE(Catch::Generators::as<std::string>(), "", "0", "-3", "s", "0s", "0.1",
                                   "nans", "infs", "1ss", "1e99s", "hard");
  CHECK_THROWS_AS(read_strength(bad), game::Error);
}

TEST_CASE("the opponent takes a win and stops a loss") {
  Played winning({"connect-four"}, "a1 b1 a2 b2 a3 b3");
  const Choice choice = winning.choose("easy");
  CHECK(winning.match().text(choice.move) == "a4");
  CHECK_THAT(prospects_text(winning.match().description(), choice), testing::contains("wins at once"));
  CHECK(Played({"connect-four"}, "a1 b1 a2 g1 a3").move("2000") == "a4");
}

TEST_CASE("proofs are backed up to the first move") {
  // Leaving a multiple of four wins, in two more moves for each four.
  Played heap({fixture("heap"), {{"size", "14"}}});
  const Choice choice = heap.choose("1000000");
  CHECK(heap.match().text(choice.move) == "2");
  REQUIRE(choice.proof);
  CHECK(choice.proof->outcome == 1);
  CHECK(choice.proof->distance == 7);
  CHECK(choice.playouts < 100'000);
}

TEST_CASE("the opponent weighs chance, and proves nothing that needs luck") {
  Played wager({fixture("wager")});
  const Choice choice = wager.choose("4000");
  CHECK(wager.match().text(choice.move) == "1");
  CHECK_FALSE(choice.proof);
  CHECK(std::abs(choice.expected - (5.0 / 6)) < 0.05);
}

TEST_CASE("each of three players plays for itself") {
  // From four, taking two lets green win. Taking one leaves three, and then blue wins whatever green does.
  Played four({fixture("three_ways"), {{"size", "4"}}});
  CHECK(four.choose("1000").expected == 0);
  CHECK(Played({fixture("three_ways"), {{"size", "4"}}}, "2").move("easy") == "2");
}

TEST_CASE("where every random game is a long draw, the opponent makes room for itself") {
  // Nobody ever wins. A runner on b2 has eight moves, and one anywhere else at most five.
  CHECK(Played({fixture("roaming")}).move("2000", GENERATE(1, 2, 3)) == "b2");
}

TEST_CASE("of many moves, those that take most are tried first") {
  // One playout for 80 moves. Only a stone on e5 takes anything.
  CHECK(Played({fixture("harvest")}).move("1", GENERATE(1, 2, 3)) == "e5");
}

TEST_CASE("a secret does not change the choice") {
  Played left({fixture("shells")}, "a1 show shuffle");
  Played right({fixture("shells")}, "i1 show shuffle");
  std::set<std::string> guesses;
  for (std::uint64_t seed = 0; seed < 8; ++seed) {
    CHECK(left.move("400", seed) == right.move("400", seed));
    guesses.insert(left.move("400", seed));
  }
  CHECK(guesses.size() > 1);
}

TEST_CASE("the opponent remembers what it was shown") {
  const std::string shell = GENERATE(Catch::Generators::as<std::string>(), "a1", "f1");
  CHECK(Played({fixture("shells"), {{"glimpse", "true"}}}, shell + " show shuffle").move("400") == shell);
}

TEST_CASE("guessed worlds look like the true one and differ in the secret") {
  Played batoo({"batoo", {{"size", "7"}}}, "a1 b2 c3 g7 f6 e5 9 4 d4=hidden");
  const game::Match& match = batoo.match();
  Random random(1);
  const std::vector<game::Cursor> worlds = guess_worlds(
      match.known_to(match.decider()), 8, random, [](std::uint64_t effort) { return effort < 10'000'000; });
  std::set<game::State> states;
  for (const game::Cursor& world : worlds) {
    CHECK(world.view(match.decider()) == match.cursor().view(match.decider()));
    states.insert(world.state());
  }
  CHECK(states.size() > 4);
}

TEST_CASE("an interrupted search still gives a legal move") {
  Played chess({"chess"});
  const std::atomic<bool> interrupt = true;
  const Choice choice = chess.choose("3600s", 1, {.interrupt = &interrupt});
  CHECK(choice.playouts == 0);
  CHECK(std::ranges::count(chess.match().moves(), choice.move) == 1);
}

TEST_CASE("a search goes on with no room for a tree") {
  // Only the centre saves the second player after a corner, and it is also the best by playouts alone.
  Played corner({"tic-tac-toe"}, "a1");
  const Choice choice = corner.choose("4000", 1, {.bytes = 0});
  CHECK(choice.playouts == 4000);
  CHECK(corner.match().text(choice.move) == "b2");
}

TEST_CASE("a tree that fills many times still finds the best move") {
  // Connect four is won only by opening in the middle column (Allis, 1988).
  Played four({"connect-four"});
  const Choice choice = four.choose("200000", GENERATE(1, 2, 3), {.threads = 1, .bytes = 50'000});
  CHECK(four.match().text(choice.move) == "d1");
}

TEST_CASE("a seed repeats a search on several threads") {
  Played four({"connect-four"});
  const Choice first = four.choose("15000", 7, {.threads = 3});
  const Choice second = four.choose("15000", 7, {.threads = 3});
  CHECK(first.playouts == 15000);
  CHECK(first.move == second.move);
  CHECK(first.expected == second.expected);
}

TEST_CASE("at its usual strength it sees what a beginner sees") {
  // An open three must be closed at one end.
  CHECK(std::set<std::string>{"g8", "k8"}.contains(
      Played({"gomoku"}, "h8 g7 i8 h7 j8").studied_move("normal", 10'000'000)));
  CHECK(Played({"xiangqi"}, "b3-b10").studied_move("casual") == "a10-b10");
  // The scholar's mate.
  CHECK(Played({"chess"}, "e2-e4 e7-e5 f1-c4 b8-c6 d1-h5 g8-f6").studied_move("casual") == "h5-f7");
}

TEST_CASE("alpha-beta proves a win and its length") {
  Played heap({fixture("heap"), {{"size", "14"}}});
  const Choice choice = heap.studied("normal");
  CHECK(heap.match().text(choice.move) == "2");
  REQUIRE(choice.proof);
  CHECK(choice.proof->outcome == 1);
  CHECK(choice.proof->distance == 7);
  CHECK(prospects_text(heap.match().description(), Played({"tic-tac-toe"}).studied("normal")) ==
        "best play then draws");
}

TEST_CASE("alpha-beta averages over chance") {
  const Choice choice = Played({fixture("wager")}).studied("normal");
  CHECK_FALSE(choice.proof);
  CHECK(std::abs(choice.expected - (5.0 / 6)) < 0.001);
}

TEST_CASE("a secret does not change a studied choice") {
  Played left({fixture("shells")}, "a1 show shuffle");
  Played right({fixture("shells")}, "i1 show shuffle");
  for (std::uint64_t seed = 0; seed < 8; ++seed)
    CHECK(left.studied("casual", seed).move == right.studied("casual", seed).move);
}

TEST_CASE("a study is the same however it is sliced, and only a whole text of it is read") {
  Played four({"connect-four"});
  const Strength strength{.study = 3'000'000};
  Studies whole(four.match().description(), four.match().engine());
  Studies sliced(four.match().description(), four.match().engine());
  REQUIRE(whole.prepare(strength));
  while (!sliced.prepare(strength, nullptr, 0.0005)) CHECK(sliced.of(strength) == nullptr);
  const std::string text = whole.of(strength)->text();
  CHECK((text == sliced.of(strength)->text()));

  Study read(four.match().cursor());
  std::string changed = text;
  char& digit = changed[changed.find('\n', changed.size() / 2) + 1];
  digit = digit == '1' ? '2' : '1';
  for (const std::string& bad : {changed, text.substr(0, text.size() / 2), text + "0\n", std::string()})
    CHECK_FALSE(read.read(bad));
  CHECK_FALSE(Study(Played({"tic-tac-toe"}).match().cursor()).read(text));
  REQUIRE(read.read(text));
  CHECK(read.evaluation.weights() == whole.of(strength)->evaluation.weights());
}

TEST_CASE("random games show which symmetries the rules have") {
  // With the seats swapped or not. Discs fall, and in hex each colour has its own two sides.
  const auto [game, count] = GENERATE(
      Catch::Generators::table<std::string, std::size_t>({{"connect-four", 4}, {"reversi", 16}, {"hex", 4}}));
  CHECK(find_traits(Played({game}).match().cursor()).symmetries.size() == count);
}

TEST_CASE("chains follow what is put down and taken away") {
  const std::vector<std::vector<int>> row{{1}, {0, 2}, {1, 3}, {2, 4}, {3}};
  Chains chains(row);
  for (const int bit : {0, 2, 1}) chains.add(bit, 1);
  CHECK(chains.last_neighbours() == std::vector{3});
  CHECK(chains.effect_of(3, 2).closes == 2);
  CHECK(chains.effect_of(3, 1).room == 1);
  chains.remove(1);
  chains.mend();
  CHECK(chains.last_neighbours() == std::vector{1});
  CHECK(chains.effect_of(1, 2).closes == 1);
  CHECK(chains.effect_of(3, 2).closes == 0);
}

}  // namespace
}  // namespace gamec::search
