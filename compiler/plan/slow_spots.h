// Where the code for random games has had to fall back on a slower shape, and why.
#pragma once

#include "plan/plan.h"

namespace gamec::plan {

// With repeats. The loops of a plan count, though no quicker shape may have been tried.
std::vector<Decision> slow_spots(symbolic::Context& context);

// Any position of the game, for plans that are only to be explained.
symbolic::Position any_position(symbolic::Context& context);

// Works out an end rule's condition and score for one player.
void try_end(symbolic::Context& context, const symbolic::Position& position, const model::End& end,
             int player);

}  // namespace gamec::plan
