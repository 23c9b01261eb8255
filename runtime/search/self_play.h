// Learns to judge positions by temporal differences, in games of a shallow search against itself.
#pragma once

#include <cstdint>
#include <vector>

#include "search/alpha_beta.h"

namespace gamec::search {

class SelfPlay {
 public:
  // It changes the evaluation's weights as it learns.
  SelfPlay(const game::Cursor& start, Evaluation& evaluation, Random random);

  // Makes one move, and learns from the game if that is its last.
  void step(Budget& budget);
  // Hands over all that it has learnt.
  void publish();

  [[nodiscard]] std::uint64_t games() const { return games_; }

 private:
  struct Sample {
    game::State state;
    Outlook outlook;
    Rewards leads{};
    Rewards estimates{};
    bool is_quiet = true;     // else its value is not the evaluation's to explain
    bool is_followed = true;  // by the best move, so that what came later tells about it
  };

  void move(Budget& budget, std::size_t moves);
  void learn_from_game(Rewards returns, Budget& budget);
  void learn(const Sample& sample, int view, double reward, Budget& budget);

  const game::Cursor& start_;
  Evaluation& evaluation_;
  const Features& features_;
  const Traits& traits_;
  Random random_;
  AlphaBeta search_;
  game::MoveList moves_;
  std::vector<Sample> game_;
  std::vector<Features::Belief> beliefs_;
  std::vector<float> factors_;  // of each weight, in one sample
  std::vector<int> active_;
  std::vector<std::pair<int, float>> terms_;
  std::uint64_t games_ = 0;
  std::uint64_t unpublished_ = 0;  // effort
};

}  // namespace gamec::search
