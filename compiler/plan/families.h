// The end of a move as a set: which of the cells on offer make it legal.
#pragma once

#include "plan/rest.h"
#include "plan/subject.h"

namespace gamec::plan {

// The rest starts with the last choice of a cell or, given a displacement, the last two.
struct Ending {
  const Rest& rest;
  const symbolic::Trace& trace;
  const Offer& offer;
  const Labels& labels;
  std::optional<int> displacement;
  bool in_loop = false;
  Value starts = nullptr;  // with a displacement: where the first cell lies
};

// One for each label.
Plan families_of(const Subject& subject, const Ending& ending);

}  // namespace gamec::plan
