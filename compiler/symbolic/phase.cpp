#include "symbolic/phase.h"

namespace gamec::symbolic {

Phase::Phase(Context& context, Position given, int owner, int stage)
    : context(context), owner(owner), stage(stage), position(std::move(given)) {
  position.words[context.schema.turn] = context.graph.number(owner);
  position.words[context.schema.stage] = context.graph.number(stage);
}

Trace replay_move(Context& context, const Position& position, int rule, int owner, const Text& text,
                  bool trusted) {
  ir::Graph& graph = context.graph;
  const model::Move& move = context.game.moves[rule];
  Text script = text;
  script.cells.resize(move.text.cells.high);
  if (trusted && move.text.labels == std::set<std::uint32_t>{0}) script.label = graph.number(0);
  const ir::Attribution attribution(graph, move.rule);
  Trace trace = start(context, position, true);
  replay(context, move.bodies[owner], trace,
         {&position, nullptr, &script, trusted ? Trust::loose : Trust::none});
  Value is_whole = graph.equal(trace.text.label, script.label);
  for (int i = 0; i < std::ssize(text.cells) && !trusted; ++i) {
    is_whole = graph.except(
        is_whole, graph.except(graph.any(text.cells[i]), graph.less(graph.number(i), trace.cursor)));
  }
  trace.ok = graph.intersect(is_whole, trace.ok);
  return trace;
}

Trace Phase::replay(int rule, const Text& text) const {
  return replay_move(context, position, rule, owner, text, true);
}

std::vector<int> Phase::rivals_of(int rule) const {
  const model::Move& move = context.game.moves[rule];
  std::vector<int> rivals = context.game.offered(stage, move.otherwise);
  std::erase_if(rivals, [&](int other) {
    return other >= rule || !move.text.may_equal(context.game.moves[other].text);
  });
  return rivals;
}

Value Phase::is_first_to_allow(int rule, const Text& text) const {
  Value is_first = context.graph.flag(true);
  for (const int earlier : rivals_of(rule)) {
    context.graph.note(Strategy::earlier_rule_replayed);
    is_first = context.graph.except(is_first, replay_move(context, position, earlier, owner, text, false).ok);
  }
  return is_first;
}

Values by_phase(Context& context, const Position& position, const std::function<Values(Phase&)>& each) {
  ir::Graph& graph = context.graph;
  Values results;
  for (int stage = 0; stage < std::ssize(context.game.description.stages); ++stage) {
    for (int owner = 0; owner < context.game.players(); ++owner) {
      Phase phase(context, position, owner, stage);
      const Value is_now = graph.intersect(graph.equal(position.words[context.schema.turn], owner),
                                           graph.equal(position.words[context.schema.stage], stage));
      results = results.empty() ? each(phase) : graph.branch(is_now, each(phase), results);
    }
  }
  return results;
}

}  // namespace gamec::symbolic
