// The value of an expression in a position. Only the driver's own files include this.
#pragma once

#include "driver/parts.h"

namespace gamec::driver {

// As the rules would write it.
Answer answer(const model::Game& game, const check::Query& query, const std::uint64_t* state,
              const std::uint64_t* history);

// A piece of a rule file in backquotes, on one line.
std::string quoted(const Span& span);

}  // namespace gamec::driver
