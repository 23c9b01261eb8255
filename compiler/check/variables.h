#pragma once

#include "check/flatten.h"

namespace gamec::check {

// Warns of a variable of this file that hides a name which its author probably meant to use or to change.
void warn_of_hiding_variables(const ast::File& file, const Flat& flat, Diagnostics& diagnostics);

}  // namespace gamec::check
