// An engine's negative results, as words and as exceptions.
#pragma once

#include <cstdint>
#include <string>
#include <utility>

#include "game/error.h"
#include "game/state.h"

namespace gamec::game {

std::string failure_text(const abi::Description& description, std::int64_t failure);

// Its message is the cause alone. Only a caller knows how it came there, and whether that is a secret.
struct EngineFault : Fault {
  EngineFault(const abi::Description& description, std::int64_t result, std::string when, State where)
      : Fault(failure_text(description, result)),
        failure(result),
        occasion(std::move(when)),
        state(std::move(where)) {}

  std::int64_t failure;
  std::string occasion;  // "in the view of this position"
  State state;
};

// `moves` has a space before each.
Fault fault_after(const abi::Description& description, std::int64_t failure, const std::string& moves);

}  // namespace gamec::game
