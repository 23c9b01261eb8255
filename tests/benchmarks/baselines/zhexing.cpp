// Zhexing, one game at a time, with a player's six pieces in the lanes of a vector. A piece's targets are the
// union of its two routes, so a move counts once.
#include "playouts.h"
#include "vector.h"

namespace baseline {
namespace {

constexpr int side = 6;
constexpr Word board = 0x3f3f3f3f3f3f;  // eight bits a row, two of them guards
constexpr Word home_rows = 0x3f000000003f;

// One to five steps over empty cells.
template <int step>
inline Vector slide(Vector from, Word empty) {
  const Word pairs = empty & shift<step>(empty);
  Vector reached = shift<step>(from) & empty;
  reached |= shift<step>(reached) & empty;
  reached |= shift<2 * step>(reached) & pairs;
  return reached | (shift<2 * step>(reached) & pairs);
}

// A slide to the east is a carry, since no row has two sources.
inline Vector sideways(Vector from, Word empty) {
  return (~((from << 1) + empty) & empty) | slide<-1>(from, empty);
}

template <int forward>
inline Vector targets(Vector pieces, Word empty) {
  return sideways(slide<forward>(pieces, empty), empty) | slide<forward>(sideways(pieces, empty), empty);
}

// One piece in each lane; the lanes left over are empty.
struct Army {
  static constexpr int vectors = 8 / width;
  Vector pieces[vectors] = {};

  explicit Army(int row) {
    for (int piece = 0; piece < side; ++piece) {
      pieces[piece / width][piece % width] = Word{1} << (8 * row + piece);
    }
  }
};

// The number of cells in each of the eight lanes, one in each byte.
inline Word packed_counts(const Vector (&cells)[Army::vectors]) {
#if BASELINE_AVX512
  return _mm_cvtsi128_si64(_mm512_cvtepi64_epi8(__m512i(count(cells[0]))));
#else
  const auto* const words = reinterpret_cast<const volatile Word*>(cells);
  Word packed = 0;
  for (int piece = 0; piece < side; ++piece) packed |= Word{count(words[piece])} << 8 * piece;
  return packed;
#endif
}

// Returns false if the player is blocked.
template <int forward>
inline bool play(Army& army, Word& empty, Random& random) {
  Vector reach[Army::vectors];
  for (int i = 0; i < Army::vectors; ++i) reach[i] = targets<forward>(army.pieces[i], empty);

  const Word totals = packed_counts(reach) * 0x0101010101010101;  // running totals, of at most 6 * 24
  if (totals == 0) return false;
  const unsigned index = random.below(totals >> 56);
  const __m128i excess = _mm_subs_epu8(_mm_cvtsi64_si128(totals), _mm_set1_epi8(index));
  const int piece = lowest_bit(~_mm_movemask_epi8(_mm_cmpeq_epi8(excess, __m128i{})));
  const auto earlier = static_cast<std::uint8_t>(totals << 8 >> 8 * piece);

  const Word from = reinterpret_cast<const Word*>(army.pieces)[piece];
  const Word to = nth(reinterpret_cast<const Word*>(reach)[piece], index - earlier);
  empty ^= from | to;
  for (Vector& pieces : army.pieces) pieces = pieces == from ? to : pieces;
  return true;
}

int playout(Random& random, Word& moves) {
  static const Army black_start(0);
  static const Army white_start(side - 1);
  Army black = black_start;
  Army white = white_start;
  Word empty = board & ~home_rows;
  while (true) {
    if (!play<8>(black, empty, random)) return second_wins;
    ++moves;
    if (!play<-8>(white, empty, random)) return first_wins;
    ++moves;
  }
}

}  // namespace
}  // namespace baseline

int main(int argc, char** argv) { return baseline::time_playouts<baseline::playout>(argc, argv); }
