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
  CHECK(compare_everywhere(*loaded->program, seed) == "");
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
