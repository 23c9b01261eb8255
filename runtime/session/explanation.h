// Answers to "why", in the rules' own names and from what the viewer may know.
#pragma once

#include <string>
#include <vector>

#include "session/session.h"

namespace gamec::session {

// The move in the viewer's list that the text means, if any. Throws game::Error as Match::find does.
std::optional<game::Move> move_meant(const Session& session, const std::string& typed);
notation::Reading reading_of(const Session& session, const std::string& typed);

std::string why_illegal(const Session& session, const std::string& typed, bool is_command);

// The rule that allows a move in the viewer's list, and what the move would change.
std::string why_legal(const Session& session, const game::Move& move);

// What the last move changed, and the rule that ended the game if it is over.
std::string what_happened(const Session& session);

// "black wins, by rule `stuck` (zhexing.game:12)". For a finished game.
std::string result_text(const game::Match& match);

// " (12.5%)" for each move that the viewer sees. None unless chance decides, with uneven odds.
std::vector<std::string> odds_remarks(const game::Sight& sight);

}  // namespace gamec::session
