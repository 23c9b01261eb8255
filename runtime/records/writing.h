// Writes a match as a record for other programs.
#pragma once

#include <functional>

#include "game/match.h"
#include "records/game.h"

namespace gamec::records {

struct Writing {
  Format format = Format::pgn;
  const abi::MoveNotation* moves = nullptr;  // the game's first, unless another is wanted
  Tags tags;  // of the record that it was read from; those about the players and the event are kept
  bool is_as_read = false;  // then so is a result that the rules do not give
  // Whether the player to move is in check. It may be empty.
  std::function<bool(const game::State&, const game::History&)> in_check;
};

// Throws game::Error unless the game declares the format, and the text would read back as this match.
std::string record_text(const game::Match& match, const Writing& writing);

// "B+3.5", "W+R" or "0", by the scores as they stand unless the game is over.
std::string sgf_result(const game::Match& match);

}  // namespace gamec::records
