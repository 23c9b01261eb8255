// Searching a game in which one win may be worth more than another.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "game/cursor.h"
#include "search/random.h"

namespace gamec::search {

bool has_stakes(const abi::Description& description);

struct PaidGame {
  std::array<std::int64_t, GAMEC_MAX_PLAYERS> payoffs{};  // zeros if it was cut off
  std::uint64_t effort = 0;
};

// A random game, move by move, since an engine's own playouts tell only who won. It moves the cursor.
PaidGame play_for_stakes(game::Cursor& cursor, game::MoveList& moves, Random& random, std::uint64_t longest);

// Turns payoffs into rewards, mostly from 0 to 1. It is linear, so the best mean reward is the best mean
// payoff.
class PayScale {
 public:
  // By the greatest payoff of a few random games from these positions.
  PayScale(const std::vector<game::Cursor>& worlds, Random random);
  explicit PayScale(double span) : span_(span) {}

  [[nodiscard]] double reward(std::int64_t payoff) const {
    return 0.5 + (static_cast<double>(payoff) / span_);
  }
  [[nodiscard]] double payoff(double reward) const { return (reward - 0.5) * span_; }

 private:
  double span_ = 2;
};

}  // namespace gamec::search
