#include "ir/analysis.h"

#include <unordered_set>

#include "ir/operation.h"

namespace gamec::ir {

Values reachable(const Values& roots) {
  std::unordered_set<Value> seen;
  Values all;
  for (Values open = roots; !open.empty();) {
    const Value value = open.back();
    open.pop_back();
    if (!seen.insert(value).second) continue;
    all.push_back(value);
    open.insert(open.end(), value->operands.begin(), value->operands.end());
  }
  std::ranges::sort(all, {}, &Node::id);
  return all;
}

bool is_few(Value set, int depth) {
  if (set->single || set->scarce || depth == 0) return set->single || set->scarce;
  switch (set->op) {
    case Op::unite: return is_few(set->a(), depth - 1) && is_few(set->b(), depth - 1);
    case Op::intersect: return is_few(set->a(), depth - 1) || is_few(set->b(), depth - 1);
    case Op::select: return is_few(set->b(), depth - 1) && is_few(set->c(), depth - 1);
    case Op::except:
    case Op::step: return is_few(set->a(), depth - 1);
    case Op::ray: return set->a()->single;
    default: return set->is_nothing();
  }
}

bool has_wide_rays(Value value, Value known) {
  const auto count = [](const Values& roots) {
    return std::ranges::count_if(reachable(roots),
                                 [](Value node) { return node->op == Op::ray && !node->a()->single; });
  };
  return count({value, known}) - count({known}) > costs::most_wide_rays;
}

bool lies_within(Graph& graph, Value set, Value other, int depth) {
  if (graph.lies_within(set, other) || depth == 0) return graph.lies_within(set, other);
  const auto does = [&](Value part) { return lies_within(graph, part, other, depth - 1); };
  switch (set->op) {
    case Op::unite: return does(set->b()) && does(set->a());
    case Op::select: return does(set->b()) && does(set->c());
    case Op::intersect: return graph.lies_within(set->b(), other) || does(set->a());
    case Op::except: return does(set->a());
    default: return false;
  }
}

std::optional<std::string_view> why_not_in_lanes(const Entry& entry) {
  for (const Value node : reachable({entry.order, entry.result})) {
    if (const std::string_view why = operation(node->op).why_not_in_lanes; !why.empty()) return why;
  }
  return std::nullopt;
}

}  // namespace gamec::ir
