// Chooses how each move is found, by the thresholds of base/costs.h.
#pragma once

#include "plan/plan.h"

namespace gamec::plan {

enum class Purpose : std::uint8_t {
  counting,    // every move is wanted, so it is worth some work to make more of them certain
  sampling,    // one move is wanted
  least_code,  // the moves are few beside the work that follows each
};

// The moves of a rule, without the texts that an earlier rule allows.
Plan plan_move(const symbolic::Phase& phase, int rule, Purpose purpose);

Plan plan_look_ahead(symbolic::Context& context, const model::Term& term, const symbolic::Environment& at,
                     const symbolic::Locals& locals);

}  // namespace gamec::plan
