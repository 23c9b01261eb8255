#pragma once

#include "game/fault.h"
#include "game/position.h"

namespace gamec::search {

// A search keeps no moves, so a fault in it names the position.
template <typename Work>
auto locating_faults(const abi::Description& description, const Work& work) {
  try {
    return work();
  } catch (const game::EngineFault& fault) {
    throw game::Fault(fault.cause(), tr("{} of a search: {}", fault.occasion,
                                        game::position_text(description, fault.state)));
  }
}

}  // namespace gamec::search
