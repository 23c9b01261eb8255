#include "lower/legal_moves.h"

namespace gamec::lower {

void LegalMoves::for_each_family(plan::Purpose purpose, const Value& count, const Variables& totals,
                                 const std::function<void(int, const Family&)>& take) {
  ir::Graph& graph = phase_.context.graph;
  for (const bool otherwise : {false, true}) {
    const Value condition = graph.equal(count, 0);
    for (const int rule : phase_.context.game.offered(phase_.stage, otherwise)) {
      const ir::Attribution attribution(graph, phase_.context.game.moves[rule].rule);
      enumerate(graph, plan::plan_move(phase_, rule, purpose), condition,
                {totals, [&](const Family& family) { take(rule, family); }});
    }
  }
}

Value LegalMoves::count() {
  ir::Graph& graph = phase_.context.graph;
  Value count = graph.number(0);
  for_each_family(plan::Purpose::counting, count, Variables::of(count), [&](int rule, const Family& family) {
    count = graph.add(count, graph.count(members(rule, family)));
  });
  return count;
}

Value LegalMoves::for_each(plan::Purpose purpose, const Variables& variables, const Visit& visit) {
  ir::Graph& graph = phase_.context.graph;
  Value count = graph.number(0);
  const Variables totals = Variables::of(count, variables);
  for_each_family(purpose, count, totals, [&](int rule, const Family& family) {
    totals.each_cell(graph, members(rule, family), [&](Value cell) {
      visit(rule, family.text_with(phase_.context, cell), family.weight, count);
      count = graph.add(count, 1);
    });
  });
  return count;
}

Value LegalMoves::members(int rule, const Family& family) {
  if (family.is_decided) return family.certain;
  ir::Graph& graph = phase_.context.graph;
  graph.note(Strategy::tested_one_by_one);
  const auto test = [&](Phase& inside, const Text& text, const Values&) {
    const Trace trace = inside.replay(rule, text);
    return Values{graph.intersect(trace.ok, inside.is_first_to_allow(rule, trace.text))};
  };
  Value legal = family.certain;
  Variables::of(legal).each_cell(graph, graph.except(family.possible, family.certain), [&](Value cell) {
    const Value passes = call(phase_, tests_[rule], family.text_with(phase_.context, cell), {}, test)[0];
    legal = graph.unite(legal, graph.select(passes, cell, graph.none()));
  });
  return legal;
}

Values call(const Phase& phase, Value& function, Text text, Values more, const FunctionBody& body) {
  Context& context = phase.context;
  ir::Graph& graph = context.graph;
  Position position = phase.position;
  Variables inputs = Variables::of(position.history, position.order, text.label);
  for (const int offset : context.positions.offsets()) inputs.add(position.words[offset]);
  inputs.add(Variables::of(text.cells, more));
  if (function != nullptr) return graph.call(function, inputs.values());
  const Values arguments = inputs.enter(graph, graph.new_scope());
  const Values parameters = inputs.values();
  for (const Value cell : text.cells) graph.assume_single(cell);
  context.positions.settle(position);
  Phase inside(context, position, phase.owner, phase.stage);
  function = graph.function(parameters, body(inside, text, more));
  return graph.call(function, arguments);
}

}  // namespace gamec::lower
