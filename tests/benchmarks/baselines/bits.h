// Sets of cells in one word. Every baseline needs BMI2.
#pragma once

#include <immintrin.h>

#include <cstdint>

#define ALWAYS_INLINE __attribute__((always_inline))

namespace baseline {

using Word = std::uint64_t;

inline constexpr Word west_edge = 0x0101010101010101;  // of a board with eight bits a row
inline constexpr Word east_edge = west_edge << 7;

inline unsigned count(Word cells) { return __builtin_popcountll(cells); }
inline Word lowest(Word cells) { return _blsi_u64(cells); }
inline int lowest_bit(Word cells) { return _tzcnt_u64(cells); }
inline Word nth(Word cells, unsigned index) { return _pdep_u64(Word{1} << index, cells); }

// Towards higher bits if the distance is positive.
template <int distance, typename Set>
inline Set shift(Set cells) {
  if constexpr (distance > 0) {
    return cells << distance;
  } else {
    return cells >> -distance;
  }
}

}  // namespace baseline
