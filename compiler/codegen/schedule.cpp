#include "codegen/schedule.h"

#include "base/costs.h"
#include "ir/operation.h"

namespace gamec::codegen {
namespace {

using ir::Op;
using ir::Type;
using ir::Value;
using ir::Values;

Value common_order(Value one, Value other);

// The order that this one follows.
Value previous_order(Value order) {
  if (order->op != Op::result) return order->operands.empty() ? nullptr : order->a();
  const Value tuple = order->a();
  const auto index = static_cast<std::size_t>(order->immediate);
  if (tuple->op == Op::branch) return common_order(tuple->run(0)[index], tuple->run(1)[index]);
  if (tuple->op == Op::loop) return tuple->run(1)[index];
  if (tuple->op == Op::recursion) return tuple->operands[1 + tuple->a()->immediate + index];
  Value latest = nullptr;
  for (const Value operand : tuple->operands) {
    if (operand->type == Type::order && (latest == nullptr || operand->id > latest->id)) latest = operand;
  }
  return latest;
}

Value common_order(Value one, Value other) {
  while (one != other && one != nullptr && other != nullptr) {
    Value& later = one->id > other->id ? one : other;
    later = previous_order(later);
  }
  return one == other ? one : nullptr;
}

static_assert(ir::Operation::never > Schedule::any_cost);

int cost_of(Value node) {
  if ((node->op == Op::divide || node->op == Op::remainder) && node->b()->is_constant())
    return costs::division_by_constant;
  if (node->op == Op::select && node->type == Type::order) return ir::Operation::never;
  return ir::operation(node->op).speculation;
}

}  // namespace

Schedule::Schedule(const ir::Graph& graph, const Values& roots)
    : uses_(graph.size()),
      done_(graph.size()),
      ranks_(graph.size()),
      visits_(graph.size()),
      answers_(graph.size()) {
  for (const Value root : roots) use(root);
  hoisted_ = hoisted_nodes(roots, ranked_);
}

// Ranks come depth first, so that a value is made just before its first use and few are alive at once.
void Schedule::use(Value node) {
  if (uses_[node->id]++ > 0) return;
  for (const Value operand : node->operands) use(operand);
  ranks_[node->id] = ++last_rank_;
  ranked_.push_back(node);
}

bool Schedule::is_done(Value node) const {
  return done_[node->id] || node->is_constant() || node->op == Op::function ||
         ((node->op == Op::assume || node->op == Op::result) && is_done(node->a()));
}

void Schedule::mark_done(Value node) {
  done_[node->id] = true;
  done_order_.push_back(node->id);
  ++times_done_;
}

void Schedule::close(std::size_t mark) {
  for (; done_order_.size() > mark; done_order_.pop_back()) done_[done_order_.back()] = false;
}

bool Schedule::is_running_away() const {
  return times_done_ > costs::spare_copies + (costs::most_copies * last_rank_);
}

Value Schedule::absorbed_step(Value node) const {
  if (node->type != Type::set || (node->op != Op::intersect && node->op != Op::except)) return nullptr;
  for (const Value operand : {node->b(), node->a()}) {
    if (operand->op == Op::step && uses_[operand->id] == 1 && !done_[operand->id]) return operand;
    if (node->op == Op::except) break;
  }
  return nullptr;
}

Values Schedule::needs(Value node) const {
  if (node->op == Op::loop) return {node->run(1).begin(), node->run(1).end()};
  if (node->op == Op::recursion) {
    const auto firsts = std::span(node->operands).subspan(1 + node->a()->immediate, node->a()->immediate);
    return {firsts.begin(), firsts.end()};
  }
  if (!is_lazy(node)) {
    Values all = node->operands;
    if (const Value step = absorbed_step(node)) std::ranges::replace(all, step, step->a());
    return all;
  }
  // Effects made before a branch must not be left to its sides, or later code would make them again.
  Values all = {node->a()};
  for (std::size_t i = 0; node->op == Op::branch && i < node->run(0).size(); ++i) {
    if (node->run(0)[i]->type != Type::order) continue;
    if (const Value before = common_order(node->run(0)[i], node->run(1)[i])) all.push_back(before);
  }
  return all;
}

// Visits each node once. `visit` adds to `open` the nodes to go on with.
template <typename Visit>
void Schedule::walk(std::span<const Value> roots, Visit visit) {
  ++visit_;
  for (Values open(roots.begin(), roots.end()); !open.empty();) {
    const Value node = open.back();
    open.pop_back();
    if (std::exchange(visits_[node->id], visit_) != visit_) visit(node, open);
  }
}

Values Schedule::pending(std::span<const Value> roots) {
  Values found;
  walk(roots, [&](Value node, Values& open) {
    if (is_done(node)) return;
    found.push_back(node);
    std::ranges::copy(needs(node), std::back_inserter(open));
  });
  std::ranges::sort(found, {}, [&](Value node) { return ranks_[node->id]; });
  return found;
}

std::vector<Values> Schedule::in_order(std::span<const Value> roots, Region region) {
  const auto found = hoisted_.find(region);
  if (found == hoisted_.end()) return {Values(roots.begin(), roots.end())};
  const Values sure = pending(roots);
  std::vector<Values> turns;
  auto next = sure.begin();
  for (const Value node : found->second) {
    const auto later =
        std::find_if(next, sure.end(), [&](Value one) { return ranks_[one->id] > ranks_[node->id]; });
    turns.emplace_back(std::exchange(next, later), later);
    turns.push_back({node});
  }
  turns.emplace_back(roots.begin(), roots.end());
  return turns;
}

bool Schedule::is_harmless(Value root) {
  bool is_out_of_place = false;
  walk({&root, 1}, [&](Value node, Values& open) {
    if (is_done(node) || is_out_of_place) return;
    is_out_of_place = node->type == Type::order || node->op == Op::again || node->op == Op::recurse ||
                      (node->op == Op::parameter && root->depends_on(node->scopes[0]));
    open.insert(open.end(), node->operands.begin(), node->operands.end());
  });
  return !is_out_of_place;
}

Values Schedule::shared(std::span<const Value> one, std::span<const Value> other) {
  Values both;
  const Values second = pending(other);
  const auto rank = [&](Value node) { return ranks_[node->id]; };
  if (!second.empty())
    std::ranges::set_intersection(pending(one), second, std::back_inserter(both), {}, rank, rank);
  return both;
}

bool Schedule::always_needs(std::span<const Value> roots, Value wanted) {
  return std::ranges::any_of(roots, [&](Value node) -> bool {
    if (ranks_[node->id] <= ranks_[wanted->id] || is_done(node)) return node == wanted;
    if (std::exchange(visits_[node->id], visit_) == visit_) return answers_[node->id];
    const std::span operands(node->operands);
    const auto both = [&](auto one, auto other) {
      return always_needs(one, wanted) && always_needs(other, wanted);
    };
    return answers_[node->id] = always_needs(needs(node), wanted) ||
                                (node->op == Op::branch && both(node->run(0), node->run(1))) ||
                                (node->op == Op::select && both(operands.subspan(1, 1), operands.last(1)));
  });
}

Value Schedule::shared_within_choices(std::span<const Value> one, std::span<const Value> other) {
  int tries = costs::most_sharing_tries;
  const Values sure = pending(one);
  for (auto node = sure.rbegin(); node != sure.rend() && tries > 0; ++node) {
    if (uses_[(*node)->id] < 2) continue;
    --tries;
    if (is_cheap({&*node, 1}, costs::cheap_copy)) continue;
    ++visit_;
    if (always_needs(other, *node)) return *node;
  }
  return nullptr;
}

bool Schedule::is_cheap(std::span<const Value> roots, int budget) {
  walk(roots, [&](Value node, Values& open) {
    if (is_done(node)) return;
    budget -= cost_of(node);
    open.insert(open.end(), node->operands.begin(), node->operands.end());
    if (budget < 0) open.clear();
  });
  return budget >= 0;
}

Values Schedule::invariants(Value loop) {
  Values body(loop->run(2).begin(), loop->run(2).end());
  body.push_back(loop->a());
  Values found = pending(body);
  std::erase_if(found, [&](Value node) { return node->depends_on(loop->scope()); });
  Values perhaps;
  walk(body, [&](Value node, Values& open) {
    if (is_done(node)) return;
    if (node->depends_on(loop->scope())) {
      open.insert(open.end(), node->operands.begin(), node->operands.end());
    } else {
      perhaps.push_back(node);
    }
  });
  std::ranges::copy_if(perhaps, std::back_inserter(found),
                       [&](const Value& node) { return is_cheap({&node, 1}, costs::cheap_invariant); });
  return found;
}

Values Schedule::inputs(std::span<const Value> roots) {
  Values found;
  walk(roots, [&](Value node, Values& open) {
    if (!is_done(node)) {
      open.insert(open.end(), node->operands.begin(), node->operands.end());
    } else if (!node->is_constant() && node->op != Op::function) {
      found.push_back(node);
    }
  });
  return found;
}

}  // namespace gamec::codegen
