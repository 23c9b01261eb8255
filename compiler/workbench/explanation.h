// What happened in a game, told in the names of its rules.
#pragma once

#include "driver/program.h"
#include "explain/grounds.h"

namespace gamec::workbench {

// For a legal move, a clause for each statement that takes pieces or changes their owner.
std::vector<std::string> captures(driver::Program& program, const std::uint64_t* state,
                                  const std::uint64_t* history, const std::uint32_t* move);

// One for each of Description::ends.
std::vector<explain::WrittenEnd> written_ends(const driver::Program& program);

}  // namespace gamec::workbench
