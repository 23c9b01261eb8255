// What depends on the board alone is worked out now, cell by cell. Each function gives nothing for a value
// that depends on more than its cell, or that takes too long.
#pragma once

#include <optional>

#include "ir/graph.h"

namespace gamec::symbolic {

// The cells for which a flag holds. If it depends on one more single cell too, they are a step from that.
ir::Value cells_where(ir::Graph& graph, ir::Value cell, ir::Value flag);

// From each cell to the cells of a set.
std::optional<ir::Relation> relation_of(ir::Graph& graph, ir::Value cell, ir::Value set);

// By bit.
std::optional<std::map<int, std::int64_t>> numbers_of(ir::Graph& graph, ir::Value cell, ir::Value number);

}  // namespace gamec::symbolic
