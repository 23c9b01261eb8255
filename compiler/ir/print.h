// The set IR as text, and a check of its structure.
#pragma once

#include <string>

#include "ir/graph.h"

namespace gamec::ir {

std::string print(const Graph& graph, const std::string& name, const Entry& entry);

// Throws std::logic_error if a parameter is used outside its loop or function.
void verify(const Entry& entry);

}  // namespace gamec::ir
