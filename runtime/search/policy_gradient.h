// Learns a policy from its own playouts: the moves of the side that did better become likelier.
#pragma once

#include <cstdint>
#include <vector>

#include "search/budget.h"
#include "search/guide.h"

namespace gamec::search {

class PolicyGradient {
 public:
  // It changes the policy's weights as it learns.
  PolicyGradient(const game::Cursor& start, Policy& policy, Random random);

  // Plays one game.
  void step(Budget& budget);
  // Hands over all that it has learnt.
  void publish();

  [[nodiscard]] std::uint64_t games() const { return games_; }

 private:
  void learn(const Guide::Lesson& lesson, float advantage);

  const game::Cursor& start_;
  game::Cursor cursor_;
  Policy& policy_;
  Guide guide_;
  Random random_;
  std::vector<float> weights_;
  std::vector<float> squares_;  // of each weight's gradients so far
  std::vector<Guide::Played> played_;
  std::vector<Guide::Lesson> lessons_;
  double usual_reward_ = 0.5;
  std::uint64_t games_ = 0;
  std::uint64_t unpublished_ = 0;  // effort
};

}  // namespace gamec::search
