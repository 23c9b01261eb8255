#pragma once

#include "base/diagnostics.h"
#include "syntax/token.h"

namespace gamec::syntax {

// Refuses tokens that are too many, or whose tree would be too deep, before anything recurses over them.
bool is_within_bounds(const Tokens& tokens, Diagnostics& diagnostics);

}  // namespace gamec::syntax
