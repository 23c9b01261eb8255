// What is being planned.
#pragma once

#include "plan/planner.h"

namespace gamec::plan {

struct Subject {
  symbolic::Context& context;
  symbolic::Frame frame;
  Purpose purpose = Purpose::sampling;
  std::function<Value(const Text&)> test;  // further conditions on a whole text, if any
  bool is_move = false;                    // and not a look-ahead
};

// Cells that may be chosen, and what is known of them without running some `require`s.
struct Offer {
  Value cells = nullptr;
  symbolic::Cleared cleared;
  Value sure = nullptr;   // if set, only these are known to pass them, and the rest must be tested
  bool is_loose = false;  // a filter may leave some out
};

}  // namespace gamec::plan
