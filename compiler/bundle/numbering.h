// Which move texts a game can have, and so how its actions are numbered.
#pragma once

#include <cstdint>

#include "api/actions.h"
#include "driver/program.h"

namespace gamec::bundle {

enum class ActionStyle : std::uint8_t { automatic, whole, parts };

// Whole moves are the automatic choice while they need no more numbers than this.
inline constexpr std::int32_t most_whole_actions = 1 << 15;

// Throws std::invalid_argument if whole moves are asked for and are too many.
api::Numbering action_numbering(const driver::Program& program, ActionStyle style);

}  // namespace gamec::bundle
