// What the solver asks about: an outcome that its winners try to bring about, against everyone else and
// chance.
#pragma once

#include <vector>

#include "abi/description.h"
#include "game/outcome.h"

namespace gamec::solver {

// `game::all_lose` has nobody to try for it, so it is forced only if it cannot be avoided.
using Goal = game::Outcome;

inline bool fulfils(game::Outcome outcome, Goal goal) { return (outcome & goal) == goal; }

// Each player's own win; or, if they are all on one side, their win and their loss.
inline std::vector<Goal> basic_goals(const abi::Description& description) {
  const std::size_t players = description.players.size();
  if (description.one_side) return {static_cast<Goal>((1U << players) - 1), game::all_lose};
  std::vector<Goal> goals(players);
  for (std::size_t player = 0; player < players; ++player) goals[player] = static_cast<Goal>(1U << player);
  return goals;
}

// Whether two basic goals can be reached together.
inline bool has_shared_wins(const abi::Description& description) {
  return description.players.size() > 2 && !description.one_side;
}

}  // namespace gamec::solver
