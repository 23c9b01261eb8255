#include "lower/look_ahead.h"

#include "plan/planner.h"

namespace gamec::lower {
namespace {

Value yield_of(ir::Graph& graph, const Family& family) {
  if (family.is_decided && ir::bare(family.yielded) == family.member) return family.certain;
  const Value each = graph.select(family.ok, family.yielded, graph.none());
  return family.member == nullptr ? each : over_members(graph, family.member, family.possible, each);
}

// Counted from `least`.
Value greatest_of(ir::Graph& graph, const Family& family, std::int64_t least) {
  const Value zero = graph.number(0);
  const Value each = graph.select(family.ok, graph.add(family.yielded, -least), zero);
  if (family.member == nullptr) return each;
  return over_members(graph, family.member, family.possible, each, {}, Op::greatest);
}

Value has_legal_member(ir::Graph& graph, const Family& family) {
  const Value found = graph.any(family.certain);
  if (family.is_decided) return found;
  return graph.unite(found, over_members(graph, family.member, graph.except(family.possible, family.certain),
                                         family.ok, std::identity()));
}

}  // namespace

Value look_ahead(Context& context, const model::Term& term, const Environment& at, const Locals& locals) {
  ir::Graph& graph = context.graph;
  const plan::Plan plan = plan::plan_look_ahead(context, term, at, locals);
  if (context.slow_spots != nullptr) plan::add_slow_steps(plan, *context.slow_spots);
  const bool asks = term.sort == model::Sort::flag;
  const bool collects = term.sort == model::Sort::cells;
  Value found = graph.nothing(asks ? Type::flag : collects ? Type::set : Type::integer);
  Sink sink{Variables::of(found), [&](const Family& family) {
              found = both_yields(graph, found,
                                  asks       ? has_legal_member(graph, family)
                                  : collects ? yield_of(graph, family)
                                             : greatest_of(graph, family, term.range.low));
            }};
  if (asks) sink.wants_more = [&] { return graph.complement(found); };
  enumerate(graph, plan, graph.flag(true), sink);
  return asks || collects ? found : graph.add(found, term.range.low);
}

}  // namespace gamec::lower
