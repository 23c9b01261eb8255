// Asks whether a goal can be forced within some moves, on one thread or on several that share a table.
#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <optional>

#include "solver/descent.h"

namespace gamec::solver {

class Prover {
 public:
  struct Settings {
    Packing::Settings packing;
    Ordering ordering;
    std::size_t bytes = 0;
    int threads = 1;
  };

  // `may_go_on` is asked now and then, on the caller's thread. If it says no, Paused is thrown.
  Prover(const game::Cursor& start, const Settings& settings, std::function<bool()> may_go_on);

  // Of the bytes that it was made with.
  void allow(std::size_t bytes) { commons_.table.allow(bytes); }

  [[nodiscard]] std::size_t bytes() const { return commons_.table.bytes(); }

  void order_by(std::vector<int> ranks) { commons_.ordering.ranks = std::move(ranks); }

  Answer ask(const game::Cursor& cursor, Goal goal, std::uint32_t within);

  // The fewest moves that it takes, if that is at most `within`.
  std::optional<std::uint32_t> quickest(const game::Cursor& cursor, Goal goal, std::uint32_t within);

  [[nodiscard]] std::uint64_t moves_tried() const { return moves_tried_; }
  [[nodiscard]] std::uint64_t horizons() const { return horizons_; }

 private:
  void count(Descent& descent);

  Commons commons_;
  std::deque<Descent> descents_;
  std::function<bool()> may_go_on_;
  std::atomic<std::uint64_t> moves_tried_ = 0;
  std::atomic<std::uint64_t> entries_ = 0;
  std::atomic<std::uint64_t> horizons_ = 0;
};

}  // namespace gamec::solver
