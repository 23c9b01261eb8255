// Legs that turn from the way in which the path before them was going.
#pragma once

#include "elaborate/job.h"

namespace gamec::elaborate {

// `before then corner(…)[…]`.
const Path* round_corner(Job& job, const Value& before, const Value& corner);

}  // namespace gamec::elaborate
