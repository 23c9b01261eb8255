// The moves on offer to one owner in one stage. Code is specialised for each such phase.
#pragma once

#include "lower/search.h"

namespace gamec::lower {

class Phase {
 public:
  Phase(Rules& rules, Position position, int owner, int stage);

  Rules& rules;
  const int owner;
  const int stage;
  Position position;

  // The rules on offer, in order: those that come first, or the `otherwise` ones.
  [[nodiscard]] std::vector<int> offered(bool otherwise) const;

  // Sends a rule's moves to the sink if the condition holds, leaving out texts that an earlier rule allows.
  void search(int rule, Value condition, Sink& sink);

  // Runs a rule on a text. `ok` is then whether the move is legal, given that its cells came from a search.
  Run replay(int rule, const Text& text, bool trusted = true);

  // The legal members of a family.
  Value legal(int rule, const Family& family);

  // Calls a function of the position, a text and some more values; `body` makes it the first time.
  using Body = std::function<Values(Phase& inside, const Text& text, const Values& more)>;
  Values call(Value& function, const Text& text, const Values& more, const Body& body);

  Value is_first_to_allow(int rule, const Text& text);

 private:
  std::map<int, Value> tests_;
};

// The results of `each` for whichever phase the position is in.
Values by_phase(Rules& rules, const Position& position, const std::function<Values(Phase&)>& each);

// Runs a rule on a text in any stage.
Run replay_move(Rules& rules, const Position& position, int rule, int owner, const Text& text, bool trusted);

// The values of `then` if the condition holds, and else of `otherwise`; the text and locals are left behind.
Run either_run(ir::Graph& graph, Value condition, Run then, Run otherwise);

}  // namespace gamec::lower
