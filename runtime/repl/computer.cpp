#include "repl/computer.h"

#include <algorithm>

#include "game/error.h"
#include "game/text.h"

namespace gamec::repl {

std::vector<std::string> strengths() { return {"random"}; }

std::string read_strength(const std::string& typed) {
  const std::string name = typed.empty() || typed == "computer" ? "random" : typed;
  if (std::ranges::count(strengths(), name) == 0) {
    throw game::Error(game::quote(typed) + " is not a strength; they are " + game::join(strengths(), ", "));
  }
  return name;
}

Advice choose_move(const game::Match& match, const std::string&, std::uint64_t seed,
                   const std::atomic<bool>&) {
  return {match.moves()[seed % match.moves().size()]};
}

}  // namespace gamec::repl
