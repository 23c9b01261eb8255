// Cells, pieces and parts of a rule file, as a message shows them.
#pragma once

#include "base/cell_set.h"
#include "base/source.h"
#include "game/state.h"

namespace gamec::explain {

// "black pawn", or "empty".
std::string occupant_text(const abi::Description& description, const game::State& state, int bit);

inline constexpr int most_cells_named = 12;
std::string cell_names(const abi::Description& description, const CellSet& cells);

// A piece of a rule file in backquotes, on one line.
std::string quoted(const Span& span);

// Adds the author's own words for a rule, if there are any.
std::string with_sentence(const std::string& text, const std::string& sentence);

}  // namespace gamec::explain
