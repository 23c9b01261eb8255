// Plays a record's moves by a game's rules.
#pragma once

#include <functional>

#include "game/match.h"
#include "notation/style.h"
#include "records/game.h"

namespace gamec::records {

// Why the likeliest of some moves is illegal.
using Explain = std::function<std::string(const game::State&, const game::History&,
                                          const std::vector<std::string>& moves)>;

// "`Nf3` is not a legal move: …", for a reading without one.
std::string refusal_of(const game::Match& match, std::string_view text, const notation::Reading& reading,
                       const Explain& explain);

struct Replay {
  std::optional<game::Match> match;    // after the moves that fit, if the first position does
  std::size_t moves = 0;               // of the record's that fit
  std::optional<Game::Entry> problem;  // why the next does not, and its line
};

// Passes that the record leaves out are put in. If it names a winner whom the rules do not, the loser has
// resigned.
Replay replay(const abi::Description& description, const gamec_engine& engine, const Game& game,
              const Explain& explain);

}  // namespace gamec::records
