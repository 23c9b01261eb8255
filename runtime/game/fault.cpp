#include "game/fault.h"

#include "abi/engine.h"

namespace gamec::game {

std::string failure_text(const abi::Description& description, std::int64_t failure) {
  if (failure == GAMEC_NO_MOVE) return tr("no move is legal and no end rule holds");
  const std::int64_t index = GAMEC_FIRST_FAULT - failure;
  if (index >= 0 && index < std::ssize(description.faults)) return description.faults[index].shown();
  return tr("the engine failed with code {}", failure);
}

Fault fault_after(const abi::Description& description, std::int64_t failure, const std::string& moves) {
  return Fault(failure_text(description, failure),
               moves.empty() ? tr("in the first position") : tr("after the moves{}", moves));
}

}  // namespace gamec::game
