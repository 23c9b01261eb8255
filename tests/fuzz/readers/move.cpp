// Typed text is a legal move, no move, or an error.
#include <algorithm>

#include "fuzzing.h"

void gamec::fuzz::read(std::string_view text) {
  for (const game::Match& match : matches()) {
    try {
      const std::optional<game::Move> move = match.find(text);
      insist(!move || std::ranges::count(match.moves(), *move) == 1, "only a legal move is found");
      const std::string tidy = game::read_typed_move(match.description(), text).text(match.description());
      insist(!move || match.find(tidy) == move, "a move's tidy text means the same move");
    } catch (const game::Error&) {
      continue;
    }
  }
}
