// Diagnostics as a person reads them.
#pragma once

#include <string>

#include "base/diagnostics.h"

namespace gamec {

// By file, in the order in which the files first come up, and then by place.
std::vector<Diagnostic> in_order(std::vector<Diagnostic> diagnostics);

// Starts "file:line:column: error: " and ends with a line ending.
std::string render(const Diagnostic& diagnostic, bool colour);
std::string render(const std::vector<Diagnostic>& diagnostics, bool colour);

}  // namespace gamec
