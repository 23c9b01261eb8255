// The value of a query, as a message shows it.
#pragma once

#include "elaborate/elaborate.h"
#include "game/state.h"

namespace gamec::interpret {
struct Observer;
}

namespace gamec::workbench {

struct Answer {
  bool failed = false;
  std::string text;       // the value, or the rendered errors
  std::vector<int> bits;  // the cells, if the value is a set
};

// As the rules would write it.
Answer answer(const model::Game& game, const elaborate::Query& query, const std::uint64_t* state,
              const std::uint64_t* history, interpret::Observer* observer = nullptr);

}  // namespace gamec::workbench
