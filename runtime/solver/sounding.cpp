#include "solver/sounding.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <set>

#include "search/move_gist.h"
#include "search/random.h"

namespace gamec::solver {

namespace {

// On squares the column counts for most: with fewer ties, the order is more nearly the same in every
// position.
std::vector<int> distances_from_the_middle(const abi::Board& board) {
  const auto [west, east] = std::ranges::minmax(board.cells, {}, &abi::Cell::column);
  const auto [south, north] = std::ranges::minmax(board.cells, {}, &abi::Cell::row);
  const int slant = board.look == abi::Look::triangles || board.look == abi::Look::hexagons ? 1 : 0;
  std::vector<int> distances(board.cells.back().bit + 1);
  for (const abi::Cell& cell : board.cells) {
    const int across = (2 * cell.column) - west.column - east.column;
    const int up = (2 * cell.row) - south.row - north.row;
    distances[cell.bit] = (64 * (std::abs(across) + (slant * std::abs(across - up)))) +
                          ((slant > 0 ? 64 : 16) * std::abs(up)) + (across < 0 ? 1 : 0);
  }
  return distances;
}

}  // namespace

Sounding take_sounding(const game::Cursor& start) try {
  constexpr int games = 40;
  constexpr std::uint32_t longest_game = 250;
  constexpr double most_listed = 200'000;
  const int words = start.description().schema.position_words;
  Sounding sounding{.seems_finite = start.history().data() == nullptr};
  game::Cursor cursor = start;
  game::MoveList moves;
  search::Random random(0);
  double replies = 0;
  double gaps = 0;
  for (int game = 0; game < games && replies < most_listed && sounding.seems_finite; ++game) {
    cursor.return_to(start.state());
    std::set<game::State> seen;
    for (std::uint32_t ply = 1; sounding.seems_finite && !cursor.list(moves).over(); ++ply) {
      const game::State state = cursor.state();
      sounding.longest = std::max(sounding.longest, ply);
      sounding.seems_finite = ply < longest_game && seen.emplace(state.begin(), state.begin() + words).second;
      const auto replies_to_one = [&] {
        cursor.return_to(state);
        cursor.play(moves[random.below(moves.size())]);
        return static_cast<double>(cursor.status().moves);
      };
      const double one = replies_to_one();
      const double other = replies_to_one();
      replies += one;
      if (one > 0 && other > 0) gaps += std::abs(one - other);
    }
  }
  sounding.replies_vary = sounding.seems_finite && gaps > 0.07 * replies;
  return sounding;
} catch (const game::Fault&) {
  return {};  // the search will report it, if it matters
}

std::vector<int> ranks_of_cells(const game::Cursor& start) try {
  constexpr std::uint64_t effort = 2'000'000;
  constexpr std::size_t longest_game = 1000;
  constexpr double clearly = 3;  // standard deviations
  const abi::Description& description = start.description();
  if (description.move_words != GAMEC_MOVE_CELLS + 1) return {};
  std::vector<int> ranks = distances_from_the_middle(description.board);
  const auto rank_of = [&](game::MoveView move) {
    return move[GAMEC_MOVE_CELLS] == 0 ? 0 : ranks[move[GAMEC_MOVE_CELLS] - 1];
  };
  game::Cursor cursor = start;
  game::MoveList moves;
  search::Random random(0);
  double sum = 0;
  double squares = 0;
  for (std::uint64_t spent = 0; spent < effort; cursor.return_to(start.state())) {
    // How much further out each player went than another random move would have.
    std::array<double, GAMEC_MAX_PLAYERS> outwards{};
    game::Status status;
    for (std::size_t ply = 0; ply < longest_game && !(status = cursor.list(moves)).over(); ++ply) {
      const game::MoveView move = moves[random.below(moves.size())];
      outwards[cursor.decider()] += rank_of(move) - rank_of(moves[random.below(moves.size())]);
      cursor.play(move);
      spent += 8 + moves.size();
    }
    double gain = 0;
    for (int player = 0; player < std::ssize(description.players); ++player)
      gain += outwards[player] * game::payoff(status.outcome(), player);
    sum += gain;
    squares += gain * gain;
  }
  if (sum * sum <= clearly * clearly * squares) return {};
  for (int& rank : ranks) rank = sum > 0 ? -rank : rank;
  return ranks;
} catch (const game::Fault&) {
  return {};
}

}  // namespace gamec::solver
