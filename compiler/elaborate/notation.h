// A game's own ways of writing positions, moves and records.
#pragma once

#include "elaborate/job.h"

namespace gamec::elaborate {

// What a variant inherits of a named notation is left out where it no longer fits.
void declare_notations(Job& job);

}  // namespace gamec::elaborate
