// A `for` that treats each cell by what is on that cell alone does the same to all of them at once.
#pragma once

#include "elaborate/emit.h"

namespace gamec::elaborate {

// `body` is what one pass does with `cell`. False, with nothing written, if one pass could affect another.
bool write_wholesale(const Emitter& emit, std::span<const model::Statement> body, const Term* cell,
                     const Term* all);

}  // namespace gamec::elaborate
