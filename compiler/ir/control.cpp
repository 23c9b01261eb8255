// Branches, loops, functions and memory.
#include <stdexcept>

#include "ir/graph.h"

namespace gamec::ir {
namespace {

Facts joined(const Facts& a, const Facts& b) {
  return {a.bound | b.bound, a.range.joined(b.range), a.single && b.single, a.nonempty && b.nonempty};
}

void require_same_types(const Values& a, const Values& b) {
  if (!std::ranges::equal(a, b, {}, &Node::type, &Node::type))
    throw std::logic_error("two runs of operands differ in type");
}

}  // namespace

Value Graph::buffer(std::int64_t words) { return &create(Op::buffer, Type::integer, {}, words, {}); }

Value Graph::after(Value value, const Values& earlier) {
  Values operands = {value};
  std::ranges::remove_copy_if(earlier, std::back_inserter(operands), &Node::is_constant);
  if (operands.size() == 1) return value;
  // With the formula of a constant it would be folded away.
  return node(Op::after, value->type, operands, 0, *value, value->is_constant() ? fresh : value->formula);
}

Value Graph::result(Value tuple, std::size_t index) {
  const auto member = [&](Value like, const Facts& facts) {
    return node(Op::result, like->type, {tuple}, static_cast<std::int64_t>(index), facts);
  };
  switch (tuple->op) {
    case Op::branch:
      return member(tuple->run(0)[index], joined(*tuple->run(0)[index], *tuple->run(1)[index]));
    case Op::loop: return member(tuple->run(2)[index], *tuple->run(2)[index]);
    case Op::call: {
      const Value returned = tuple->a()->operands[tuple->a()->immediate + index];
      return member(returned, *returned);
    }
    default: return member(tuple->operands[index + (tuple->op == Op::recursion ? 1 : 0)], unknown());
  }
}

Values Graph::branch(Value condition, const Values& then, const Values& otherwise) {
  require_same_types(then, otherwise);
  if (condition->is_constant()) return condition->is_true() ? then : otherwise;
  std::vector<std::size_t> differing;
  for (std::size_t i = 0; i < then.size(); ++i) {
    if (then[i] != otherwise[i]) differing.push_back(i);
  }
  Values operands = {condition};
  for (const Values* side : {&then, &otherwise}) {
    for (const std::size_t i : differing) operands.push_back((*side)[i]);
  }
  Values results = then;
  const Value tuple = differing.empty() ? nullptr : node(Op::branch, Type::tuple, operands, 0, {});
  for (std::size_t i = 0; i < differing.size(); ++i) results[differing[i]] = result(tuple, i);
  return results;
}

Values Graph::loop(int scope, const Values& parameters, const Values& firsts, const Values& nexts,
                   Value go_on, bool uniform) {
  require_same_types(parameters, firsts);
  require_same_types(parameters, nexts);
  ++heavy_requests;
  Values operands = {go_on};
  for (const Values* run : {&parameters, &firsts, &nexts})
    operands.insert(operands.end(), run->begin(), run->end());
  const std::int64_t immediate = (2 * static_cast<std::int64_t>(scope)) + (uniform ? 1 : 0);
  Value& tuple = known_[{Op::loop, Type::tuple, operands, immediate}];
  if (tuple == nullptr) {
    Node& made = create(Op::loop, Type::tuple, operands, immediate, {});
    std::erase(made.scopes, scope);
    tuple = &made;
  }
  Values results;
  for (std::size_t i = 0; i < nexts.size(); ++i) {
    results.push_back(bare(nexts[i]) == parameters[i] ? firsts[i]
                      : nexts[i]->depends_on(scope)   ? result(tuple, i)
                                                      : nexts[i]);
  }
  return results;
}

Values Graph::repeat(Values firsts, const Body& body, bool uniform) {
  const Values before = std::move(firsts);
  const int scope = new_scope();
  Values parameters;
  for (const Value first : before) parameters.push_back(parameter(scope, first->type));
  Values nexts = parameters;
  const Value go_on = body(nexts);
  return loop(scope, parameters, before, nexts, go_on, uniform);
}

Values Graph::each_cell(Value set, Values firsts, const CellBody& body) {
  if (set->is_nothing()) return firsts;
  const Values before = std::move(firsts);
  Values results = before;
  if (set->single) {
    body(member_of(set, set), results);
    return branch(any(set), results, before);
  }
  results.push_back(set);
  results = repeat(results, [&](Values& values) {
    const Value rest = values.back();
    values.pop_back();
    const Value at = first(rest);
    const Value go_on = body(member_of(at, set), values);
    values.push_back(except(rest, at));
    return go_on == nullptr ? any(values.back()) : intersect(any(values.back()), go_on);
  });
  results.pop_back();
  return branch(any(set), results, before);
}

Value Graph::function(const Values& parameters, const Values& results) {
  Values operands = parameters;
  operands.insert(operands.end(), results.begin(), results.end());
  Value& slot = known_[{Op::function, Type::tuple, operands, std::ssize(parameters)}];
  if (slot == nullptr) {
    Node& made = create(Op::function, Type::tuple, operands, std::ssize(parameters), {});
    made.scopes.clear();
    made.cost = 0;
    slot = &made;
  }
  return slot;
}

Values Graph::call(Value function, const Values& arguments) {
  require_same_types({function->operands.begin(), function->operands.begin() + function->immediate},
                     arguments);
  Values operands = {function};
  operands.insert(operands.end(), arguments.begin(), arguments.end());
  const Value tuple = node(Op::call, Type::tuple, operands, 0, {});
  Values results;
  for (std::size_t i = function->immediate; i < function->operands.size(); ++i) {
    const Value returned = function->operands[i];
    results.push_back(returned->is_constant() && returned->type != Type::order
                          ? returned
                          : result(tuple, i - function->immediate));
  }
  return results;
}

}  // namespace gamec::ir
