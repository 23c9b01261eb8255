// The steps of one `test` in a rule file. Only the driver's own files include this.
#pragma once

#include "driver/parts.h"

namespace gamec::driver {

// Reports the mistakes that show without playing.
void check_steps(Program& program, const ast::Item& test);

// Reports the first step that fails, and returns the boards that go with it.
std::string run_steps(Program& program, const ast::Item& test, const Execution& execution);

}  // namespace gamec::driver
