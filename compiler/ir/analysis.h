// Questions about the set IR, which change nothing.
#pragma once

#include <optional>
#include <string_view>

#include "base/costs.h"
#include "ir/graph.h"

namespace gamec::ir {

// Every node that the roots depend on, operands first.
Values reachable(const Values& roots);

// Whether a set is made from single cells by a few steps and rays, and so has few cells. It is only a guess.
bool is_few(Value set, int depth = costs::few_cells_depth);

// Whether a value takes many rays over the whole board, beyond those that `known` takes.
bool has_wide_rays(Value value, Value known);

// Like the graph's own test, but it also follows a union that is too long for a formula.
bool lies_within(Graph& graph, Value set, Value other, int depth = costs::union_depth);

// What keeps an entry from running with a game in each lane, in a rule author's terms.
std::optional<std::string_view> why_not_in_lanes(const Entry& entry);

}  // namespace gamec::ir
