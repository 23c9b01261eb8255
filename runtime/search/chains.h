// The chains of a board: pieces of one colour that are joined, each with the empty cells that it touches.
#pragma once

#include <cstdint>
#include <span>
#include <utility>
#include <vector>

namespace gamec::search {

// A playout spends much of its time here, and cannot predict what stands on a neighbour. So every cell has
// equally many, and the loops over them do not branch: what is off the board or empty is in a spare chain.
class Chains {
 public:
  static constexpr std::uint8_t empty = 0;

  // What a piece on an empty cell would do. Each runs from 0 to 2.
  struct Effect {
    int closes = 0;   // the pieces of other colours whose last empty neighbour it fills
    int extends = 0;  // likewise of its own
    int room = 2;     // the empty neighbours that its chain then has
    int joins = 0;    // pieces of its own, if there is less room than 2
  };

  // The neighbours of each bit.
  explicit Chains(const std::vector<std::vector<int>>& joined);

  [[nodiscard]] std::uint8_t colour(int bit) const { return colours_[bit]; }

  // A change is all its removals, then `mend`, then all its additions.
  void remove(int bit);
  void mend();
  void add(int bit, std::uint8_t colour);

  [[nodiscard]] Effect effect_of(int bit, std::uint8_t colour) const;

  // The cells that are the last empty neighbour of some chain.
  const std::vector<int>& last_neighbours();

 private:
  // An empty cell counts once for each piece that it touches. The sums tell whether they are all one cell.
  struct Room {
    std::int64_t count = 0;
    std::int64_t sum = 0;
    std::int64_t squares = 0;

    void change(std::int64_t bit, std::int64_t by) { add({1, bit, bit * bit}, by); }
    void add(const Room& other, std::int64_t times) {
      *this = {count + (times * other.count), sum + (times * other.sum), squares + (times * other.squares)};
    }
    [[nodiscard]] bool is_one_cell() const { return count > 0 && count * squares == sum * sum; }
  };

  struct Chain {
    Room room;
    int size = 0;
    std::uint8_t at_stake = 0;  // its size, up to 2, if it has one empty neighbour; else 0
    bool is_watched = false;
  };

  [[nodiscard]] std::span<const int> beside(int bit) const { return {&joined_[bit * ways_], ways_}; }
  void join(int one, int other);
  void watch(int root);

  std::size_t ways_ = 1;
  int spare_;
  std::vector<int> joined_;
  std::vector<std::uint8_t> colours_;
  std::vector<int> roots_;
  std::vector<int> next_;                     // round each chain
  std::vector<Chain> chains_;                 // by root
  std::vector<std::pair<int, int>> removed_;  // each with its root
  std::vector<int> watched_;                  // roots that may have one empty neighbour
  std::vector<int> last_neighbours_;
};

}  // namespace gamec::search
