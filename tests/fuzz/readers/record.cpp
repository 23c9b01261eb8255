// Any text is games or flaws. A game that replays can be written, and is then the same game.
#include "fuzzing.h"
#include "records/replay.h"
#include "records/tags.h"
#include "records/writing.h"

void gamec::fuzz::read(std::string_view text) {
  static const std::vector<game::Match> starts = starts_of({{"chess960"},
                                                            {"crazyhouse"},
                                                            {"xiangqi"},
                                                            {"english-draughts"},
                                                            {"reversi"},
                                                            {"go", {{"size", "5"}}}});
  constexpr std::size_t most_tried = 4;
  const std::vector<records::Game> games = records::read_games(text);
  for (const records::Game& one : std::span(games).first(std::min(games.size(), most_tried))) {
    for (const game::Match& start : starts) {
      if (!records::claim(start.description(), one)) continue;
      try {
        records::options_of(start.description(), one);
      } catch (const game::Error&) {
        continue;
      }
      const records::Replay read = records::replay(start.description(), start.engine(), one,
                                                   [](const auto&...) { return std::string(); });
      if (read.problem) continue;
      try {
        records::record_text(*read.match, {.format = one.format, .tags = one.tags});
      } catch (const game::Error&) {
        insist(false, "a game that was read can be written");
      }
    }
  }
}
