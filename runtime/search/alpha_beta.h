// Looks ahead to a depth, and judges the positions there. One side plays against all the others together,
// and chance's moves are averaged by their odds.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "search/budget.h"
#include "search/judge.h"
#include "search/move_gist.h"
#include "search/random.h"

namespace gamec::search {

// The value of a win at once. Each move before it takes one off.
inline constexpr int won = 1 << 29;
inline bool is_decided(int value) { return std::abs(value) > won / 2; }

class AlphaBeta {
 public:
  static constexpr int deepest = 100;

  struct Request {
    int depth = deepest;
    int noise = 0;                                   // each first move gets a random bonus of up to so much
    bool values_every_move = false;                  // else only the best has its true value
    const std::vector<game::State>* past = nullptr;  // to come back to one of these is taken for a draw
  };

  struct Line {
    game::Move move;
    int value = 0;  // for the side that moves
    int bonus = 0;
  };

  struct Result {
    std::vector<Line> lines;  // the best first
    int depth = 0;            // that was finished
    bool is_exact = false;    // no position had to be judged
    std::uint64_t positions = 0;
  };

  // The evaluation must outlive it. With too few bytes for a table it does without.
  AlphaBeta(game::Cursor cursor, const Evaluation& evaluation, std::size_t bytes);

  // The position to search, which is as it was afterwards unless the rules go wrong.
  game::Cursor& cursor() { return cursor_; }
  Judge& judge() { return judge_; }

  // A player must be to move.
  Result search(const Request& request, Budget& budget, Random& random);

 private:
  enum class Bound : std::uint8_t { none, lower, upper, exact };

  struct Entry {
    std::uint32_t check = 0;
    std::uint32_t move = 0;
    std::int32_t value = 0;
    std::uint8_t depth = 0;
    Bound bound = Bound::none;
  };

  struct Candidate {
    std::int32_t rank = 0;  // the highest is tried first
    std::uint32_t index = 0;
    std::uint32_t hash = 0;
    std::int32_t gain = 0;  // of a capture, and never 0 then
  };

  // Values and windows here are for whoever decides.
  struct Frame {
    game::State state;
    game::MoveList moves{64};
    std::vector<Candidate> order;
    std::array<std::uint32_t, 2> killers{};
    std::uint64_t key = 0;
    int side = 0;
    int sign = 1;  // 1 if that is the searching side, and else -1
    int estimate = 0;
    bool is_in_check = false;
    int landing = Gist::no_cell;  // of the move being tried
    bool is_passing = false;
  };

  struct Window {
    int alpha = 0;
    int beta = 0;

    [[nodiscard]] Window reversed() const { return {-beta, -alpha}; }
    [[nodiscard]] bool is_open() const { return beta - alpha > 1; }
  };

  bool search_first_moves(const Request& request, int depth, std::vector<Line>& lines);
  int visit(Window window, int depth, int ply);
  int after(const Frame& frame, game::MoveView move, Window window, int depth, int ply);
  int average(int depth, int ply);
  int decide(Window window, int depth, int ply);
  int try_moves(Window window, int depth, int ply, std::uint32_t& best_move);
  int try_captures(Window window, int depth, int ply);
  std::optional<int> cut_short(Window window, int depth, int ply);
  std::optional<int> glance(Window window, int depth, int ply);

  void order_moves(Frame& frame, int depth, std::uint32_t remembered);
  void mark_targets(const Frame& frame);
  int gain_of(const Frame& frame, game::MoveView move);
  int gain_by_trying(const Frame& frame, game::MoveView move);
  void reward_cut(Frame& frame, std::size_t tried, int depth);
  std::int32_t& history_of(const Frame& frame, std::uint32_t hash);

  int estimate(const Frame& frame, std::size_t moves);
  int at_end(std::int64_t verdict, int ply) const;
  int guess(int value);
  [[nodiscard]] int decider() const;
  [[nodiscard]] std::uint64_t key_of(const game::State& state) const;
  [[nodiscard]] bool repeats(std::uint64_t key, int ply) const;
  Entry* entry_for(std::uint64_t key);
  std::optional<int> recall(std::uint64_t key, Window window, int depth, int ply, std::uint32_t& move);
  void remember(std::uint64_t key, Entry entry, bool is_exact, int ply);

  game::Cursor cursor_;
  const abi::Schema& schema_;
  const Evaluation& evaluation_;
  const Traits& traits_;
  Judge judge_;
  std::vector<int> deciders_;               // for each stage and owner of the turn
  std::vector<std::uint64_t> key_factors_;  // for each word of a position
  std::vector<Entry> table_;
  std::vector<std::int32_t> history_;
  std::vector<Frame> frames_;
  std::vector<std::uint64_t> past_;  // sorted keys
  game::State scratch_;
  std::vector<std::uint64_t> targets_;  // the enemy's cells, while moves are being ordered

  Budget* budget_ = nullptr;
  Random* random_ = nullptr;
  int side_ = 0;
  int draw_ = 0;
  int root_depth_ = 0;
  bool is_stopped_ = false;
  std::uint64_t guesses_ = 0;
  std::uint64_t positions_ = 0;
};

}  // namespace gamec::search
