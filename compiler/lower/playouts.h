// The loop of random games.
#pragma once

#include "lower/rules.h"

namespace gamec::lower {

ir::Entry playouts(Rules& rules, const Values& parameters, bool in_lanes);

}  // namespace gamec::lower
