#include "ir/graph.h"

#include <stdexcept>

#include "base/costs.h"
#include "ir/budget.h"
#include "ir/operation.h"

namespace gamec::ir {
namespace {

std::vector<int> scopes_of(const Values& operands) {
  std::vector<int> all;
  for (const Value operand : operands) {
    if (std::ranges::includes(all, operand->scopes)) continue;
    std::vector<int> merged;
    std::ranges::set_union(all, operand->scopes, std::back_inserter(merged));
    all = std::move(merged);
  }
  return all;
}

int cost_of(Op op, const Values& operands) {
  int cost = operation(op).cost;
  for (const Value operand : operands) cost = std::min(cost + operand->cost, costs::greatest_cost);
  return cost;
}

}  // namespace

std::size_t Graph::KeyHash::operator()(const Key& key) const {
  auto hash = (static_cast<std::uint64_t>(key.immediate) * 131) + static_cast<std::uint64_t>(key.op);
  for (const Value operand : key.operands) hash = (hash + operand->id) * 0x9e3779b97f4a7c15ULL;
  return hash ^ (hash >> 32);
}

Graph::Graph(CellSet all, int words) : all_(std::move(all)), words_(words) {}

Value Graph::find(Op op, Type type, const Values& operands, std::int64_t immediate) const {
  const auto found = known_.find({op, type, operands, immediate});
  return found == known_.end() ? nullptr : found->second;
}

Node& Graph::create(Op op, Type type, const Values& operands, std::int64_t immediate, Facts facts,
                    Formula formula) {
  check_operations(size() + 1);
  if (type != Type::set) facts.bound = {};
  facts.single = type == Type::set && (facts.single || facts.bound.count() <= 1);
  Node& made = nodes_.emplace_back(Node{std::move(facts), op, type, operands, immediate, size(),
                                        cost_of(op, operands), origin, 0, scopes_of(operands)});
  if (type == Type::set || type == Type::flag) {
    made.formula = formula == fresh || formulas_.is_unwieldy(formula) ? formulas_.variable() : formula;
    by_formula_.emplace(made.formula, &made);
  }
  return made;
}

Value Graph::node(Op op, Type type, const Values& operands, std::int64_t immediate, Facts facts,
                  Formula formula) {
  if (type == Type::set && facts.bound.empty()) return none();
  if (type == Type::integer && facts.range.low == facts.range.high && op != Op::constant)
    return number(facts.range.low);
  Value& slot = known_[{op, type, operands, immediate}];
  if (slot == nullptr) slot = &create(op, type, operands, immediate, std::move(facts), formula);
  return slot;
}

// An older node with the same formula will do, if it is no dearer and is valid wherever the operands are.
Value Graph::boolean(Op op, const Values& operands, Facts facts, Formula formula) {
  const Type type = operands.back()->type;
  if (formula == Formulas::never) return nothing(type);
  if (formula == Formulas::always) return type == Type::flag ? flag(true) : all();
  for (const Value operand : operands) {
    if (operand->type == type && operand->formula == formula) return operand;
  }
  const int cost = cost_of(op, operands);
  const std::vector<int> scopes = scopes_of(operands);
  Value best = nullptr;
  for (auto [at, last] = by_formula_.equal_range(formula); at != last; ++at) {
    const Value other = at->second;
    const bool is_better = best == nullptr || std::tuple(other->cost, !other->nonempty, other->id) <
                                                  std::tuple(best->cost, !best->nonempty, best->id);
    if (other->type == type && other->cost <= cost && is_better &&
        std::ranges::includes(scopes, other->scopes))
      best = other;
  }
  return best != nullptr ? best : node(op, type, operands, 0, std::move(facts), formula);
}

Value Graph::cells(const CellSet& cells) {
  Value& slot = constants_[cells];
  if (slot == nullptr) {
    const Formula formula = cells.empty() ? Formulas::never : cells == all_ ? Formulas::always : fresh;
    slot = &create(Op::constant, Type::set, {}, 0, {.bound = cells, .nonempty = !cells.empty()}, formula);
  }
  return slot;
}

Value Graph::number(std::int64_t value) {
  return node(Op::constant, Type::integer, {}, value, {.range = {value, value}});
}

Value Graph::flag(bool value) {
  return node(Op::constant, Type::flag, {}, value ? 1 : 0, {}, value ? Formulas::always : Formulas::never);
}

Value Graph::start_order() { return node(Op::constant, Type::order, {}, 0, {}); }

Value Graph::nothing(Type type) {
  return type == Type::set     ? none()
         : type == Type::flag  ? flag(false)
         : type == Type::order ? start_order()
                               : number(0);
}

Value Graph::parameter(int scope, Type type, Facts facts) {
  Node& made = create(Op::parameter, type, {}, scope, std::move(facts));
  made.scopes = {scope};
  bound_scopes_.insert(scope);
  return &made;
}

Value Graph::member_of(Value cell, Value set) {
  if (cell->single && cell->nonempty && lies_within(cell, set)) return cell;
  if (const Value known = find(Op::assume, Type::set, {cell}, set->id)) return known;
  Node& made = create(Op::assume, Type::set, {cell}, set->id,
                      {.bound = cell->bound & set->bound, .single = true, .nonempty = true},
                      cell == set ? set->formula : formulas_.both(part_of(cell), set->formula));
  // A scope of its own keeps what is derived from the assumption from standing in for anything else.
  made.scopes.push_back(new_scope());
  return known_[{Op::assume, Type::set, {cell}, set->id}] = &made;
}

// The parts are told apart by halving, so that a formula grows only with the logarithm of their number.
void Graph::assume_partition(std::span<Value> owners, std::span<Value> kinds) {
  const auto assume = [&](Value& part, Formula formula) {
    Node& made = create(Op::assume, Type::set, {part}, 0, {.bound = all_, .single = part->single}, formula);
    made.cost = 0;
    part = &made;
  };
  Formula rest = Formulas::always;
  for (Value& owner : owners) {
    assume(owner, formulas_.both(formulas_.variable(), rest));
    rest = formulas_.except(rest, owner->formula);
  }
  std::vector<Formula> digits(kinds.empty() ? 0 : std::bit_width(kinds.size() - 1));
  for (Formula& digit : digits) digit = formulas_.variable();
  for (std::size_t kind = 0; kind < kinds.size(); ++kind) {
    Formula formula = formulas_.except(Formulas::always, rest);
    for (std::size_t i = 0; i < digits.size(); ++i) {
      const std::size_t weight = std::size_t{1} << i;
      if ((kind & weight) != 0) {
        formula = formulas_.both(formula, digits[i]);
      } else if ((kind % weight) + weight < kinds.size()) {
        formula = formulas_.except(formula, digits[i]);
      }
    }
    assume(kinds[kind], formula);
  }
}

void Graph::assume_single(Value set) { nodes_[set->id].single = true; }
void Graph::guess_scarce(Value set) { nodes_[set->id].scarce = true; }

Value Graph::settled(Value value, Facts facts) {
  if (value->is_constant()) return value;
  if (value->type == Type::integer && facts.range.low == facts.range.high) return number(facts.range.low);
  Node& made = create(Op::assume, value->type, {value}, 0, std::move(facts));
  made.cost = 0;
  return &made;
}

Value Graph::assume_again(Value assumption, Value value) {
  if (value->is_constant()) return value;
  Node& made = create(Op::assume, assumption->type, {value}, 0, *assumption);
  made.scopes.push_back(new_scope());
  made.cost = assumption->cost;
  return &made;
}

int Graph::intern(const Relation& relation) {
  const auto [found, added] = relation_indices_.try_emplace(relation, static_cast<int>(relations_.size()));
  if (added) {
    const bool is_function = relation.is_function();
    relations_.push_back(
        {relation, is_function, is_function && relation.reversed().is_function() && !relation.has_cycle()});
  }
  return found->second;
}

int Graph::reversed(std::int64_t relation) {
  if (relations_[relation].reverse < 0)
    relations_[relation].reverse = intern(relations_[relation].relation.reversed());
  return relations_[relation].reverse;
}

int Graph::add_table(std::vector<std::uint64_t> words) {
  const auto index = std::ranges::find(tables_, words) - tables_.begin();
  if (index == std::ssize(tables_)) tables_.push_back(std::move(words));
  return static_cast<int>(index);
}

Value Graph::make(Op op, Type type, const Values& operands, std::int64_t immediate) {
  const Value a = operands.empty() ? nullptr : operands[0];
  const Value b = operands.size() < 2 ? nullptr : operands[1];
  Facts facts = unknown();
  switch (op) {
    case Op::unite: return unite(a, b);
    case Op::intersect: return intersect(a, b);
    case Op::except: return except(a, b);
    case Op::select: return select(a, b, operands[2]);
    case Op::step: return step(a, static_cast<int>(immediate));
    case Op::ray: return ray(a, b, lists_[immediate]);
    case Op::fill: return fill(a, b, static_cast<int>(immediate));
    case Op::first: return first(a);
    case Op::nth: return nth(a, b);
    case Op::cell: return cell(a);
    case Op::any: return any(a);
    case Op::count: return count(a);
    case Op::add:
    case Op::subtract:
    case Op::multiply:
    case Op::multiply_halves:
    case Op::divide:
    case Op::remainder:
    case Op::least:
    case Op::greatest:
    case Op::bit_and:
    case Op::bit_or:
    case Op::bit_xor:
    case Op::shift_left:
    case Op::shift_right: return arithmetic(op, a, b);
    case Op::equal: return equal(a, b);
    case Op::less: return less(a, b);
    case Op::rotate:
      if (b->is_constant())
        return step(a, intern(Relation::translation(all_, static_cast<int>(b->immediate))));
      facts.single = a->single;
      break;
    case Op::bit:
      if (a->is_constant() && a->nonempty) return number(a->bound.first());
      facts.range = {0, 64 * static_cast<std::int64_t>(words_)};
      break;
    case Op::recursion: {
      ++heavy_requests;
      Node& made = create(op, type, operands, immediate, {});
      std::erase(made.scopes, immediate);
      return &made;
    }
    case Op::after: return after(a, {operands.begin() + 1, operands.end()});
    case Op::load_half: facts.range = {0, 0xffffffff}; break;
    case Op::constant:
    case Op::parameter:
    case Op::assume:
    case Op::buffer:
    case Op::branch:
    case Op::loop:
    case Op::function:
    case Op::call:
    case Op::result: throw std::logic_error("this kind of node has a function of its own");
    case Op::run_up: return node(op, type, operands, immediate, {.bound = operands[1]->bound});
    case Op::up_to_first:
    case Op::down_to_last:
    case Op::lookup:
    case Op::extract:
    case Op::digest:
    case Op::load:
    case Op::store:
    case Op::store_half:
    case Op::clear:
    case Op::lane:
    case Op::lanes:
    case Op::any_lane:
    case Op::lane_sum:
    case Op::lane_least:
    case Op::again:
    case Op::recurse: break;
  }
  return node(op, type, operands, immediate, std::move(facts));
}

}  // namespace gamec::ir
