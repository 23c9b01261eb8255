// Where random games say nothing about the first moves, a position is judged by how many moves each side has.
#pragma once

#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>

#include "abi/engine.h"

namespace gamec::search {

// Watches the first random games of a search. They show nothing if most drag on to a draw, or if all are long
// and the player who is to move wins none.
class Trial {
 public:
  void add(std::uint64_t moves, bool is_draw, bool is_win) {
    if (shows_nothing() || ++games_ > hopeless_games || moves < long_game) return;
    if (is_draw && games_ <= first_games) ++early_draws_;
    if (!is_win) ++failures_;
  }

  [[nodiscard]] bool shows_nothing() const { return early_draws_ == drawish || failures_ == hopeless_games; }

 private:
  static constexpr std::uint64_t long_game = 40;
  static constexpr std::uint64_t first_games = 16;
  static constexpr std::uint64_t drawish = 10;
  static constexpr std::uint64_t hopeless_games = 48;

  std::uint64_t games_ = 0;
  std::uint64_t early_draws_ = 0;
  std::uint64_t failures_ = 0;
};

class Mobility {
 public:
  struct Turn {
    int player = 0;
    std::size_t moves = 0;
  };

  // From -1 to 1: how much better placed the first player is than the second.
  double advantage(Turn one, Turn other) {
    constexpr double telling = 0.3;  // a third more moves than usual counts as half a win
    const double gap = above_usual(one) - above_usual(other);
    return gap / (telling + std::abs(gap));
  }

 private:
  // The two sides of a hunt never have equally many moves, so each is measured against its own mean.
  double above_usual(Turn turn) {
    const double size = std::log(static_cast<double>(turn.moves) + 1);
    double& mean = means_[turn.player];
    mean += (size - mean) / ++samples_[turn.player];
    return size - mean;
  }

  std::array<double, GAMEC_MAX_PLAYERS> means_{};
  std::array<double, GAMEC_MAX_PLAYERS> samples_{};
};

}  // namespace gamec::search
