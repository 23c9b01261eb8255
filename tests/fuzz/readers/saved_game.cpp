// A saved game that is accepted replays as far as it fits, and is the same game when saved again.
#include "fuzzing.h"
#include "game/record.h"

void gamec::fuzz::read(std::string_view text) {
  std::vector<game::Match> replayed;
  try {
    const game::Record record = game::read_record(text, "input");
    for (const game::Match& start : matches()) {
      if (start.description().about.id == record.game)
        replayed.push_back(game::replay(start.description(), start.engine(), record).match);
    }
  } catch (const game::Error&) {
    return;
  }
  for (const game::Match& match : replayed) {
    const game::Record again = game::read_record(game::record_text(game::record_of(match)), "output");
    insist(game::replay_all(match.description(), match.engine(), again, "output").state() == match.state(),
           "a game survives being saved");
  }
}
