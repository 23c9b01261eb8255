// Finds the cells that a move must touch to change a condition, by walking its paths back from their goal:
// the pieces that may be pinned, and the cells on which a check could be stopped.
#pragma once

#include <array>
#include <optional>

#include "symbolic/bounding.h"

namespace gamec::symbolic {

// A cell that the move chooses: a parameter, and a set in which it lies.
struct Touch {
  ir::Value cell = nullptr;
  ir::Value within = nullptr;
};

// If `given` holds, and no touch is among its cells, the flag has the value that was asked about.
struct Suspects {
  ir::Value given = nullptr;
  ir::Values cells;  // for each touch
};

// Nothing unless the flag is made of steps and rays, and a move matters to it only by where they pass.
std::optional<Suspects> suspects_of(ir::Graph& graph, const std::vector<Touch>& touches, ir::Value flag,
                                    bool value);

}  // namespace gamec::symbolic
