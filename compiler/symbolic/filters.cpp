#include "symbolic/filters.h"

namespace gamec::symbolic {

using ir::Op;
using ir::Type;
using ir::Value;

Value over_members(ir::Graph& graph, Value member, Value members, Value each,
                   const std::function<Value(Value)>& is_enough, Op of_numbers) {
  const int scope = member->scopes[0];
  const Value nothing = graph.nothing(each->type);
  if (members->is_nothing()) return nothing;
  const Value so_far = graph.parameter(scope, each->type);
  const Value left = graph.parameter(scope, Type::set);
  const Value total =
      each->type == Type::integer ? graph.arithmetic(of_numbers, so_far, each) : graph.unite(so_far, each);
  const Value rest = members->single ? graph.none() : graph.except(left, member);
  const Value go_on = is_enough ? graph.except(graph.any(rest), is_enough(total)) : graph.any(rest);
  const Value all = graph.loop(scope, {so_far, left, member}, {nothing, members, graph.first(members)},
                               {total, rest, graph.first(rest)}, go_on)[0];
  return graph.select(graph.any(members), all, nothing);
}

Value Filters::make(Value candidates, Value member, Value flag) {
  const Value found = over_members(graph_, member, candidates, graph_.select(flag, member, graph_.none()));
  if (found->is_constant()) return found;
  const Value set = graph_.intersect(found, candidates);
  filters_[set] = {candidates, member, flag};
  return set;
}

bool Filters::is_within(Value set) {
  if (filters_.empty() || filters_.contains(set)) return !filters_.empty();
  if (set->op != Op::unite && set->op != Op::intersect && set->op != Op::except) return false;
  if (!within_.contains(set)) {
    const bool found = is_within(set->a()) || is_within(set->b());
    within_[set] = found;
  }
  return within_.at(set);
}

Value Filters::loosened(Value set) {
  if (filters_.contains(set)) return filters_.at(set).candidates;
  if (!is_within(set)) return set;
  const Value a = loosened(set->a());
  if (set->op == Op::except) return is_within(set->b()) ? a : graph_.except(a, set->b());
  return graph_.make(set->op, Type::set, {a, loosened(set->b())});
}

Value Filters::holds(Value set, Value cell) {
  if (!is_within(set)) return graph_.any(graph_.intersect(cell, set));
  graph_.note(ir::Strategy::filter_asked_lazily);
  if (const auto found = filters_.find(set); found != filters_.end()) {
    const auto [candidates, member, flag] = found->second;
    return over_members(graph_, member, graph_.intersect(cell, candidates), flag);
  }
  // The part without a filter is asked first.
  const bool swaps = set->op != Op::except && !is_within(set->b());
  const Value first = holds(set->operands[swaps ? 1 : 0], cell);
  return graph_.make(set->op, Type::flag, {first, holds(set->operands[swaps ? 0 : 1], cell)});
}

Value Filters::any(Value set) {
  if (!is_within(set)) return graph_.any(set);
  graph_.note(ir::Strategy::filter_asked_lazily);
  const Value candidates = loosened(set);
  if (candidates->single) return graph_.intersect(graph_.any(candidates), holds(set, candidates));
  const Value member = graph_.parameter(graph_.new_scope(), Type::set,
                                        {.bound = candidates->bound, .single = true, .nonempty = true});
  return over_members(graph_, member, candidates, holds(set, graph_.member_of(member, candidates)),
                      std::identity());
}

Value Filters::capped(Value number, Value enough) {
  if (number->op != Op::count || !enough->is_constant() || !filters_.contains(number->a())) return number;
  graph_.note(ir::Strategy::filter_asked_lazily);
  const auto [candidates, member, flag] = filters_.at(number->a());
  return over_members(graph_, member, candidates, graph_.as_integer(flag),
                      [&](Value total) { return graph_.less(enough, total); });
}

}  // namespace gamec::symbolic
