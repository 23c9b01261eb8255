#include "search/self_play.h"

#include <algorithm>

#include "game/chance.h"

namespace gamec::search {
namespace {

constexpr double discount = 0.998;  // so that a win is worth hurrying to
constexpr std::size_t random_opening = 4;
constexpr std::uint64_t moves_to_a_random_one = 20;
constexpr std::size_t longest_game = 300;
constexpr std::size_t longest_game_of_chance = 4000;

}  // namespace

SelfPlay::SelfPlay(const game::Cursor& start, Evaluation& evaluation, Random random)
    : start_(start),
      evaluation_(evaluation),
      features_(evaluation.features()),
      traits_(features_.traits),
      random_(random),
      search_(start, evaluation, 0),
      beliefs_(features_.priors),
      factors_(beliefs_.size()) {}

void SelfPlay::step(Budget& budget) {
  const std::uint64_t before = budget.spent();
  game::Cursor& cursor = search_.cursor();
  bool goes_on = false;
  try {
    const game::Status status = cursor.list(moves_);
    if (status.over()) {
      learn_from_game(traits_.rewards(cursor, status.verdict), budget);
    } else if (game_.size() >= (traits_.has_chance ? longest_game_of_chance : longest_game)) {
      learn_from_game(game_.back().estimates, budget);
    } else {
      move(budget, status.moves);
      goes_on = true;
    }
  } catch (const game::Fault&) {  // NOLINT(bugprone-empty-catch): it is for a real search to report
  }
  budget.spend(effort_of_a_position);
  unpublished_ += budget.spent() - before;
  if (goes_on) return;
  ++games_;
  game_.clear();
  cursor.return_to(start_.state());
  // Writing the tables must stay a small part of the work.
  if (unpublished_ < 8 * features_.ties.size()) return;
  publish();
  budget.spend(features_.ties.size() / 2);
}

void SelfPlay::publish() {
  std::vector<float> weights(beliefs_.size());
  std::ranges::transform(beliefs_, weights.begin(), &Features::Belief::mean);
  evaluation_.set_weights(std::move(weights));
  search_.judge().evaluator().reset();
  unpublished_ = 0;
}

void SelfPlay::move(Budget& budget, std::size_t moves) {
  game::Cursor& cursor = search_.cursor();
  const abi::Schema& schema = cursor.description().schema;
  Sample& sample = game_.emplace_back(Sample{.state = cursor.state()});
  const int mover = traits_.side_of[sample.state[schema.turn]];
  for (int side = 0; side < traits_.sides; ++side) {
    if (traits_.is_zero_sum && side != mover) continue;
    sample.estimates[side] = reward_of_value(traits_, search_.judge().value(cursor, moves, side));
    sample.outlook = search_.judge().outlook();
    sample.leads[side] = sample.outlook.lead;
  }
  if (traits_.is_zero_sum) sample.estimates[1 - mover] = 1 - sample.estimates[mover];
  if (cursor.decider() == abi::chance) {
    cursor.play(moves_[game::Odds(moves_).sample(random_.next())]);
    return;
  }

  // A slice of study must not end a search, or the result would depend on the slices.
  constexpr std::uint64_t most_for_a_move = 200'000;
  Budget own(most_for_a_move);
  const int side = traits_.side_of[cursor.decider()];
  const AlphaBeta::Result result = search_.search({.depth = 1, .noise = logit / 16}, own, random_);
  budget.spend(own.spent());
  if (result.depth > 0) sample.estimates[side] = reward_of_value(traits_, result.lines[0].value);
  if (traits_.is_zero_sum) sample.estimates[1 - side] = 1 - sample.estimates[side];

  cursor.play(result.lines[0].move);
  sample.is_quiet =
      traits_.captures == Traits::Captures::ignored ||
      traits_.enemies(schema, cursor.state(), side) >= traits_.enemies(schema, sample.state, side);
  // Dice bring variety enough.
  if (traits_.has_chance || (game_.size() > random_opening && random_.below(moves_to_a_random_one) != 0))
    return;
  sample.is_followed = false;
  cursor.return_to(sample.state);
  cursor.play(result.lines[random_.below(result.lines.size())].move);
}

// TD(lambda): the target is a blend of the next estimates, and at last of the result.
void SelfPlay::learn_from_game(Rewards returns, Budget& budget) {
  constexpr double lambda = 0.8;
  const double even = traits_.even_reward();
  for (auto sample = game_.rbegin(); sample != game_.rend(); ++sample) {
    const double later = sample->is_followed ? lambda : 0;
    const int mover = traits_.side_of[sample->state[start_.description().schema.turn]];
    for (int side = 0; side < traits_.sides; ++side) {
      returns[side] = (later * returns[side]) + ((1 - later) * sample->estimates[side]);
      if (!traits_.has_stakes) returns[side] = even + (discount * (returns[side] - even));
      sample->outlook.lead = static_cast<float>(sample->leads[side]);
      if (sample->is_quiet && (side == mover || !traits_.is_zero_sum))
        learn(*sample, side, returns[side], budget);
    }
  }
}

// A Kalman filter that keeps only each weight's own variance. A weight moves in proportion to how unsure it
// still is, so a piece's worth and a rare pattern need no rates of their own.
void SelfPlay::learn(const Sample& sample, int view, double reward, Budget& budget) {
  constexpr float drift = 1e-5F;  // back to the prior's variance, since better play changes what is true
  active_.clear();
  const auto add = [&](int weight, float factor) {
    if (factors_[weight] == 0) active_.push_back(weight);
    factors_[weight] += factor;
  };
  Evaluator& evaluator = search_.judge().evaluator();
  evaluator.board_value(sample.state, view);
  for (std::size_t index = 0; index < features_.tuples.size(); ++index) {
    const int place = evaluator.place_in(index);
    if (place == 0) continue;
    for (const int layer : features_.tuples[index].layers) {
      const int tie = features_.ties[layer + place + view];
      add(std::abs(tie) - 1, tie < 0 ? -1.0F : 1.0F);
    }
  }
  features_.for_each_scalar(sample.state, view, sample.outlook, add);
  budget.spend(effort_of_a_position + (features_.tuples.size() / 4) + active_.size());

  // A weight whose factors cancelled on the way is listed again, so each is taken out as it is read.
  terms_.clear();
  float value = 0;
  float variance = 0;
  for (const int weight : active_) {
    const float factor = std::exchange(factors_[weight], 0);
    if (factor == 0) continue;
    terms_.emplace_back(weight, factor);
    value += beliefs_[weight].mean * factor;
    variance += beliefs_[weight].variance * factor * factor;
  }
  const auto expected = static_cast<float>(reward_of_value(traits_, value * logit));
  const float slope = traits_.has_stakes ? 0.25F : std::max(expected * (1 - expected), 0.02F);
  const float gain = 1 / (1 + (slope * variance));
  const float error = static_cast<float>(reward) - expected;
  for (const auto& [weight, factor] : terms_) {
    Features::Belief& belief = beliefs_[weight];
    const float share = belief.variance * factor;
    belief.mean += share * gain * error;
    belief.variance += (drift * features_.priors[weight].variance) - (share * share * slope * gain);
  }
}

}  // namespace gamec::search
