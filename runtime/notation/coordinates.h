// Moves as engines write them: e2e4, e7e8q, N@e4 and b2h8+.
#pragma once

#include "game/match.h"
#include "notation/style.h"

namespace gamec::notation {

// Rows are numbered from `first_row`: 1 as on the board, or 0 as in ICCS. Nothing if the text has another
// form.
std::optional<Reading> read_coordinates(const Scene& scene, std::string_view text, int first_row);

// The move's own text, if no other will do.
std::string coordinates_text(const game::Match& match, const game::Move& move, int first_row);

}  // namespace gamec::notation
