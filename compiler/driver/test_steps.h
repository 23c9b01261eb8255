// The steps of one `test` in a rule file. Only the driver's own files include this.
#pragma once

#include "driver/parts.h"
#include "game/match.h"

namespace gamec::driver {

// Reports the mistakes that show without playing.
void check_steps(Program& program, const ast::Item& test);

// Reports the first step that fails, and returns the boards that go with it. `visit` sees each position of
// play.
std::string run_steps(Program& program, const ast::Item& test, const Execution& execution,
                      const std::function<void(const game::Match&)>& visit = {});

}  // namespace gamec::driver
