// A perft in shares, for threads and for a count below each move.
#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <vector>

#include "game/perft.h"

namespace gamec::analysis {

// A long count always is, so that an interrupt has something to report. A shorter one is if the caller
// `wants_shares`, for threads or to show progress.
bool is_worth_dividing(const game::PerftNode& root, int depth, bool wants_shares);

class DividedPerft {
 public:
  struct Count {
    game::Move move;
    std::uint64_t count = 0;
    bool is_finished = false;
  };

  // The depth is at least 1.
  DividedPerft(game::PerftNode root, int depth);

  // `report` gets the part that is done, from 0 to 1, on any thread. Setting `interrupt` ends the run
  // at once, with counts that fall short.
  void run(int threads, const std::function<void(double done)>& report,
           const std::atomic<bool>* interrupt = nullptr);

  // What has been counted so far. Another thread may ask during the run.
  [[nodiscard]] std::vector<Count> counts() const;
  [[nodiscard]] std::uint64_t total() const;

 private:
  // A share of the work: the moves that lead to it.
  struct Branch {
    std::size_t first = 0;  // the index of the first of them
    std::vector<game::Move> moves;
  };

  [[nodiscard]] game::PerftNode follow(const Branch& branch) const;
  [[nodiscard]] std::vector<Branch> split_tree() const;

  game::PerftNode root_;
  int depth_;
  std::vector<game::Move> moves_;
  std::vector<Branch> branches_;
  std::vector<std::atomic<std::uint64_t>> counts_;  // for each move
  std::vector<std::atomic<std::size_t>> branches_left_;
};

}  // namespace gamec::analysis
