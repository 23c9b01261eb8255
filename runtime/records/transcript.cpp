#include <algorithm>

#include "game/text.h"
#include "i18n/tr.h"
#include "records/formats.h"

namespace gamec::records {
namespace {

// None unless the line is cells and nothing else, apart from a score at its end.
std::vector<std::string> cells_in(std::string_view written) {
  const std::string line = game::lower_case(game::plain(written));
  std::vector<std::string> cells;
  std::string_view rest = line;
  while (rest.size() > 1 && rest[0] >= 'a' && rest[0] <= 'z' && rest[1] >= '1' && rest[1] <= '9') {
    const std::size_t end = std::min(rest.find_first_not_of("0123456789", 1), rest.size());
    cells.emplace_back(rest.substr(0, end));
    rest.remove_prefix(std::min(rest.find_first_not_of(" ,", end), rest.size()));
  }
  return rest.find_first_not_of("0123456789+-: ") == std::string_view::npos ? cells
                                                                            : std::vector<std::string>();
}

}  // namespace

bool is_transcript(std::string_view text) {
  text = game::trimmed(text);
  return cells_in(text.substr(0, text.find('\n'))).size() >
         (text.find('\n') == std::string_view::npos ? 0 : 1);
}

std::vector<Game> read_transcripts(std::string_view text) {
  std::vector<Game> games;
  for (int number = 0; const std::string& line : game::split(text, '\n')) {
    ++number;
    if (line.empty()) continue;
    Game& read = add_game(games, Format::transcript, number);
    for (const std::string& cell : cells_in(line)) read.add_move({cell, number});
    if (read.moves.empty())
      read.flaw = {tr("{} is not a row of cells, such as f5d6c3", game::quote(line)), number};
  }
  return games;
}

std::string transcript_text(const Game& game) {
  std::string text;
  for (const Game::Entry& move : game.moves) text += move.text;
  return text + "\n";
}

}  // namespace gamec::records
