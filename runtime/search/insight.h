// What a study found, for people to read.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "search/studies.h"

namespace gamec::search {

struct Insight {
  struct Piece {
    std::string name;
    double moves = 0;             // that one has, on average, in random play
    std::optional<double> value;  // in logits; none if the game is not judged so, or cannot go on without it
  };

  std::string search;  // "alpha-beta", "guided tree" or "plain tree"
  std::uint64_t positions = 0;
  std::uint64_t games = 0;
  std::uint64_t playoff_games = 0;
  double playoff_score = 0;  // of the tree search
  std::size_t symmetries = 0;
  std::size_t weights = 0;
  bool follows_captures = false;
  bool counts_moves = false;
  std::vector<Piece> pieces;
};

Insight insight_of(const game::Cursor& start, const Study& study);

}  // namespace gamec::search
