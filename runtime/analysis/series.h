// A series of whole games between computer players.
#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <vector>

#include "game/interrupt.h"
#include "game/match.h"
#include "search/studies.h"

namespace gamec::analysis {

// Each search has one thread and the games run side by side, so the threads do not change the games.
struct Series {
  std::uint64_t games = 0;
  std::uint64_t seed = 0;
  std::uint64_t max_moves = 5000;  // a longer game is left unfinished
  int threads = 1;
  std::function<void(double done)> report;  // from 0 to 1, on any thread
  search::Studies* studies = nullptr;       // of the game; they are prepared as the strengths need
  const std::atomic<bool>* interrupt = &game::interrupted();
};

struct PlayedGame {
  std::uint64_t number = 0;
  game::Match match;
  std::vector<std::size_t> choices;  // the legal moves before each move
  std::uint64_t effort = 0;
};

using Seating = std::function<search::Strength(std::uint64_t game, int player)>;

// Plays the games from number `first` on. `collect` gets them one at a time, in any order. Once
// the series' interrupt is set, the games in play are dropped and no more begin.
void play_series(const game::Match& start, const Series& series, std::uint64_t first, const Seating& seating,
                 const std::function<void(const PlayedGame&)>& collect);

}  // namespace gamec::analysis
