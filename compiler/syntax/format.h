// The standard layout of a rule file.
#pragma once

#include <string>

#include "base/source.h"

namespace gamec::syntax {

// Tidies indents, spaces and blank lines. The author's line breaks, comments, texts and pictures stay, as do
// wide gaps that line things up. The file must parse.
std::string formatted(const Source& source);

}  // namespace gamec::syntax
