// The value of an expression in a position.
#pragma once

#include "driver/parts.h"
#include "game/state.h"

namespace gamec::driver {

// As the rules would write it.
Answer answer(const model::Game& game, const check::Query& query, const std::uint64_t* state,
              const std::uint64_t* history);

// "black pawn", or "empty".
std::string occupant_text(const abi::Description& description, const game::State& state, int bit);

inline constexpr int most_cells_named = 12;
std::string cell_names(const abi::Description& description, const CellSet& cells);

// A piece of a rule file in backquotes, on one line.
std::string quoted(const Span& span);

}  // namespace gamec::driver
