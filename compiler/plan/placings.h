// A choice among shapes as a family for each outline.
#pragma once

#include "plan/rest.h"
#include "plan/subject.h"

namespace gamec::plan {

// Nothing if the shapes are better gone through one by one, and then `reason` says why.
std::optional<Plan> families_of_shapes(const Subject& subject, const model::Statement& choice,
                                       const Rest& after, const symbolic::Trace& trace, bool in_loop,
                                       std::string_view& reason);

}  // namespace gamec::plan
