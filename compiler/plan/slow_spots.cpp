#include "plan/slow_spots.h"

#include "plan/planner.h"
#include "symbolic/terms.h"

namespace gamec::plan {

using namespace symbolic;

Position any_position(Context& context) {
  ir::Graph& graph = context.graph;
  const int scope = graph.new_scope();
  const Value state = graph.parameter(scope, Type::integer);
  return context.positions.load(state, graph.parameter(scope, Type::integer), graph.start_order());
}

void try_end(Context& context, const Position& position, const model::End& end, int player) {
  const ir::Attribution attribution(context.graph, end.rule);
  context.place = context.game.rules[end.rule].span;
  const Environment at{&position, nullptr, nullptr,
                       context.graph.parameter(context.graph.new_scope(), Type::flag)};
  if (!end.conditions.empty()) read(context, end.conditions[player], at);
  if (!end.scores.empty()) read(context, end.scores[player], at);
}

std::vector<Decision> slow_spots(Context& context) {
  const model::Game& game = context.game;
  const Position position = any_position(context);
  std::vector<Decision> found;
  context.slow_spots = &found;
  for (int owner = 0; owner < game.players(); ++owner) {
    for (int rule = 0; rule < std::ssize(game.moves); ++rule) {
      const ir::Attribution attribution(context.graph, game.moves[rule].rule);
      add_slow_steps(
          plan_move({context, position, owner, game.moves[rule].stages[0]}, rule, Purpose::sampling), found);
    }
    const Phase phase(context, position, owner, 0);
    Trace trace = start(context, phase.position, false);
    replay(context, game.before_turn[owner], trace, {&phase.position});
    for (const model::End& end : game.ends) try_end(context, position, end, owner);
  }
  context.slow_spots = nullptr;
  return found;
}

}  // namespace gamec::plan
