#pragma once

#include "driver/program.h"

namespace gamec::driver {

// Warns of likely mistakes that show only in the finished game: in its set-up, its numbers and its first
// moves.
void warn_of_suspicions(Program& program);

}  // namespace gamec::driver
