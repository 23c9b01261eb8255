// Reversi's legal moves, for a word or a vector of words.
#pragma once

#include "bits.h"

namespace baseline {

inline constexpr Word inner_columns = ~(west_edge | east_edge);
inline constexpr Word black_start = 0x0000000810000000;
inline constexpr Word white_start = 0x0000001008000000;

// The cells of `over` that one to six steps reach.
template <int step, typename Set>
inline Set run(Set from, Set over) {
  const Set pairs = over & shift<step>(over);
  Set reached = over & shift<step>(from);
  reached |= over & shift<step>(reached);
  reached |= pairs & shift<2 * step>(reached);
  return reached | (pairs & shift<2 * step>(reached));
}

template <int step, typename Set>
inline Set beyond_runs(Set from, Set over) {
  return shift<step>(run<step>(from, over)) | shift<-step>(run<-step>(from, over));
}

template <typename Set>
inline Set legal_moves(Set mine, Set enemy) {
  const Set inner = enemy & inner_columns;
  const Set flanking = beyond_runs<1>(mine, inner) | beyond_runs<7>(mine, inner) |
                       beyond_runs<8>(mine, enemy) | beyond_runs<9>(mine, inner);
  return flanking & ~(mine | enemy);
}

}  // namespace baseline
