// Diagnostics as a person reads them.
#pragma once

#include <string>

#include "base/diagnostics.h"

namespace gamec {

// Starts "file:line:column: error: " and ends with a line ending.
std::string render(const Diagnostic& diagnostic, bool colour);

}  // namespace gamec
