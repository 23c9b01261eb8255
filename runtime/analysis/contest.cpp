#include "analysis/contest.h"

#include <algorithm>

namespace gamec::analysis {
namespace {

void count(Results& results, const game::Match& match, int seat) {
  results.payoffs += match.payoffs()[seat];
  if (!match.over()) {
    ++results.unfinished;
  } else if (const int payoff = game::payoff(match.verdict()->outcome, seat); payoff == 0) {
    ++results.draws;
  } else {
    ++(payoff > 0 ? results.wins : results.losses);
  }
}

}  // namespace

Contest hold_contest(const game::Match& start, const search::Strength& challenger,
                     const search::Strength& defender, const Series& series) {
  Contest contest{.challenger = challenger.name,
                  .defender = defender.name,
                  .seed = series.seed,
                  .by_seat = std::vector<Results>(start.description().players.size())};
  const auto seat_in = [seats = contest.by_seat.size()](std::uint64_t game) {
    return static_cast<int>(game % seats);
  };
  const auto seating = [&](std::uint64_t game, int player) {
    return player == seat_in(game) ? challenger : defender;
  };
  play_series(start, series, 0, seating, [&](const PlayedGame& played) {
    const int seat = seat_in(played.number);
    count(contest.total, played.match, seat);
    count(contest.by_seat[seat], played.match, seat);
  });
  contest.interrupted = *series.interrupt;
  return contest;
}

}  // namespace gamec::analysis
