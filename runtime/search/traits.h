// What a few random games show about a game. All of it is a guess, and only steers the search.
#pragma once

#include <array>
#include <cstdint>
#include <limits>
#include <vector>

#include "game/cursor.h"
#include "search/lattice.h"

namespace gamec::search {

// For each side. Without stakes a reward runs from 0 for a loss to 1 for a win; with them it is linear in the
// payoff.
using Rewards = std::array<double, GAMEC_MAX_PLAYERS>;

struct Traits {
  // How to tell a move that takes a piece, where those are few enough to be followed to the end.
  enum class Captures : std::uint8_t { ignored, by_landing, by_trying };

  struct Spread {
    double mean = 0;
    double deviation = 1;
  };

  std::vector<int> side_of;  // for each player
  int sides = 0;
  bool is_zero_sum = false;  // two sides, of which one gains what the other loses
  bool has_chance = false;
  bool has_stakes = false;
  double pay_span = 2;  // the difference in payoff between the rewards 0 and 1

  double branching = 0;
  double length = 0;
  bool places = false;   // most moves add a piece
  bool removes = false;  // pieces leave the board
  bool is_race = false;  // pieces only move, and random games get nowhere
  bool mobility_matters = false;
  Captures captures = Captures::ignored;
  std::vector<double> reach;         // for each kind: the mean number of moves that one piece has
  std::vector<double> attacks;       // of those, the ones that land on an enemy
  std::vector<bool> is_royal;        // for each kind: it can be attacked, but play never goes on without it
  std::vector<int> clocks;           // words of the state that mostly just count the moves
  std::vector<Spread> words;         // for each word of a position
  double lead_scale = 0;             // turns a lead in score into about 1, or -1 if the lowest wins; or is 0
  std::vector<Isometry> symmetries;  // that the rules nearly always respect, the identity first

  // Pieces are placed, taken and at last counted, so what one is worth shows only at the end.
  [[nodiscard]] bool is_territorial() const { return places && removes && lead_scale != 0 && branching > 20; }

  // At an end.
  [[nodiscard]] Rewards rewards(const game::Cursor& cursor, std::int64_t verdict) const;
  [[nodiscard]] double even_reward() const { return has_stakes || sides <= 2 ? 0.5 : 1.0 / sides; }
  [[nodiscard]] double payoff(double reward) const { return (reward - 0.5) * pay_span; }

  // A side's score less the best of the others'. 0 where the rules cannot tell.
  [[nodiscard]] double lead(const game::Cursor& cursor, int side) const;
  // The pieces of the other sides.
  [[nodiscard]] int enemies(const abi::Schema& schema, const game::State& state, int side) const;
  [[nodiscard]] bool is_enemy(const abi::Schema& schema, const game::State& state, int side, int bit) const;
};

// The seconds cut it short only where the rules are very slow.
Traits find_traits(const game::Cursor& start, double seconds = std::numeric_limits<double>::infinity());

// Of the piece on a cell.
int kind_at(const abi::Schema& schema, const game::State& state, int bit);

// The same position, as if the turn had been passed to the next player.
void pass_turn(const abi::Description& description, game::State& state);

}  // namespace gamec::search
