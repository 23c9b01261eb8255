#pragma once

#include <vector>

#include "driver/program.h"
#include "search/lattice.h"

namespace gamec::service {

// The turns and reflections of the board that the rules are proved to respect, for the solver.
std::vector<search::CellMap> proved_symmetries(const driver::Program& program);

}  // namespace gamec::service
