// One thread's search, depth first, of whether a goal can be forced within some moves. The answer does not
// depend on the way to a position, so cycles do no harm. Where the rules read their history, that is part of
// the position.
#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "game/cursor.h"
#include "solver/bounds_table.h"
#include "solver/goal.h"

namespace gamec::solver {

// Thrown through the search when it must stop. What it had proved stays in the table.
struct Paused {};

// With `wins`, the win takes at most `moves`. Otherwise it takes more than `moves`, which may be `forever`.
struct Answer {
  bool wins = false;
  std::uint32_t moves = 0;
};

struct Ordering {
  // How much is proved beyond the question depends on the order of the moves. This makes it the same with
  // every engine.
  bool is_fixed = false;
  bool by_replies = false;  // first the moves that leave the fewest
  // For each cell, if there are any: of the moves that end there. They take the place of what the search
  // learns as it goes. An order that stays the same leads to the same positions again, and in a search to the
  // ends that counts for more.
  std::vector<int> ranks;
};

// What the threads have in common.
struct Commons {
  static constexpr int spare_bits = BoundsTable::spare_bits + 9;  // and those of a goal

  Commons(const abi::Description& description, Packing::Settings settings, std::size_t bytes, Ordering order);

  Packing packing;
  std::size_t key_words;
  BoundsTable table;
  Ordering ordering;
  std::vector<std::atomic<std::uint64_t>> in_hand;  // hashes of positions that some thread is searching
};

class Descent {
 public:
  struct Counts {
    std::uint64_t moves = 0;
    std::uint64_t entries = 0;
    std::uint64_t horizons = 0;  // lines that were cut off before their end
  };

  Descent(Commons& commons, game::Cursor cursor);

  // `may_go_on` is asked now and then.
  Answer ask(const game::Cursor& cursor, Goal goal, std::uint32_t within, bool has_company,
             std::function<bool()> may_go_on);

  // Since the last time.
  Counts take_counts();

 private:
  struct Child {
    std::int64_t rank = 0;  // the lowest is tried first
    std::uint32_t index = 0;
    std::uint32_t text = 0;  // a hash
    std::uint64_t hash = 0;  // of its key, if that has been worked out
    bool is_put_off = false;
    bool was_work = false;
  };

  struct Frame {
    game::State state;
    Images images;
    game::MoveList moves{16};
    std::vector<Child> children;
    std::vector<std::uint64_t> states;  // of the children
    std::vector<std::uint64_t> keys;    // likewise
    std::vector<std::uint64_t> key;
    std::uint64_t hash = 0;
    std::uint32_t finisher = 0;  // the text of the last move that ended a game as wanted, at this depth
    bool is_attacking = false;
    std::uint32_t bound = 0;        // from the moves that have failed so far
    std::uint64_t recent_cost = 0;  // a fading sum of the moves tried below the positions at this depth
  };

  Answer search(std::uint32_t within, std::size_t depth);
  std::optional<Answer> look_for_ends(std::size_t depth);
  void find_key(std::size_t depth);
  std::optional<Answer> look_up_children(Frame& frame, std::uint32_t within);
  Answer try_children(std::uint32_t within, std::size_t depth, Bounds& bounds);
  void order_children(Frame& frame, std::uint32_t within, std::uint32_t best_move);
  void learn_from_cut(const Frame& frame, std::size_t cut);
  static bool settles(Frame& frame, Answer answer);

  void pause_if_told() const;
  [[nodiscard]] bool attacks() const;
  void play(const Frame& frame, std::size_t move);
  void write_key(const std::uint64_t* images, std::uint64_t* key) const;
  [[nodiscard]] Answer at_end(game::Outcome outcome) const;
  std::int64_t& successes_of(const Frame& frame, std::uint32_t text);

  Commons& commons_;
  game::Cursor cursor_;
  std::function<bool()> may_go_on_;
  std::vector<std::unique_ptr<Frame>> frames_;
  Images scratch_;
  std::vector<std::int64_t> successes_;  // how often moves of each text have settled a position
  Goal goal_ = 0;
  bool has_company_ = false;
  Counts counts_;
  Counts told_;
};

}  // namespace gamec::solver
