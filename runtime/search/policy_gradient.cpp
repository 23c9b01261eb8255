#include "search/policy_gradient.h"

#include <algorithm>
#include <cmath>

namespace gamec::search {

PolicyGradient::PolicyGradient(const game::Cursor& start, Policy& policy, Random random)
    : start_(start),
      cursor_(start),
      policy_(policy),
      guide_(policy),
      random_(random),
      weights_(policy.weights()),
      squares_(weights_.size(), 4) {}

void PolicyGradient::step(Budget& budget) {
  cursor_.return_to(start_.state());
  played_.clear();
  lessons_.clear();
  ++games_;
  Guide::Playout playout{.reward = usual_reward_, .effort = effort_of_a_position};
  try {
    playout = guide_.play_out(cursor_, Gist::no_cell, random_, played_, &lessons_);
  } catch (const game::Fault&) {  // NOLINT(bugprone-empty-catch): it is for a real search to report
  }
  const auto advantage = static_cast<float>(playout.reward - usual_reward_);
  usual_reward_ += advantage / 100;
  // One move does little to the result. Where pieces are counted, those that are taken soon after say more.
  constexpr float fading = 0.85F;
  const float worth_of_a_piece = policy_.traits().lead_scale != 0 ? 0.15F : 0;
  float soon = 0;
  for (auto lesson = lessons_.rbegin(); lesson != lessons_.rend(); ++lesson) {
    const auto taken = static_cast<float>(lesson->taken);
    soon = (fading * soon) + (worth_of_a_piece * std::copysign(std::sqrt(std::abs(taken)), taken));
    learn(*lesson, lesson->side == 0 ? advantage + soon : -advantage - soon);
  }
  const std::uint64_t effort = playout.effort + (10 * lessons_.size());
  budget.spend(effort);
  if (unpublished_ += effort; unpublished_ > 8 * weights_.size()) publish();
}

// REINFORCE, with the second draw standing for the mean of all moves, and AdaGrad's steps. A reward for
// entropy keeps the playouts varied: a logit settles where it is the move's advantage over the temperature.
void PolicyGradient::learn(const Guide::Lesson& lesson, float advantage) {
  constexpr float temperature = 0.006F;
  const auto logit_of = [&](const Policy::Terms& terms) {
    float sum = 0;
    for (const int weight : terms) sum += weight == abi::absent ? 0 : weights_[weight];
    return sum;
  };
  const float gradient = advantage - (temperature * (logit_of(lesson.chosen) - logit_of(lesson.other)));
  const auto nudge = [&](int weight, float by, float rate) {
    if (weight == abi::absent) return;
    squares_[weight] += by * by;
    weights_[weight] += rate * by / std::sqrt(squares_[weight]);
  };
  for (std::size_t term = 0; term < lesson.chosen.size(); ++term) {
    if (lesson.chosen[term] == lesson.other[term]) continue;
    const float rate =
        term == Policy::whole_pattern ? 0.12F : 0.2F;  // most patterns are seen too seldom to trust
    nudge(lesson.chosen[term], gradient, rate);
    nudge(lesson.other[term], -gradient, rate);
  }
}

void PolicyGradient::publish() {
  policy_.set_weights(weights_);
  unpublished_ = 0;
}

}  // namespace gamec::search
