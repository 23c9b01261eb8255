// Turns each ray into steps of doubling length, only as many as the board needs.
#include "ir/rewrite.h"
#include "optimise/optimise.h"

namespace gamec::optimise {
namespace {

using ir::Op;
using ir::Value;

// The cells, and all that they reach by going straight on through `over`, at least as far as `wanted` goes.
Value spread(ir::Graph& graph, Value cells, Value over, int way, const CellSet& wanted) {
  int remaining = -1;
  for (CellSet front = cells->bound & wanted; !front.empty();
       front = graph.relation(way).image(front) & over->bound & wanted)
    ++remaining;
  // Towards the higher bits, one addition carries along the whole row. On two words a row may lie in both.
  const ir::Relation& relation = graph.relation(way);
  if (remaining > 2 && graph.words() != 2 && relation.shifts.size() == 1 && relation.shifts.contains(1))
    return graph.make(Op::run_up, ir::Type::set, {cells, graph.unite(over, cells)});
  for (int stride = 1; remaining > 0;) {
    cells = graph.unite(cells, graph.intersect(graph.step(cells, way), over));
    remaining -= stride;
    if (remaining <= stride) continue;
    over = graph.intersect(graph.step(over, way), over);
    way = graph.intern(graph.relation(way).then(graph.relation(way)));
    stride *= 2;
  }
  return cells;
}

// Where a bare shift would carry cells round the edge, `over` is trimmed once so that no step needs a mask.
Value trimmed(ir::Graph& graph, Value over, int way, bool must_go_on) {
  const ir::Relation& relation = graph.relation(way);
  const CellSet entered = relation.image(graph.board());
  if (relation.shifts.size() != 1 ||
      (ir::shifted(graph.board(), relation.shifts.begin()->first) & graph.board()) == entered)
    return over;
  return graph.intersect(over, graph.cells(must_go_on ? entered & relation.sources() : entered));
}

Value ray(ir::Graph& graph, Value from, Value over, int way) {
  const Value passable = trimmed(graph, over, way, true);
  if (from->op == Op::intersect && from->b() == over && from->a()->op == Op::step &&
      from->a()->immediate == way) {
    from = graph.intersect(from->a(), passable);
  }
  return graph.step(spread(graph, from, passable, way, graph.relation(way).sources()), way);
}

// A ray without the cell that stops it.
Value slide(ir::Graph& graph, Value from, Value over, int way) {
  const Value passable = trimmed(graph, over, way, false);
  return spread(graph, graph.intersect(graph.step(from, way), passable), passable, way, graph.board());
}

}  // namespace

ir::Entry expand_rays(ir::Graph& graph, const ir::Entry& entry, const Options& /*options*/) {
  return ir::Rewriter::apply(graph, entry, [&](Value node, ir::Rewriter& rewrite) -> Value {
    const bool slides = node->op == Op::intersect && node->a()->op == Op::ray &&
                        node->a()->b() == node->b() && rewrite.uses(node->a()) == 1;
    const Value walk = slides ? node->a() : node;
    if (walk->op != Op::ray) return nullptr;
    const Value from = rewrite(walk->a());
    const Value over = rewrite(walk->b());
    Value result = graph.none();
    for (const int way : graph.relation_list(walk->immediate))
      result = graph.unite(result, (slides ? slide : ray)(graph, from, over, way));
    return result;
  });
}

}  // namespace gamec::optimise
