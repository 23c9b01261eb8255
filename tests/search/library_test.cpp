// Every listed game is played to its end at every strength, with less thought for each move.
#include <algorithm>

#include "driver/library.h"
#include "driver/program.h"
#include "search/opponent.h"
#include "search/random.h"
#include "support/catch.h"

namespace gamec::search {
namespace {

// The study is still long enough for its playoff, so that either search can be chosen.
Strength hurried(const std::string& name) {
  Strength strength = read_strength(name);
  strength.effort = std::min<std::uint64_t>(strength.effort, 40'000);
  strength.study =
      std::min<std::uint64_t>(strength.study, strength.study > 20'000'000 ? 50'000'000 : 1'000'000);
  return strength;
}

TEST_CASE("a library game is played to its end at every strength", "[library]") {
  constexpr std::size_t longest = 20'000;
  const std::vector<driver::LibraryGame> games = driver::library_games();
  const char* only = std::getenv("GAMEC_TEST_GAME");
  const std::size_t stride = std::getenv("GAMEC_TEST_ALL") != nullptr    ? 1
                             : std::getenv("GAMEC_SANITIZED") != nullptr ? games.size()
                                                                         : 61;
  for (std::size_t index = 0; index < games.size(); ++index) {
    if (only != nullptr ? games[index].about.id != only : index % stride != 0) continue;
    Diagnostics diagnostics;
    const auto program = driver::Program::load({games[index].path.string()}, diagnostics);
    const game::Match start(program->description(), program->engine({}));
    Studies studies(start.description(), start.engine());
    for (const std::string& name : strength_names()) {
      CAPTURE(games[index].about.id, name);
      const Strength strength = hurried(name);
      REQUIRE(studies.prepare(strength));
      game::Match match = start;
      for (Random random(index); !match.over() && match.past().size() < longest;) {
        const Choice choice =
            choose_move(match, strength, random.next(), {.threads = 1, .studies = &studies});
        if (match.legal(choice.move) == nullptr) FAIL("it chose an illegal move");
        match.play(choice.move);
      }
      CHECK(match.over());
    }
  }
}

}  // namespace
}  // namespace gamec::search
