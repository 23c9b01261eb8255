#include "ir/rewrite.h"

namespace gamec::ir {

namespace {

bool is_kept_whole(Value tuple) {
  return tuple->op == Op::recursion || tuple->op == Op::again || tuple->op == Op::recurse;
}

}  // namespace

Rewriter::Rewriter(Graph& graph, const Change& change)
    : graph_(graph), change_(change), uses_(graph.size()), done_(graph.size()) {}

Entry Rewriter::apply(Graph& graph, const Entry& entry, const Change& change) {
  graph.forget_older_nodes();
  Rewriter rewriter(graph, change);
  rewriter.use(entry.order);
  rewriter.use(entry.result);
  const Value order = rewriter(entry.order);
  return {entry.parameters, rewriter(entry.result), order};
}

void Rewriter::use(Value value) {
  if (uses_[value->id]++ > 0) return;
  if (value->op == Op::result) return use_member(value->a(), value->immediate);
  for (const Value operand : value->operands) use(operand);
  if (value->op != Op::parameter) return;
  const auto [first, last] = binders_.equal_range(value);
  for (const auto& [parameter, binder] : std::vector(first, last)) use_parameter(binder.first, binder.second);
}

void Rewriter::use_parameter(Value tuple, std::size_t index) {
  if (tuple->op == Op::call) return use(tuple->operands[1 + index]);
  use(tuple->run(1)[index]);
  use_member(tuple, index);
}

bool Rewriter::is_used(Value tuple, std::size_t index) const {
  const std::vector<bool>& used = used_members_.at(tuple);
  return index < used.size() && used[index];
}

void Rewriter::use_member(Value tuple, std::size_t index) {
  if (is_kept_whole(tuple)) return use(tuple);
  const bool is_new = !used_members_.contains(tuple);
  std::vector<bool>& used = used_members_[tuple];
  used.resize(std::max(used.size(), index + 1));
  if (used[index]) return;
  used[index] = true;
  if (is_new && (tuple->op == Op::loop || tuple->op == Op::call)) {
    const auto parameters =
        tuple->op == Op::loop ? tuple->run(0) : std::span(tuple->a()->operands).first(tuple->a()->immediate);
    for (std::size_t i = 0; i < parameters.size(); ++i) {
      if (uses(parameters[i]) > 0) {
        use_parameter(tuple, i);
      } else {
        binders_.emplace(parameters[i], std::pair(tuple, i));
      }
    }
  }
  if (is_new && (tuple->op == Op::loop || tuple->op == Op::branch)) use(tuple->a());
  switch (tuple->op) {
    case Op::branch:
      use(tuple->run(0)[index]);
      use(tuple->run(1)[index]);
      break;
    case Op::loop: use(tuple->run(2)[index]); break;
    case Op::call: use_member(tuple->a(), index); break;
    default: use(tuple->operands[tuple->immediate + index]);
  }
}

// The new value of each member that is used, and null for the others. Of a function, just the new function.
const Values& Rewriter::members(Value tuple) {
  if (const auto known = tuples_.find(tuple); known != tuples_.end()) return known->second;
  const Value shape = tuple->op == Op::call ? tuple->a() : tuple;
  std::vector<std::size_t> kept;
  for (std::size_t i = 0; i < used_members_.at(shape).size(); ++i) {
    if (is_used(shape, i)) kept.push_back(i);
  }
  const auto renewed = [&](std::span<const Value> olds) {
    Values news;
    for (const std::size_t i : kept) news.push_back((*this)(olds[i]));
    return news;
  };
  Values made;
  if (tuple->op == Op::branch) {
    const Value condition = (*this)(tuple->a());
    const Values then = renewed(tuple->run(0));
    made = graph_.branch(condition, then, renewed(tuple->run(1)));
  } else if (tuple->op == Op::loop) {
    Values parameters;
    Values firsts;
    for (const std::size_t i : kept) {
      parameters.push_back(tuple->run(0)[i]);
      firsts.push_back(uses(parameters.back()) > 0 ? (*this)(tuple->run(1)[i])
                                                   : graph_.nothing(parameters.back()->type));
    }
    const Values nexts = renewed(tuple->run(2));
    made = graph_.loop(tuple->scope(), parameters, firsts, nexts, (*this)(tuple->a()), tuple->is_uniform());
  } else {
    Values inputs;
    for (std::int64_t i = 0; i < shape->immediate; ++i) {
      if (uses(shape->operands[i]) > 0)
        inputs.push_back(tuple == shape ? shape->operands[i] : (*this)(tuple->operands[1 + i]));
    }
    if (tuple == shape)
      return tuples_[tuple] = {
                 graph_.function(inputs, renewed(std::span(shape->operands).subspan(shape->immediate)))};
    made = graph_.call(members(shape)[0], inputs);
  }
  Values all(used_members_.at(shape).size());
  for (std::size_t i = 0; i < kept.size(); ++i) all[kept[i]] = made[i];
  return tuples_[tuple] = all;
}

Value Rewriter::rebuilt(Value old) {
  if (old->operands.empty()) return old;
  if (old->op == Op::result)
    return is_kept_whole(old->a()) ? graph_.result((*this)(old->a()), old->immediate)
                                   : members(old->a())[old->immediate];
  Values operands;
  operands.reserve(old->operands.size());
  for (const Value operand : old->operands) operands.push_back((*this)(operand));
  if (operands == old->operands) return old;
  return old->op == Op::assume ? graph_.assume_again(old, operands[0])
                               : graph_.make(old->op, old->type, operands, old->immediate);
}

Value Rewriter::operator()(Value old) {
  if (done_[old->id] != nullptr) return done_[old->id];
  const Attribution attribution(graph_, old->origin);
  Value made = change_(old, *this);
  if (made == nullptr) made = rebuilt(old);
  // The new form has the same value, so it is as single as the old one. An assumption keeps its own facts.
  if (old->single && !made->single && old->op != Op::assume) graph_.assume_single(made);
  if (old->scarce) graph_.guess_scarce(made);
  return done_[old->id] = made;
}

}  // namespace gamec::ir
