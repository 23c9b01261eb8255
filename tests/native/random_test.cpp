// Whatever passes the checker runs natively as it does in the interpreter. GAMEC_TEST_FIRST and
// GAMEC_TEST_COUNT choose the seeds for a longer run.
#include <cstdlib>
#include <fstream>
#include <iterator>

#include "driver/library.h"
#include "native/agreement.h"
#include "native/random_game.h"
#include "support/catch.h"

namespace gamec::testing {
namespace {

std::uint64_t setting(const char* name, std::uint64_t usual) {
  const char* text = std::getenv(name);
  if (text != nullptr) return std::stoull(text);
  return std::getenv("GAMEC_SANITIZED") != nullptr ? usual / 4 : usual;
}

// False if the checker refuses the text.
bool check_agreement(const std::string& text, std::uint64_t seed) {
  CAPTURE(seed, text);
  const std::unique_ptr<Loaded> loaded = Loaded::from_text(text);
  if (loaded->program == nullptr) {
    REQUIRE(loaded->diagnostics.has_errors());
    for (const Diagnostic& diagnostic : loaded->diagnostics.all()) CHECK(diagnostic.span.line > 0);
    return false;
  }
  driver::Program& program = *loaded->program;
  const abi::Description& description = program.description();
  const gamec_engine& interpreter = program.engine({.interpret = true});
  const int moves = description.board.cells.size() > 40 ? 8 : 30;
  const gamec_engine& usual = program.engine({.lanes = 1});
  CHECK(compare_play(description, interpreter, usual, moves, seed, true) == "");
  CHECK(compare_playouts(description, interpreter, usual, moves, 8) == "");
  // The other ways of compiling take turns.
  const std::array<driver::Execution, 4> others = {{{.quick = true, .lanes = 4},
                                                    {.optimise = false, .lanes = 1},
                                                    {.cpu = "x86-64", .lanes = 2},
                                                    {.lanes = 16}}};
  const gamec_engine& other = program.engine(others[seed % others.size()]);
  if (seed % others.size() != 3)
    CHECK(compare_play(description, interpreter, other, moves, seed + 1, false) == "");
  CHECK(tally_text(description, other, 0, 19, 12) == tally_text(description, usual, 0, 19, 12));
  return true;
}

}  // namespace

TEST_CASE("random games", "[random]") {
  const std::uint64_t first = setting("GAMEC_TEST_FIRST", 0);
  const std::uint64_t count = setting("GAMEC_TEST_COUNT", 40);
  std::uint64_t accepted = 0;
  for (std::uint64_t seed = first; seed < first + count; ++seed)
    accepted += check_agreement(random_game(seed), seed) ? 1 : 0;
  CHECK(2 * accepted >= count);
}

TEST_CASE("mutated library games", "[mutated]") {
  const std::vector<driver::LibraryGame> games = driver::library_games();
  const std::uint64_t first = setting("GAMEC_TEST_FIRST", 0);
  const std::uint64_t count = setting("GAMEC_TEST_COUNT", 20);
  std::uint64_t accepted = 0;
  for (std::uint64_t seed = first; seed < first + count; ++seed) {
    std::ifstream file(games[seed * 37 % games.size()].path);
    accepted += check_agreement(mutated({std::istreambuf_iterator<char>(file), {}}, seed), seed) ? 1 : 0;
  }
  CHECK(4 * accepted >= count);
}

}  // namespace gamec::testing
