// Answers to "why", in the rules' own names and from what the viewer may know.
#pragma once

#include <string>

#include "repl/session.h"

namespace gamec::repl {

std::string why_illegal(const Session& session, const std::string& typed);

// The rule that allows a legal move, and what the move would change.
std::string why_legal(const Session& session, const game::Move& move);

// What the last move changed, and the rule that ended the game if it is over.
std::string what_happened(const Session& session);

// "black wins, by rule `stuck` (zhexing.game:12)". For a finished game.
std::string result_text(const game::Match& match);

// The position that the viewer sees, for the compiler to reason about. If anything is hidden it has no past,
// since repetition rules could be used to probe that.
struct Sight {
  game::State state;
  game::History history;
};
Sight sight_of(const Session& session);

}  // namespace gamec::repl
