// Brings a choice and the `require`s right after it to one form: a choice among the cells that pass.
#pragma once

#include "plan/rest.h"
#include "plan/subject.h"

namespace gamec::plan {

// A few members are sooner tested one by one than against a map of the whole board.
bool is_wasteful(Value map, Value members);

// `chosen` gives the value of the choice's local from one of the cells.
Offer narrowed(const Subject& subject, symbolic::Trace trace, Offer offer, int local, const Rest& after,
               const std::function<Value(Value)>& chosen = std::identity());

}  // namespace gamec::plan
