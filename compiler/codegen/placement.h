// A node that only some sides of choices need is written once in each of them. Where that makes too much
// code, the node is instead given to the innermost stretch of code that holds them all.
#pragma once

#include <map>

#include "ir/graph.h"

namespace gamec::codegen {

// One side of a choice, the body of a loop, or with no owner the whole function.
struct Region {
  ir::Value owner = nullptr;
  int side = 0;

  auto operator<=>(const Region&) const = default;
};

// Whether some operands are needed only under a condition, which is the first operand.
bool is_lazy(ir::Value node);

// `nodes` are all that the roots use, operands first, and so are the lists that come back.
std::map<Region, ir::Values> hoisted_nodes(const ir::Values& roots, const ir::Values& nodes);

}  // namespace gamec::codegen
