// The boards that are shown when a test fails.
#pragma once

#include <string>

#include "game/state.h"

namespace gamec::workbench {

std::string board_text(const abi::Description& description, const game::State& state);

// Both boards and their differences, or nothing if the same pieces stand on the same cells.
std::string boards_that_differ(const abi::Description& description, const game::State& expected,
                               const game::State& found);

}  // namespace gamec::workbench
