// Stops a compilation that grows without bound, which the checker's limits make rare but cannot rule out.
#pragma once

#include <stdexcept>

#include "base/limits.h"
#include "i18n/tr.h"

namespace gamec::ir {

struct TooLarge : std::runtime_error {
  using std::runtime_error::runtime_error;
};

inline void check_operations(int count) {
  if (count <= limits::operations) return;
  throw TooLarge(
      tr("these rules take more than {} operations to compile to native code; --interpret runs them without",
         limits::operations));
}

}  // namespace gamec::ir
