// The syntax of each format. None of it knows any rules.
#pragma once

#include "records/game.h"

namespace gamec::records {

inline constexpr std::size_t most_tags = 200;  // of one game; any more are passed over

Game& add_game(std::vector<Game>& games, Format format, int line);

std::vector<Game> read_pgn(std::string_view text);
// The entries are written as they are, so they must include the numbers of the moves.
std::string pgn_text(const Game& game);

bool is_sgf(std::string_view text);
std::vector<Game> read_sgf(std::string_view text);
std::string sgf_text(const Game& game);

// A game to a line, as cells run together: f5d6c3.
bool is_transcript(std::string_view text);
std::vector<Game> read_transcripts(std::string_view text);
std::string transcript_text(const Game& game);

}  // namespace gamec::records
