// Go on plain sets with flood fills, one game at a time: no suicide, positional superko, area scoring with a
// komi of 7.5. A pass is as likely as any other legal move. Usage: go SECONDS 9|19
#include "go_boards.h"
#include "playouts.h"

namespace baseline {
namespace {

constexpr int most_points = 448;
constexpr int whole_komi = 7;

// The Zobrist hashes of the boards so far. A scan compares their low halves, a vector at a time.
class History {
 public:
  void clear() { size_ = 0; }

  void add(Word hash) {
    if (size_ == capacity) std::abort();
    halves_[size_] = static_cast<std::uint32_t>(hash);
    hashes_[size_++] = hash;
  }

  [[nodiscard]] bool contains(Word hash) const {
    for (int start = 0; start < size_; start += 2 * width) {
      for (unsigned found = matches(start, hash); found != 0; found &= found - 1) {
        const int entry = start + lowest_bit(found);
        if (entry < size_ && hashes_[entry] == hash) return true;
      }
    }
    return false;
  }

 private:
  static constexpr int capacity = 8192;

  [[nodiscard]] unsigned matches(int start, Word hash) const {
#if BASELINE_AVX512
    return _mm512_cmpeq_epi32_mask(_mm512_load_si512(halves_ + start), _mm512_set1_epi32(hash));
#else
    const __m256i halves = _mm256_load_si256(reinterpret_cast<const __m256i*>(halves_ + start));
    return _mm256_movemask_ps(__m256(_mm256_cmpeq_epi32(halves, _mm256_set1_epi32(hash))));
#endif
  }

  alignas(64) std::uint32_t halves_[capacity] = {};
  Word hashes_[capacity] = {};
  int size_ = 0;
};

History history;

template <typename Board>
struct Tables {
  using Set = typename Board::Set;
  Set board{};
  Set single[most_points] = {};
  Set neighbours[most_points] = {};
  Word keys[2][most_points] = {};

  Tables() {
    for (int i = 0; i < Board::side * Board::side; ++i) {
      const int point = Board::point(i % Board::side, i / Board::side);
      reinterpret_cast<unsigned char*>(single + point)[point / 8] = 1 << point % 8;
      board = board | single[point];
    }
    Random random;
    for (int point = 0; point < most_points; ++point) {
      neighbours[point] = Board::around(single[point]) & board;
      keys[0][point] = random.next();
      keys[1][point] = random.next();
    }
  }
};

template <typename Board>
class Game {
 public:
  static int playout(Random& random, Word& moves) {
    Game game;
    std::uint8_t held[most_points] = {};
    history.clear();
    history.add(0);
    for (int passes = 0; passes < 2; ++moves) {
      passes = game.place_or_pass(random, held) ? 0 : passes + 1;
      game.pass_turn();
    }
    if (game.colour_ == 1) game.pass_turn();
    const int lead = area(game.mine_, game.enemy_) - area(game.enemy_, game.mine_);
    return lead > whole_komi ? first_wins : second_wins;
  }

 private:
  using Set = typename Board::Set;
  static inline const Tables<Board> tables;

  // Grows the group through its kin, and stops as soon as it meets the goal.
  ALWAYS_INLINE static bool reaches(Set& group, Set kin, Set goal) {
    while (!Board::any(group & goal)) {
      const Set more = Board::around(group) & kin & ~group;
      if (!Board::any(more)) return false;
      group = group | more;
    }
    return true;
  }

  static int area(Set stones, Set other) {
    const Set empty = tables.board & ~(stones | other);
    Set touching_other = Board::around(other) & empty;
    reaches(touching_other, empty, Set{});
    return Board::size(stones | (empty & ~touching_other));
  }

  // `breathing` is the points beside an empty one, once the stone is down.
  [[nodiscard]] ALWAYS_INLINE Set captives(int point, Set breathing) const {
    Set dead{};
    for (Set suspects = tables.neighbours[point] & enemy_ & ~breathing; Board::any(suspects);) {
      Set group = tables.single[Board::first(suspects)];
      if (!reaches(group, enemy_, breathing)) dead = dead | group;
      suspects = suspects & ~group;
    }
    return dead;
  }

  // Returns false, and changes nothing, if the stone is illegal. `held` has a bit for each colour that a
  // point has ever held: any other stone makes a new board, and needs no scan of the history.
  ALWAYS_INLINE bool place(int point, Set empty, std::uint8_t* held) {
    const Set stone = tables.single[point];
    const Set breathing = Board::around(empty ^ stone);
    const Set dead = captives(point, breathing);
    if (Set group = stone; !Board::any(dead) && !reaches(group, mine_, breathing)) return false;

    Word hash = hash_ ^ tables.keys[colour_][point];
    for (Set rest = dead; Board::any(rest);) {
      const int captive = Board::first(rest);
      hash ^= tables.keys[colour_ ^ 1][captive];
      rest = rest ^ tables.single[captive];
    }
    if ((held[point] >> colour_ & 1) != 0 && history.contains(hash)) return false;

    history.add(hash);
    hash_ = hash;
    held[point] |= 1 << colour_;
    mine_ = mine_ | stone;
    enemy_ = enemy_ ^ dead;
    return true;
  }

  // Draws, tests, strikes out and draws again. Returns false for a pass.
  ALWAYS_INLINE bool place_or_pass(Random& random, std::uint8_t* held) {
    const Set empty = tables.board & ~(mine_ | enemy_);
    Set untried = empty;
    for (unsigned left = Board::size(untried);; --left) {
      const unsigned index = random.below(left + 1);
      if (index == left) return false;
      const int point = Board::pick(untried, index);
      if (place(point, empty, held)) return true;
      untried = untried ^ tables.single[point];
    }
  }

  ALWAYS_INLINE void pass_turn() {
    const Set mover = mine_;
    mine_ = enemy_;
    enemy_ = mover;
    colour_ ^= 1;
  }

  Set mine_{};
  Set enemy_{};
  Word hash_ = 0;
  int colour_ = 0;
};

}  // namespace
}  // namespace baseline

int main(int argc, char** argv) {
  using namespace baseline;
  const int side = argc > 2 ? std::atoi(argv[2]) : 0;
  if (side == SmallBoard::side) return time_playouts<Game<SmallBoard>::playout, 256>(argc, argv);
  if (side == LargeBoard::side) return time_playouts<Game<LargeBoard>::playout, 64>(argc, argv);
  std::fputs("usage: go SECONDS 9|19\n", stderr);
  return 2;
}
