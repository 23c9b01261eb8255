// Asks, depth first, whether a player can force a win within some moves. The answer does not depend on the
// way to a position, so cycles do no harm. Where the rules read their history, that is part of the position.
#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <vector>

#include "search/bounds_table.h"
#include "search/packing.h"
#include "search/walker.h"

namespace gamec::search {

// Thrown through the search when it must stop. What it had proved stays in the table.
struct Paused {};

class Prover {
 public:
  // With `wins`, the win takes at most `moves`. Otherwise it takes more than `moves`, which may be `forever`.
  struct Answer {
    bool wins = false;
    std::uint32_t moves = 0;
  };

  // `may_go_on` is asked now and then.
  Prover(const abi::Description& description, std::function<bool()> may_go_on);

  void allow(std::size_t bytes) { table_.allow(bytes); }

  Answer ask(Walker walker, int player, std::uint32_t within);

  [[nodiscard]] std::uint64_t moves_tried() const { return moves_tried_; }

 private:
  struct Frame {
    game::State state;
    std::vector<std::uint32_t> key;
    MoveList moves;
    std::vector<std::pair<std::int64_t, std::uint32_t>> order;  // a rank, lowest first, and a move
  };

  Answer search(Walker& walker, std::uint32_t within, std::size_t depth);
  Answer try_moves(Walker& walker, std::uint32_t within, std::size_t depth, std::uint16_t& best_move);
  void order_moves(Frame& frame, std::uint32_t within);
  void play(Walker& walker, const Frame& frame, std::size_t move);
  [[nodiscard]] Answer at_end(Winners winners) const;
  std::int64_t& successes_of(game::MoveView move);

  void write_key(const Walker& walker, std::vector<std::uint32_t>& key) const;

  Packing packing_;
  std::function<bool()> may_go_on_;
  BoundsTable table_;
  std::deque<Frame> frames_;
  std::vector<std::int64_t> successes_;  // how often moves of each text have settled a position
  std::uint64_t moves_tried_ = 0;
  int player_ = 0;
};

}  // namespace gamec::search
