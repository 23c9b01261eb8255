// Chess perft without draws, by methods that a general compiler can find. Usage: chess_perft DEPTH FEN
//
// It knows nothing of pins or checks. Moves are sets of targets, and the one condition is that no enemy
// attacks my king. That is run backwards from the king, which also gives the cells that it read: a move that
// writes none of them keeps the answer. An arriving piece of mine cannot break it, so each piece on a cell
// that was read is lifted once, and if the condition still holds, all its moves pass.
#include <cctype>
#include <cstdio>
#include <cstdlib>
#include <cstring>

#include "bits.h"

namespace baseline {
namespace {

enum Kind { pawn, knight, bishop, rook, queen, king };
constexpr Word everywhere = ~Word{0};

struct Position {
  Word sides[2];
  Word kinds[6];
  Word unmoved;  // kings and rooks that may still castle
  Word skipped;  // the cell that a pawn has just passed over
};

struct Slider {
  Word blockers;  // the cells whose pieces matter
  const Word* targets;
};

Word knight_targets[64];
Word king_targets[64];
Word slider_targets[107648];
Slider diagonal[64];
Slider orthogonal[64];

// The cells in one direction, up to the first of `stops`.
Word ray(int cell, int east, int north, Word stops, bool without_last = false) {
  Word cells = 0;
  for (unsigned x = cell % 8 + east, y = cell / 8 + north; x < 8 && y < 8 && (cells & stops) == 0;
       x += east, y += north) {
    if (!without_last || (x + east < 8 && y + north < 8)) cells |= Word{1} << (y * 8 + x);
  }
  return cells;
}

// Slides in the direction (1, north) and its three quarter turns. Takes its table from `room`.
Slider make_slider(int cell, int north, Word*& room) {
  const auto rays = [=](Word stops, bool without_last) {
    return ray(cell, 1, north, stops, without_last) | ray(cell, -north, 1, stops, without_last) |
           ray(cell, -1, -north, stops, without_last) | ray(cell, north, -1, stops, without_last);
  };
  const Slider slider{rays(0, true), room};
  for (Word i = 0; i < Word{1} << count(slider.blockers); ++i) {
    *room++ = rays(_pdep_u64(i, slider.blockers), false);
  }
  return slider;
}

void fill_tables() {
  Word* room = slider_targets;
  for (int cell = 0; cell < 64; ++cell) {
    for (int east = -2; east <= 2; ++east) {
      for (int north = -2; north <= 2; ++north) {
        const int squared = east * east + north * north;
        if (squared == 5) knight_targets[cell] |= ray(cell, east, north, everywhere);
        if (squared == 1 || squared == 2) king_targets[cell] |= ray(cell, east, north, everywhere);
      }
    }
    diagonal[cell] = make_slider(cell, 1, room);
    orthogonal[cell] = make_slider(cell, 0, room);
  }
}

ALWAYS_INLINE inline Word slide(const Slider& slider, Word occupied) {
  return slider.targets[_pext_u64(occupied, slider.blockers)];
}

// One row forward for this side, and -1, 0 or 1 columns to the east.
template <bool black, int east>
ALWAYS_INLINE inline Word ahead(Word cells) {
  cells &= east < 0 ? ~west_edge : east > 0 ? ~east_edge : everywhere;
  return shift<(black ? -8 : 8) + east>(cells);
}

template <bool black, bool last>
Word perft(const Position& position, int depth);

// Counts the sequences from one position. At the last move it counts sets of targets without playing them.
template <bool black, bool last>
class Counter {
 public:
  ALWAYS_INLINE Counter(const Position& position, int depth) : position_(position), depth_(depth) {
    if (threats_ != 0) return;
    suspects_ = king_;
    for (Word rest = mine_ & read_; rest != 0; rest &= rest - 1) {
      suspects_ |= attackers(king_, occupied_ ^ lowest(rest), enemy_) != 0 ? lowest(rest) : 0;
    }
  }

  ALWAYS_INLINE Word count_all() {
    officers(knight, [](int cell) { return knight_targets[cell]; });
    officers(bishop, [this](int cell) { return slide(diagonal[cell], occupied_); });
    officers(rook, [this](int cell) { return slide(orthogonal[cell], occupied_); });
    officers(queen, [this](int cell) { return queen_targets(cell); });
    officers(king, [](int cell) { return king_targets[cell]; });
    pawns();
    castling();
    return total_;
  }

 private:
  [[nodiscard]] ALWAYS_INLINE Word queen_targets(int cell) const {
    return slide(diagonal[cell], occupied_) | slide(orthogonal[cell], occupied_);
  }

  [[nodiscard]] ALWAYS_INLINE Word attackers(Word at, Word occupied, Word enemy) const {
    const int cell = lowest_bit(at);
    const Word* const kinds = position_.kinds;
    return enemy & ((slide(diagonal[cell], occupied) & (kinds[bishop] | kinds[queen])) |
                    (slide(orthogonal[cell], occupied) & (kinds[rook] | kinds[queen])) |
                    (knight_targets[cell] & kinds[knight]) | (king_targets[cell] & kinds[king]) |
                    ((ahead<black, -1>(at) | ahead<black, 1>(at)) & kinds[pawn]));
  }

  [[nodiscard]] ALWAYS_INLINE bool is_safe(Word from, Word to, Word victim) const {
    return attackers(from == king_ ? to : king_, (occupied_ & ~from & ~victim) | to, enemy_ & ~victim) == 0;
  }

  ALWAYS_INLINE void play(int kind, int becomes, Word from, Word to, Word victim, Word skipped = 0,
                          Word rook_cells = 0) {
    if constexpr (last) {
      ++total_;
    } else {
      Position next = position_;
      for (Word& pieces : next.kinds) pieces &= ~victim;
      next.kinds[kind] ^= from;
      next.kinds[becomes] ^= to;
      next.kinds[rook] ^= rook_cells;
      next.sides[black] ^= from ^ to ^ rook_cells;
      next.sides[!black] &= ~victim;
      next.unmoved &= ~(from | to);
      next.skipped = skipped;
      total_ += depth_ == 2 ? perft<!black, true>(next, 1) : perft<!black, false>(next, depth_ - 1);
    }
  }

  // A set of targets, those of them that need the test, and the way back from a target to its source.
  template <typename Source>
  ALWAYS_INLINE void family(int kind, int becomes, Word targets, Word doubtful, Source source,
                            bool double_step = false) {
    if (threats_ != 0 && kind != king) targets &= read_;
    for (Word rest = targets & doubtful; rest != 0; rest &= rest - 1) {
      const Word to = lowest(rest);
      targets ^= is_safe(source(to), to, to) ? 0 : to;
    }
    if constexpr (last) {
      total_ += count(targets);
    } else {
      for (; targets != 0; targets &= targets - 1) {
        const Word to = lowest(targets);
        play(kind, becomes, source(to), to, to, double_step ? ahead<!black, 0>(to) : 0);
      }
    }
  }

  template <typename Reach>
  ALWAYS_INLINE void officers(int kind, Reach reach) {
    for (Word rest = mine_ & position_.kinds[kind]; rest != 0; rest &= rest - 1) {
      const Word from = lowest(rest);
      family(kind, kind, reach(lowest_bit(rest)) & ~mine_, (from & suspects_) != 0 ? everywhere : 0,
             [from](Word) { return from; });
    }
  }

  template <int east>
  ALWAYS_INLINE void pawn_steps(Word targets) {
    constexpr Word far_row = black ? 0xff : Word{0xff} << 56;
    const Word doubtful = ahead<black, east>(suspects_);
    const auto source = [](Word to) { return ahead<!black, -east>(to); };
    family(pawn, pawn, targets & ~far_row, doubtful, source);
    if ((targets & far_row) == 0) return;
    for (int kind = knight; kind <= queen; ++kind) family(pawn, kind, targets & far_row, doubtful, source);
  }

  ALWAYS_INLINE void pawns() {
    constexpr Word third_row = Word{0xff} << (black ? 40 : 16);
    constexpr int two_rows = black ? -16 : 16;
    const Word pawns = mine_ & position_.kinds[pawn];
    const Word single = ahead<black, 0>(pawns) & ~occupied_;
    pawn_steps<0>(single);
    pawn_steps<-1>(ahead<black, -1>(pawns) & enemy_);
    pawn_steps<1>(ahead<black, 1>(pawns) & enemy_);
    family(pawn, pawn, ahead<black, 0>(single & third_row) & ~occupied_, shift<two_rows>(suspects_),
           shift<-two_rows, Word>, true);

    const Word to = position_.skipped;
    const Word victim = ahead<!black, 0>(to);
    for (Word rest = pawns & (ahead<!black, -1>(to) | ahead<!black, 1>(to)); rest != 0; rest &= rest - 1) {
      if (is_safe(lowest(rest), to, victim)) play(pawn, pawn, lowest(rest), to, victim);
    }
  }

  ALWAYS_INLINE void castle(Word corner, Word between, Word crossed, Word to) {
    if ((position_.unmoved & corner) != 0 && (occupied_ & between) == 0 && is_safe(king_, crossed, 0) &&
        is_safe(king_, to, 0)) {
      play(king, king, king_, to, 0, 0, corner | crossed);
    }
  }

  ALWAYS_INLINE void castling() {
    if ((king_ & position_.unmoved) == 0 || threats_ != 0) return;
    castle(king_ << 3, king_ * 0b110, king_ << 1, king_ << 2);
    castle(king_ >> 4, (king_ >> 3) * 0b111, king_ >> 1, king_ >> 2);
  }

  const Position& position_;
  const int depth_;
  const Word mine_ = position_.sides[black];
  const Word enemy_ = position_.sides[!black];
  const Word occupied_ = mine_ | enemy_;
  const Word king_ = mine_ & position_.kinds[king];
  const Word threats_ = attackers(king_, occupied_, enemy_);
  const Word read_ = queen_targets(lowest_bit(king_)) | threats_;
  Word suspects_ = mine_;  // the pieces whose moves need the test
  Word total_ = 0;
};

template <bool black, bool last>
Word perft(const Position& position, int depth) {
  return Counter<black, last>(position, depth).count_all();
}

// The FEN must be well formed.
Word perft_from_fen(const char* fen, int depth) {
  const char* const letters = "pnbrqk";
  Position position{};
  for (int cell = 56; *fen != ' '; ++fen) {
    if (*fen == '/') {
      cell -= 16;
    } else if (std::isdigit(*fen) != 0) {
      cell += *fen - '0';
    } else {
      position.sides[std::islower(*fen) != 0] |= Word{1} << cell;
      position.kinds[std::strchr(letters, std::tolower(*fen)) - letters] |= Word{1} << cell++;
    }
  }
  const bool black = fen[1] == 'b';
  for (fen += 3; *fen != ' '; ++fen) {
    const Word king_and_rook = *fen == '-' ? 0 : std::tolower(*fen) == 'k' ? 0x90 : 0x11;
    position.unmoved |= king_and_rook << (std::islower(*fen) != 0 ? 56 : 0);
  }
  if (fen[1] != '-') position.skipped = Word{1} << ((fen[2] - '1') * 8 + fen[1] - 'a');
  return black ? perft<true, false>(position, depth) : perft<false, false>(position, depth);
}

}  // namespace
}  // namespace baseline

int main(int argc, char** argv) {
  if (argc != 3 || std::atoi(argv[1]) < 2) {
    std::fputs("usage: chess_perft DEPTH FEN, with a depth of 2 or more\n", stderr);
    return 2;
  }
  baseline::fill_tables();
  std::printf("%lu\n", baseline::perft_from_fen(argv[2], std::atoi(argv[1])));
}
