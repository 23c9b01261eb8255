// Judges positions by a set of weights.
#pragma once

#include <cstdint>
#include <vector>

#include "search/features.h"

namespace gamec::search {

// A value is a whole number, with so many to a logit.
inline constexpr int logit = 1024;

// With stakes the two are linear in each other, and as steep as the logistic curve is at its middle.
double reward_of_value(const Traits& traits, double value);
int value_of_reward(const Traits& traits, double reward);

// The features must outlive it.
class Evaluation {
 public:
  Evaluation(const abi::Description& description, const Features& features, std::vector<float> weights);

  // After this, every Evaluator of it must be reset.
  void set_weights(std::vector<float> weights);

  [[nodiscard]] const Features& features() const { return features_; }
  [[nodiscard]] const std::vector<float>& weights() const { return weights_; }

  // To its owner, of a piece on the board's nth cell, and on average over the cells where it can be judged.
  [[nodiscard]] int worth_at(int player, int kind, std::size_t cell) const;
  [[nodiscard]] int worth(int kind) const { return worths_[kind]; }

 private:
  friend class Evaluator;

  // A cell's part in a tuple.
  struct Part {
    std::int32_t tuple = 0;
    std::int32_t stride = 0;
  };

  const abi::Description& description_;
  const Features& features_;
  std::vector<float> weights_;
  std::vector<std::int16_t> tables_;
  std::vector<int> worths_;
  int bits_;                         // for each channel
  std::vector<std::size_t> starts_;  // in `parts_`, for each channel and bit
  std::vector<Part> parts_;
};

// For one thread. It keeps the last position that it was shown, and looks again only at the cells that
// differ.
class Evaluator {
 public:
  explicit Evaluator(const Evaluation& evaluation);

  void reset();

  // The tuples' part of the value.
  int board_value(const game::State& state, int view);
  // The rest.
  [[nodiscard]] int other_value(const game::State& state, int view, const Outlook& outlook) const;

  // Of a tuple in that last position: its entry, times the number of views.
  [[nodiscard]] int place_in(std::size_t tuple) const {
    return places_[tuple] - evaluation_.features_.tuples[tuple].table;
  }
  [[nodiscard]] std::uint64_t updates() const { return updates_; }

 private:
  void change(std::size_t cell, int digit);

  const Evaluation& evaluation_;
  game::State shown_;
  std::vector<int> digits_;
  std::vector<std::int32_t> places_;  // in the tables, for each tuple
  std::array<int, GAMEC_MAX_PLAYERS> sums_{};
  std::uint64_t updates_ = 0;
};

}  // namespace gamec::search
