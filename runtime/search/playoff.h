// A short match between alpha-beta and a tree search at equal effort, to see which suits a game.
#pragma once

#include <cstdint>

#include "search/alpha_beta.h"
#include "search/study.h"

namespace gamec::search {

class Playoff {
 public:
  // It keeps the score in the study. The whole match should take about this effort.
  Playoff(const game::Cursor& start, Study& study, std::uint64_t effort, Random random);

  // Makes one move.
  void step(Budget& budget);

  [[nodiscard]] bool is_settled() const;
  [[nodiscard]] Method winner() const;

 private:
  game::Move choose(Budget& budget, std::size_t moves);
  [[nodiscard]] int tree_side() const;
  void score(double reward);

  const game::Cursor& start_;
  Study& study_;
  Random random_;
  AlphaBeta search_;
  std::uint64_t effort_for_a_move_;
  int last_cell_ = Gist::no_cell;
  game::MoveList moves_;
  std::vector<game::State> past_;
};

}  // namespace gamec::search
