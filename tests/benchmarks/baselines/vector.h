// A vector of words: eight with AVX-512, otherwise four with AVX2.
#pragma once

#include "bits.h"

#if defined(__AVX512VPOPCNTDQ__) && defined(__AVX512BW__) && defined(__AVX512VL__)
#define BASELINE_AVX512 1
#else
#define BASELINE_AVX512 0
#endif

namespace baseline {

inline constexpr int width = BASELINE_AVX512 ? 8 : 4;
using Vector = Word __attribute__((vector_size(8 * width)));
using SignedVector = std::int64_t __attribute__((vector_size(8 * width)));

inline Vector broadcast(Word word) { return Vector{} + word; }

// For small numbers. AVX2 has only a signed comparison.
inline SignedVector less(Vector left, Vector right) { return SignedVector(left) < SignedVector(right); }

#if BASELINE_AVX512

inline Vector count(Vector cells) { return Vector(_mm512_popcnt_epi64(__m512i(cells))); }
inline bool any(Vector cells) { return _mm512_test_epi64_mask(__m512i(cells), __m512i(cells)) != 0; }
inline Vector multiply_low_halves(Vector left, Vector right) {
  return Vector(_mm512_mul_epu32(__m512i(left), __m512i(right)));
}
inline Vector reverse_bytes(Vector words) {
  const __m512i order = _mm512_set4_epi32(0x08090a0b, 0x0c0d0e0f, 0x00010203, 0x04050607);
  return Vector(_mm512_shuffle_epi8(__m512i(words), order));
}

#else

// Looks each nibble up. One table holds 4 + its count and the other 4 - its count, so that a single sum of
// absolute differences adds the two halves of every byte and the eight bytes.
inline Vector count(Vector cells) {
  const __m256i counts =
      _mm256_broadcastsi128_si256(_mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4));
  const __m256i four = _mm256_set1_epi8(4);
  constexpr Word nibbles = 0x0f0f0f0f0f0f0f0f;
  return Vector(
      _mm256_sad_epu8(_mm256_shuffle_epi8(_mm256_add_epi8(four, counts), __m256i(cells & nibbles)),
                      _mm256_shuffle_epi8(_mm256_sub_epi8(four, counts), __m256i(cells >> 4 & nibbles))));
}
inline bool any(Vector cells) { return _mm256_testz_si256(__m256i(cells), __m256i(cells)) == 0; }
inline Vector multiply_low_halves(Vector left, Vector right) {
  return Vector(_mm256_mul_epu32(__m256i(left), __m256i(right)));
}
inline Vector reverse_bytes(Vector words) {
  const __m256i order =
      _mm256_broadcastsi128_si256(_mm_set_epi32(0x08090a0b, 0x0c0d0e0f, 0x00010203, 0x04050607));
  return Vector(_mm256_shuffle_epi8(__m256i(words), order));
}

#endif

}  // namespace baseline
