// Decorations, as figures for the description.
#pragma once

#include "elaborate/job.h"

namespace gamec::elaborate {

// It works on a copy of the finished draft, so nothing that a decoration says can reach the rules.
std::vector<abi::Figure> figures_of(const resolve::Symbols& symbols, const Draft& finished,
                                    Diagnostics& diagnostics);

}  // namespace gamec::elaborate
