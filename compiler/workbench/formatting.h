#pragma once

#include <optional>
#include <string>

#include "base/diagnostics.h"

namespace gamec::workbench {

// A rule file in the standard layout, as UTF-8 with plain punctuation. Nothing after a syntax error.
std::optional<std::string> formatted(const Source& source, Diagnostics& diagnostics);

}  // namespace gamec::workbench
