// One strength against another.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "analysis/series.h"
#include "analysis/share.h"

namespace gamec::analysis {

// For the challenger.
struct Results {
  std::uint64_t wins = 0;  // shared ones too
  std::uint64_t draws = 0;
  std::uint64_t losses = 0;
  std::uint64_t unfinished = 0;
  std::int64_t payoffs = 0;  // added up

  [[nodiscard]] std::uint64_t games() const { return wins + draws + losses + unfinished; }
  [[nodiscard]] double mean_payoff() const {
    return games() == 0 ? 0 : static_cast<double>(payoffs) / static_cast<double>(games());
  }
  [[nodiscard]] Share win_rate() const { return share_of(static_cast<double>(wins), games()); }
  // A draw or an unfinished game is half a win. Treating the sum as a count of wins errs on the wide side.
  [[nodiscard]] Share score() const {
    return share_of(static_cast<double>(wins) + (static_cast<double>(draws + unfinished) / 2), games());
  }
};

struct Contest {
  std::string challenger;  // the names of the strengths
  std::string defender;
  std::uint64_t seed = 0;
  Results total;
  std::vector<Results> by_seat;
  bool interrupted = false;
};

// The challenger takes each seat in turn, and the defender all the others.
Contest hold_contest(const game::Match& start, const search::Strength& challenger,
                     const search::Strength& defender, const Series& series);

}  // namespace gamec::analysis
