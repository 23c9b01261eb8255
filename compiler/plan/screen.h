// Settles a costly condition, such as that the king is safe, for most moves by one look at the position.
#pragma once

#include "plan/rest.h"
#include "plan/subject.h"

namespace gamec::plan {

struct Screen {
  symbolic::Cleared statements;
  Value royal = nullptr;     // first cells of which it says nothing, as the conditions follow their piece
  Value suspects = nullptr;  // other first cells whose moves must be tested
  Value sure = nullptr;      // last cells that pass, from any other first cell
  Value hopeful = nullptr;   // last cells that can pass, from any but a royal first cell
};

// The rest begins with a choice among `starts` and goes on to one of the `finishes` from those, or if
// `starts` is null it begins with that.
std::optional<Screen> screen_for(const Subject& subject, const Rest& rest, const symbolic::Trace& trace,
                                 Value starts, const std::function<Value(Value starts)>& finishes);

}  // namespace gamec::plan
