#include "search/evaluation.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>

namespace gamec::search {
namespace {

constexpr double greatest_value = 1 << 26;

int whole_value(double value) { return static_cast<int>(std::clamp(value, -greatest_value, greatest_value)); }

}  // namespace

double reward_of_value(const Traits& traits, double value) {
  return traits.has_stakes ? 0.5 + (value / (4 * logit))
                           : 1 / (1 + std::exp(std::min(-value / logit, 100.0)));
}

int value_of_reward(const Traits& traits, double reward) {
  constexpr double nearly_sure = 1e-12;
  if (traits.has_stakes) return whole_value(std::round((reward - 0.5) * 4 * logit));
  reward = std::clamp(reward, nearly_sure, 1 - nearly_sure);
  return whole_value(std::round(logit * std::log(reward / (1 - reward))));
}

Evaluation::Evaluation(const abi::Description& description, const Features& features,
                       std::vector<float> weights)
    : description_(description),
      features_(features),
      tables_(features.table_size),
      bits_(64 * description.schema.set_words) {
  std::vector<std::vector<Part>> by_cell(features.channels.size() * bits_);
  for (int index = 0; index < std::ssize(features.tuples); ++index) {
    const Tuple& tuple = features.tuples[index];
    int stride = features.views;
    for (const int bit : tuple.cells) {
      by_cell[(tuple.channel * bits_) + bit].push_back({index, stride});
      stride *= features.channels[tuple.channel].radix();
    }
  }
  for (const std::vector<Part>& parts : by_cell) {
    starts_.push_back(parts_.size());
    parts_.insert(parts_.end(), parts.begin(), parts.end());
  }
  starts_.push_back(parts_.size());
  set_weights(std::move(weights));
}

void Evaluation::set_weights(std::vector<float> weights) {
  constexpr float greatest = std::numeric_limits<std::int16_t>::max();
  weights_ = std::move(weights);
  int done = 0;
  for (const Tuple& tuple : features_.tuples) {
    if (tuple.table < done) continue;
    const int size = tuple.entries * features_.views;
    done = tuple.table + size;
    for (int place = features_.views; place < size; ++place) {
      float sum = 0;
      for (const int layer : tuple.layers) {
        const int tie = features_.ties[layer + place];
        sum += tie < 0 ? -weights_[-tie - 1] : weights_[tie - 1];
      }
      tables_[tuple.table + place] = static_cast<std::int16_t>(std::clamp(sum * logit, -greatest, greatest));
    }
  }
  const std::size_t cells = description_.board.cells.size();
  worths_.assign(description_.pieces.size(), 0);
  for (int kind = 0; kind < std::ssize(worths_); ++kind) {
    // One player may have none of this kind.
    for (int player = 0; player < std::ssize(description_.players); ++player) {
      int sum = 0;
      for (std::size_t cell = 0; cell < cells; ++cell) sum += worth_at(player, kind, cell);
      sum /= static_cast<int>(cells);
      if (std::abs(sum) > std::abs(worths_[kind])) worths_[kind] = sum;
    }
  }
}

int Evaluation::worth_at(int player, int kind, std::size_t cell) const {
  const int digit = 1 + (player * features_.channels[0].pieces()) + kind;
  return tables_[features_.tuples[cell].table + (digit * features_.views) + features_.traits.side_of[player]];
}

Evaluator::Evaluator(const Evaluation& evaluation) : evaluation_(evaluation) { reset(); }

void Evaluator::reset() {
  shown_.assign(evaluation_.description_.schema.state_words, 0);
  digits_.assign(evaluation_.starts_.size(), 0);
  places_.clear();
  for (const Tuple& tuple : evaluation_.features_.tuples) places_.push_back(tuple.table);
  sums_ = {};
}

void Evaluator::change(std::size_t cell, int digit) {
  const int step = digit - std::exchange(digits_[cell], digit);
  if (step == 0) return;
  const std::span parts(evaluation_.parts_.data() + evaluation_.starts_[cell],
                        evaluation_.parts_.data() + evaluation_.starts_[cell + 1]);
  const std::int16_t* const tables = evaluation_.tables_.data();
  const int views = evaluation_.features_.views;
  std::int32_t* const places = places_.data();
  updates_ += parts.size();
  // Two views are the usual case, and their sums stay in registers.
  int first = 0;
  int second = 0;
  for (const auto [tuple, stride] : parts) {
    const std::int16_t* const before = tables + places[tuple];
    const std::int16_t* const after = tables + (places[tuple] += step * stride);
    if (views == 2) {
      first += after[0] - before[0];
      second += after[1] - before[1];
    } else {
      for (int view = 0; view < views; ++view) sums_[view] += after[view] - before[view];
    }
  }
  sums_[0] += first;
  sums_[1] += second;
}

int Evaluator::board_value(const game::State& state, int view) {
  std::size_t first_cell = 0;
  for (const Channel& channel : evaluation_.features_.channels) {
    for (int word = 0; 64 * word < evaluation_.bits_; ++word) {
      std::uint64_t changed = 0;
      for (const int set : channel.sets) changed |= state[set + word] ^ shown_[set + word];
      for (; changed != 0; changed &= changed - 1) {
        const int bit = (64 * word) + std::countr_zero(changed);
        change(first_cell + bit, channel.digit(state, bit));
      }
    }
    first_cell += evaluation_.bits_;
  }
  std::ranges::copy(state, shown_.begin());
  return sums_[view];
}

int Evaluator::other_value(const game::State& state, int view, const Outlook& outlook) const {
  float sum = 0;
  const float* const weights = evaluation_.weights_.data();
  evaluation_.features_.for_each_scalar(state, view, outlook,
                                        [&](int weight, float factor) { sum += weights[weight] * factor; });
  return whole_value(sum * logit);
}

}  // namespace gamec::search
