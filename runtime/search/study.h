// What the computer has learnt about one game, from its rules and from playing against itself.
#pragma once

#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <string_view>

#include "search/evaluation.h"
#include "search/policy.h"

namespace gamec::search {

enum class Method : std::uint8_t {
  alpha_beta,   // with the evaluation
  guided_tree,  // with RAVE and the policy
  plain_tree    // with random playouts
};

// Its parts point to each other, so it stays where it is made. The game must outlive it.
struct Study {
  // With only what a few random games show, in at most so long.
  explicit Study(const game::Cursor& start, double seconds = std::numeric_limits<double>::infinity());
  Study(const Study&) = delete;
  Study& operator=(const Study&) = delete;

  [[nodiscard]] const Traits& traits() const { return features.traits; }

  [[nodiscard]] std::string text() const;
  // False, with nothing changed, unless the text is whole and was written for the same features.
  bool read(std::string_view text);

  Features features;
  Evaluation evaluation;
  std::optional<Policy> policy;  // in a game of placing
  Method method = Method::alpha_beta;
  std::uint64_t effort = 0;
  std::uint64_t games = 0;
  std::uint64_t playoff_games = 0;
  std::uint64_t playoff_halves = 0;  // half points that the tree search scored against alpha-beta
};

}  // namespace gamec::search
