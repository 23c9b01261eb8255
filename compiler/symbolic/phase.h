// One owner of the turn in one stage. Code is specialised for each such phase.
#pragma once

#include "symbolic/replay.h"

namespace gamec::symbolic {

struct Phase {
  Phase(Context& context, Position given, int owner, int stage);

  Context& context;
  const int owner;
  const int stage;
  Position position;

  // Runs a rule on a text. `ok` is then whether the move is legal, given that its cells are on offer.
  [[nodiscard]] Trace replay(int rule, const Text& text) const;

  // Of several rules that allow one text, the earliest is played.
  [[nodiscard]] std::vector<int> rivals_of(int rule) const;
  [[nodiscard]] Value is_first_to_allow(int rule, const Text& text) const;
};

// The results of `each` for whichever phase the position is in.
Values by_phase(Context& context, const Position& position, const std::function<Values(Phase&)>& each);

// Runs a rule on a text in any stage.
Trace replay_move(Context& context, const Position& position, int rule, int owner, const Text& text,
                  bool trusted);

}  // namespace gamec::symbolic
