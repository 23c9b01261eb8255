#include "records/game.h"

#include <fmt/format.h>

#include <algorithm>

#include "game/error.h"
#include "game/text.h"
#include "records/formats.h"

namespace gamec::records {

std::optional<std::string> Game::tag(std::string_view name) const {
  const std::string wanted = game::lower_case(name);
  const auto found =
      std::ranges::find(tags, wanted, [](const auto& one) { return game::lower_case(one.first); });
  if (found == tags.end() || game::trimmed(found->second).empty()) return std::nullopt;
  return std::string(game::trimmed(found->second));
}

void Game::set_tag(const std::string& name, const std::string& value) {
  const auto found = std::ranges::find(tags, game::lower_case(name),
                                       [](const auto& one) { return game::lower_case(one.first); });
  (found != tags.end() ? *found : tags.emplace_back(name, "")).second = value;
}

void Game::add_move(Entry move) {
  if (moves.size() < most_moves) {
    moves.push_back(std::move(move));
  } else if (!flaw) {
    flaw = {tr("a game has at most {} moves", most_moves), move.line};
  }
}

std::string Game::title() const {
  std::vector<std::string> players;
  for (const char* name : {"PB", "PW", "Red", "White", "Black"}) {
    if (const std::optional<std::string> player = tag(name); player && player != "?")
      players.push_back(*player);
  }
  return players.empty() ? tr("game {}", number)
                         : tr("game {} ({})", number, game::printable(game::join(players, " - ")));
}

std::optional<Format> format_of(std::string_view extension) {
  const auto& names = abi::RecordNotation::format_names;
  const auto* found = std::ranges::find(names, game::lower_case(extension),
                                        [](std::string_view name) { return "." + std::string(name); });
  return found == names.end() ? std::nullopt : std::optional(static_cast<Format>(found - names.begin()));
}

bool is_record(std::string_view text, std::string_view extension) {
  text = game::trimmed(text);
  return format_of(extension) || text.starts_with('[') || text.starts_with('{') || text.starts_with("1.") ||
         is_sgf(text) || is_transcript(text);
}

Game& add_game(std::vector<Game>& games, Format format, int line) {
  constexpr std::size_t most_games = 200'000;
  if (games.size() == most_games) throw game::Error(tr("a file of records has at most {} games", most_games));
  return games.emplace_back(
      Game{.format = format, .number = static_cast<int>(games.size()) + 1, .line = line});
}

std::vector<Game> read_games(std::string_view text) {
  std::string lines(text);
  if (lines.find('\n') == std::string::npos) std::ranges::replace(lines, '\r', '\n');
  return is_sgf(lines) ? read_sgf(lines) : is_transcript(lines) ? read_transcripts(lines) : read_pgn(lines);
}

std::string text_of(const Game& game) {
  return game.format == Format::sgf          ? sgf_text(game)
         : game.format == Format::transcript ? transcript_text(game)
                                             : pgn_text(game);
}

}  // namespace gamec::records
