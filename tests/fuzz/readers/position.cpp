// A position that is accepted can be written, read again and played from.
#include "game/position.h"

#include "fuzzing.h"

void gamec::fuzz::read(std::string_view text) {
  for (const game::Match& start : matches()) {
    const abi::Description& description = start.description();
    std::optional<game::State> again;
    bool is_accepted = false;
    try {
      const game::State state = game::read_position(description, text);
      is_accepted = true;
      again = game::read_position(description, game::position_text(description, state));
      insist(again == state, "a position survives being written");
      game::Match match(description, start.engine(), state);
      if (!match.over()) match.play(game::Move(match.moves().back()));
    } catch (const game::Error&) {
      insist(!is_accepted || again.has_value(), "what is written can be read");
    }
  }
}
