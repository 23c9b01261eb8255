// What `gamec show --json` prints.
#pragma once

#include "abi/description.h"
#include "cli/json.h"

namespace gamec::cli {

Json description_json(const abi::Description& description);

}  // namespace gamec::cli
