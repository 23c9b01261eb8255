// Plays by a policy, on one thread.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "search/chains.h"
#include "search/move_gist.h"
#include "search/policy.h"
#include "search/random.h"

namespace gamec::search {

class Guide {
 public:
  static constexpr int key_bits = 13;

  struct Played {
    std::uint16_t key = 0;
    std::uint8_t side = 0;
  };

  // A move that was chosen, and another that might as well have been.
  struct Lesson {
    Policy::Terms chosen;
    Policy::Terms other;
    int side = 0;
    int taken = 0;  // pieces of the second side, less those of the first
  };

  struct Playout {
    double reward = 0;  // of the first side
    std::uint64_t effort = 0;
  };

  explicit Guide(const Policy& policy);

  [[nodiscard]] int side_of(int player) const { return policy_.traits_.side_of[player]; }

  // The same for moves of the same text. It is 0 for one without a cell, whose worth depends on its moment.
  static std::uint16_t key_of(const Gist& gist) {
    return gist.cells == 0 ? 0 : std::max<std::uint32_t>(1, gist.hash >> (32 - key_bits));
  }

  // The running sums of the moves' odds. `last` is the cell of the move before.
  const std::vector<float>& weigh(const game::Cursor& cursor, const game::MoveList& moves, int last);

  // Plays the game out, adding its moves to `played`. With lessons, it is for learning.
  Playout play_out(game::Cursor& cursor, int last, Random& random, std::vector<Played>& played,
                   std::vector<Lesson>* lessons = nullptr);

  // From some random games. Nothing unless they make most lists needless.
  std::optional<Policy::Habits> find_habits(const game::Cursor& start);

 private:
  static constexpr std::size_t lanes = 8;

  void look_at(const game::Cursor& cursor, int last);
  void notice_learning();
  void flip(int cell, int digit, Policy::BySide vacancy);
  void mark_near(std::uint16_t is_near);
  void refresh(int bit);
  [[nodiscard]] Chains::Effect effect_at(int bit) const { return chains_.effect_of(bit, 1 + side_); }
  [[nodiscard]] float pattern_odds(int bit, int side, int is_near) const;
  [[nodiscard]] float odds_at(int bit, Chains::Effect effect) const;
  [[nodiscard]] Policy::Terms terms_of(game::MoveView move) const;
  [[nodiscard]] double reward_at(const game::Cursor& cursor, std::int64_t verdict) const;

  // These give an empty move once the game is over.
  game::MoveView draw(const game::Cursor& cursor, Random& random);
  game::MoveView draw_by_habit(const game::Cursor& cursor, Random& random);
  game::MoveView draw_from_list(const game::Cursor& cursor, Random& random);
  [[nodiscard]] int draw_cell(Random& random, float odds_of_none) const;
  void list(const game::Cursor& cursor);
  void override_odds(int bit, float odds);
  void restore_odds();
  void sum_up(const game::MoveList& moves);

  const Policy& policy_;
  Chains chains_;
  std::vector<std::uint64_t> shown_;  // the owners' sets
  std::vector<Policy::Pattern> patterns_;
  std::vector<std::uint16_t> is_near_;
  std::vector<Policy::BySide> vacancies_;  // the odds of each place, or 0 while it is occupied
  // For each side and bit, as if it were far from the last move and from tight chains.
  std::array<std::vector<float>, 2> odds_;
  std::size_t rows_;  // of those
  std::vector<int> overridden_;
  std::vector<std::pair<int, int>> added_;  // cells, with their digits
  std::vector<float> sums_;
  game::MoveList moves_;
  game::Move placing_;
  std::array<float, 2> nearness_{1, 1};  // times the odds of a move apart from the last, and beside it
  bool passes_last_ = false;
  bool is_listed_ = false;
  std::int64_t verdict_ = 0;
  int taken_ = 0;  // since the position before, as in a Lesson
  int side_ = 0;
  int last_ = Gist::no_cell;
  std::uint64_t effort_ = 0;
};

}  // namespace gamec::search
