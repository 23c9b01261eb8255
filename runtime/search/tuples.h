// Chooses the tuples of cells that a judgement looks at, and ties together the weights that a symmetry or a
// shift makes alike.
#pragma once

#include "search/features.h"

namespace gamec::search {

// Fills in the tuples, their ties and their priors, given the traits and the channels.
void add_tuples(const abi::Description& description, Features& features);

}  // namespace gamec::search
