#pragma once

#include <memory>

#include "driver/program.h"
#include "search/studies.h"

namespace gamec::service {

// They run on tuned code, and are kept in the user's cache under a hash of the rules and the options. The
// program must outlive them.
std::unique_ptr<search::Studies> studies_of(driver::Program& program, backend::Execution execution);

}  // namespace gamec::service
