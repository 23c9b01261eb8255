// The shortest solution of a small puzzle without chance, breadth first.
#pragma once

#include <cstddef>
#include <optional>

#include "game/cursor.h"
#include "search/budget.h"

namespace gamec::search {

struct Way {
  game::Move first;
  std::size_t length = 0;
};

// Its players are all on one side, nothing is hidden or left to chance, and the past does not matter.
bool is_plain_puzzle(const abi::Description& description);

// Nothing if there is none, or if the budget or the bytes run out.
std::optional<Way> shortest_way(game::Cursor cursor, Budget& budget, std::size_t bytes);

}  // namespace gamec::search
