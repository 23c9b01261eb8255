#include "symbolic/bounding.h"

namespace gamec::symbolic {

using ir::Op;
using ir::Type;
using ir::Value;

Bounding::Bounding(ir::Graph& graph, const std::vector<std::pair<Value, Value>>& unknowns) : graph_(graph) {
  for (const auto& [parameter, most] : unknowns) {
    scopes_.push_back(parameter->scopes[0]);
    known_[parameter] = {graph.none(), most};
  }
}

Bounds Bounding::operator()(Value value) {
  if (!varies(value)) return {value, value};
  if (const auto known = known_.find(value); known != known_.end()) return known->second;
  const Bounds result = anew(value);
  return known_[value] = result;
}

Bounds Bounding::anew(Value value) {
  Bounding& range = *this;
  const auto remade = [&](Value a, Value b) {
    return graph_.make(value->op, value->type, value->operands.size() == 1 ? ir::Values{a} : ir::Values{a, b},
                       value->immediate);
  };
  switch (value->op) {
    case Op::assume: return range(value->a());
    case Op::step:
    case Op::any: return each(range(value->a()), range(value->a()), remade);
    case Op::unite:
    case Op::intersect:
    case Op::except:
    case Op::ray:
    case Op::fill: {
      const Bounds a = range(value->a());
      const Bounds b = range(value->b());
      return each(a, value->op == Op::except ? b.flipped() : b, remade);
    }
    case Op::select: {
      const Bounds condition = range(value->a());
      const Bounds a = range(value->b());
      const Bounds b = range(value->c());
      const auto settled = [&](Value then, Value otherwise, Value unsure) {
        return graph_.select(
            condition.low, then,
            condition.is_exact() ? otherwise : graph_.select(condition.high, unsure, otherwise));
      };
      const Value low = settled(a.low, b.low, graph_.intersect(a.low, b.low));
      return {low, settled(a.high, b.high, graph_.unite(a.high, b.high))};
    }
    case Op::first: return {graph_.none(), range(value->a()).high};
    default:
      return {graph_.nothing(value->type),
              value->type == Type::flag ? graph_.flag(true) : graph_.cells(value->bound)};
  }
}

}  // namespace gamec::symbolic
