// Sets of points on the two Go boards. `around` may leave stray bits off the board.
#pragma once

#include "vector.h"

namespace baseline {

// Two words, with ten bits a row.
struct SmallBoard {
  static constexpr int side = 9;
  using Set = __uint128_t;

  static int point(int column, int row) { return row * 10 + column; }
  static Set around(Set set) { return set << 1 | set >> 1 | set << 10 | set >> 10; }
  static bool any(Set set) { return set != 0; }
  static unsigned size(Set set) { return count(low(set)) + count(high(set)); }
  static int first(Set set) { return low(set) != 0 ? lowest_bit(low(set)) : 64 + lowest_bit(high(set)); }
  static int pick(Set set, unsigned index) {
    const unsigned in_low = count(low(set));
    const Word is_high = -static_cast<Word>(index >= in_low);
    const Word word = (low(set) & ~is_high) | (high(set) & is_high);
    return (is_high & 64) + lowest_bit(nth(word, index - (in_low & is_high)));
  }

 private:
  static Word low(Set set) { return static_cast<Word>(set); }
  static Word high(Set set) { return static_cast<Word>(set >> 64); }
};

// A word of the large board holds a band of three rows of twenty bits. There are seven bands.
inline Vector around_in_bands(Vector bands, Vector below, Vector above) {
  return bands << 1 | bands >> 1 | bands << 20 | bands >> 20 | below >> 40 | above << 40;
}

// Given the number of points in each of eight words, finds the word of the point with this index.
inline int word_of(__m128i counts, unsigned& index) {
  __m128i totals = _mm_add_epi16(counts, _mm_slli_si128(counts, 2));
  totals = _mm_add_epi16(totals, _mm_slli_si128(totals, 4));
  totals = _mm_add_epi16(totals, _mm_slli_si128(totals, 8));
  const int word = lowest_bit(_mm_movemask_epi8(_mm_cmpgt_epi16(totals, _mm_set1_epi16(index)))) / 2;
  index -= __v8hu(_mm_sub_epi16(totals, counts))[word];
  return word;
}

#if BASELINE_AVX512

struct LargeBoard {
  static constexpr int side = 19;
  using Set = Vector;

  static int point(int column, int row) { return row / 3 * 64 + row % 3 * 20 + column; }
  static Set around(Set set) {
    return around_in_bands(set, Set(_mm512_alignr_epi64(__m512i(set), __m512i{}, 7)),
                           Set(_mm512_alignr_epi64(__m512i{}, __m512i(set), 1)));
  }
  static bool any(Set set) { return baseline::any(set); }
  static unsigned size(Set set) { return _mm512_reduce_add_epi64(__m512i(count(set))); }
  static int first(Set set) {
    const int word = lowest_bit(_mm512_test_epi64_mask(__m512i(set), __m512i(set)));
    return word * 64 + lowest_bit(set[word]);
  }
  static int pick(Set set, unsigned index) {
    const int word = word_of(_mm512_cvtepi64_epi16(__m512i(count(set))), index);
    return word * 64 + lowest_bit(nth(set[word], index));
  }
};

#else

// The even bands are in one vector and the odd bands in another, so that half of the neighbouring bands need
// no permutation.
struct Bands {
  Vector even{};
  Vector odd{};

  [[nodiscard]] Word word(int index) const { return reinterpret_cast<const Word*>(this)[index]; }
  friend Bands operator~(Bands set) { return {~set.even, ~set.odd}; }
  friend Bands operator&(Bands left, Bands right) { return {left.even & right.even, left.odd & right.odd}; }
  friend Bands operator|(Bands left, Bands right) { return {left.even | right.even, left.odd | right.odd}; }
  friend Bands operator^(Bands left, Bands right) { return {left.even ^ right.even, left.odd ^ right.odd}; }
};

struct LargeBoard {
  static constexpr int side = 19;
  using Set = Bands;

  static int point(int column, int row) {
    const int band = row / 3;
    return (band % 2 * 4 + band / 2) * 64 + row % 3 * 20 + column;
  }
  static Set around(Set set) {
    // The rotations wrap through the eighth band, which is off the board.
    const auto below_even = Vector(_mm256_permute4x64_epi64(__m256i(set.odd), _MM_SHUFFLE(2, 1, 0, 3)));
    const auto above_odd = Vector(_mm256_permute4x64_epi64(__m256i(set.even), _MM_SHUFFLE(0, 3, 2, 1)));
    return {around_in_bands(set.even, below_even, set.odd), around_in_bands(set.odd, set.even, above_odd)};
  }
  static bool any(Set set) { return baseline::any(set.even | set.odd); }
  static unsigned size(Set set) {
    unsigned total = 0;
    for (int word = 0; word < 7; ++word) total += count(set.word(word));
    return total;
  }
  static int first(Set set) {
    const int empty = _mm256_movemask_pd(__m256d(set.even == 0)) | _mm256_movemask_pd(__m256d(set.odd == 0))
                                                                       << 4;
    const int word = lowest_bit(~empty);
    return word * 64 + lowest_bit(set.word(word));
  }
  static int pick(Set set, unsigned index) {
    // Packing puts the words in the order 0 4 1 5 2 6 3 7.
    const auto pairs = __m256i(count(set.even) | count(set.odd) << 32);
    const int packed =
        word_of(_mm_packus_epi32(_mm256_castsi256_si128(pairs), _mm256_extracti128_si256(pairs, 1)), index);
    const int word = packed % 2 * 4 + packed / 2;
    return word * 64 + lowest_bit(nth(set.word(word), index));
  }
};

#endif

}  // namespace baseline
