// Solves connect four by a plain win, draw or loss alpha-beta with a table: connect_four_solver COLUMNS ROWS.
#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <string>

namespace {

using Set = std::uint64_t;

constexpr std::size_t entries = 16'777'259;
Set keys[entries];
signed char lows[entries];
signed char highs[entries];

// Each column has a spare bit on top.
template <int columns, int rows>
struct Solver {
  static bool has_four(Set discs) {
    for (const int step : {1, rows, rows + 1, rows + 2}) {
      const Set pairs = discs & discs >> step;
      if ((pairs & pairs >> (2 * step)) != 0) return true;
    }
    return false;
  }

  static Set drop(Set all, int column) {
    const int bottom = column * (rows + 1);
    return (all + (Set{1} << bottom)) & (((Set{1} << rows) - 1) << bottom);
  }

  static int value(Set mine, Set all, int played, int alpha, int beta) {
    if (played == columns * rows) return 0;
    Set forced = 0;
    for (int column = 0; column < columns; ++column) {
      const Set disc = drop(all, column);
      if (disc != 0 && has_four(mine | disc)) return 1;
      if (disc != 0 && has_four((mine ^ all) | disc)) forced |= disc;
    }
    if ((forced & (forced - 1)) != 0) return -1;

    const Set key = mine + all + 1;
    const std::size_t slot = key % entries;
    int low = keys[slot] == key ? lows[slot] : -1;
    int high = keys[slot] == key ? highs[slot] : 1;
    if (low >= beta || low == high) return low;
    if (high <= alpha) return high;
    int best = -1;
    for (int turn = 0; turn < columns && best < beta; ++turn) {
      const Set disc = drop(all, (columns / 2) + ((1 - (2 * (turn % 2))) * (turn + 1) / 2));
      if (disc == 0 || (forced != 0 && disc != forced)) continue;
      best = std::max(best, -value(mine ^ all, all | disc, played + 1, -beta, -std::max(alpha, best)));
    }
    if (best > alpha) low = best;
    if (best < beta) high = best;
    keys[slot] = key;
    lows[slot] = static_cast<signed char>(low);
    highs[slot] = static_cast<signed char>(high);
    return best;
  }
};

}  // namespace

int main(int count, char** words) {
  const std::string size = count == 3 ? std::string(words[1]) + "x" + words[2] : "";
  if (size != "6x5" && size != "7x5") return 2;
  const int value = size == "6x5" ? Solver<6, 5>::value(0, 0, 0, -1, 1) : Solver<7, 5>::value(0, 0, 0, -1, 1);
  std::puts(value == 0 ? "draw" : "win");
}
