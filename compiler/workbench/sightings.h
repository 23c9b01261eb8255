// What the rules have been seen to do.
#pragma once

#include "driver/parts.h"
#include "game/match.h"
#include "interpret/machine.h"

namespace gamec::workbench {

// Two rules allow one text, and do different things.
struct Clash {
  int played = 0;  // indices of Game::moves
  int hidden = 0;
  std::string text;
};

// Tries every way of making every move. Nothing if the observer's patience runs out first.
std::optional<Clash> find_clash(const model::Game& game, const std::uint64_t* state,
                                const std::uint64_t* history, interpret::Observer& observer);

// `occasion` says how to reach the position.
Diagnostic clash_warning(const model::Game& game, const Clash& clash, const std::string& occasion);

// Rules are kept by name, so that what is seen under other options counts too.
class Sightings {
 public:
  // The legal moves, or the end.
  void note_position(const game::Match& match);
  // The rules that change something in this move. Returns the work done.
  std::int64_t note_effects(const model::Game& game, const game::Match& match, const game::Move& move);
  // The rules that refuse a move here. Returns the work done.
  std::int64_t note_refusals(const model::Game& game, const game::Match& match, std::optional<Clash>& clash);
  void note_all(const model::Game& game, const game::Match& match);

  std::set<std::string> legal;
  std::set<std::string> ends;
  std::set<std::string> fired;
};

}  // namespace gamec::workbench
