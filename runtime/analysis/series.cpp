#include "analysis/series.h"

#include <mutex>

#include "game/error.h"
#include "search/opponent.h"
#include "search/random.h"

namespace gamec::analysis {
namespace {

constexpr std::uint64_t effort_of_a_move = 20;  // of keeping a Match, beside listing the moves

struct Interrupted {};

PlayedGame play_game(const game::Match& start, const Series& series, std::uint64_t number,
                     const Seating& seating) {
  PlayedGame played{number, start};
  game::Match& match = played.match;
  search::Random random(series.seed, number);
  const search::Strength dice{.playouts = 0};
  while (!match.over() && match.past().size() < series.max_moves) {
    const search::Strength strength =
        match.decider() == abi::chance ? dice : seating(number, match.decider());
    const search::Choice choice =
        search::choose_move(match, strength, random.next(),
                            {.threads = 1, .interrupt = series.interrupt, .studies = series.studies});
    // A search that was cut short is not of the strength asked for.
    if (*series.interrupt) throw Interrupted();
    played.choices.push_back(match.moves().size());
    played.effort += choice.effort + match.moves().size() + effort_of_a_move;
    match.play(choice.move);
  }
  return played;
}

}  // namespace

void play_series(const game::Match& start, const Series& series, std::uint64_t first, const Seating& seating,
                 const std::function<void(const PlayedGame&)>& collect) {
  if (start.over())
    throw game::Error(tr("the game is over before its first move, so there is nothing to play"));
  const int players = static_cast<int>(start.description().players.size());
  for (int seat = 0; series.studies != nullptr && seat < players * players; ++seat) {
    if (!series.studies->prepare(seating(seat / players, seat % players), series.interrupt)) return;
  }
  std::mutex mutex;
  std::uint64_t done = first;
  const auto play = [&](std::size_t index) {
    const PlayedGame played = play_game(start, series, first + index, seating);
    const std::scoped_lock lock(mutex);
    collect(played);
    if (series.report) series.report(static_cast<double>(++done) / static_cast<double>(series.games));
  };
  try {
    search::in_parallel(series.games - first, series.threads, play);
  } catch (const Interrupted&) {
    return;
  }
}

}  // namespace gamec::analysis
