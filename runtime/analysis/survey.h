// What happens in a game when every seat plays at one strength.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "analysis/series.h"
#include "analysis/share.h"
#include "solver/solver.h"

namespace gamec::analysis {

struct Survey {
  struct Choices {
    std::uint64_t decisions = 0;  // by players, not by chance
    std::uint64_t moves = 0;      // legal at those decisions
    std::uint64_t most = 0;

    [[nodiscard]] double mean() const;
  };
  struct Uses {
    std::uint64_t times = 0;
    std::uint64_t games = 0;
  };

  std::string strength;
  std::uint64_t games = 0;
  std::vector<std::uint64_t> wins;  // for each player, shared ones too
  std::uint64_t losses = 0;         // games that everyone lost
  std::uint64_t draws = 0;          // by the game's own rules
  std::uint64_t limit_draws = 0;    // by move_limit
  std::uint64_t unfinished = 0;
  std::vector<std::int64_t> payoffs;  // for each player, added up

  std::map<std::uint64_t, std::uint64_t> lengths;  // the games of each length
  Choices choices;
  std::vector<Choices> choices_by_move;
  std::vector<std::uint64_t> ends;        // for each of Description::ends
  std::vector<Uses> rules;                // for each of Description::moves
  std::map<int, std::uint64_t> arrivals;  // by bit: the moves whose last cell it was

  [[nodiscard]] Share share(std::uint64_t count) const { return share_of(static_cast<double>(count), games); }
  [[nodiscard]] double per_game(std::uint64_t count) const;
  [[nodiscard]] double mean_payoff(std::size_t player) const;  // an unfinished game pays 0
  [[nodiscard]] double mean_length() const;
  // The length that this fraction of the games do not pass.
  [[nodiscard]] std::uint64_t length_at(double fraction) const;
};

// If the series has no number of games, the first few tell how many fit a few seconds' work.
Survey take_survey(const game::Match& start, const search::Strength& strength, Series series);

// A game with one choice of its options.
struct Variant {
  std::string label;  // "size=9", or empty when nothing is compared
  const abi::Description* description = nullptr;
  std::vector<Survey>
      surveys;  // at the same strengths in every variant, but an interrupt may leave the last short
  std::optional<solver::Solution> solution;  // of a short try, unless the game has secrets
};

}  // namespace gamec::analysis
