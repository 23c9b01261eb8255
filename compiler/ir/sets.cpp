// The algebra of sets and flags.
#include <stdexcept>

#include "base/costs.h"
#include "ir/graph.h"

namespace gamec::ir {
namespace {

void require_alike(Value a, Value b) {
  if (a->type != b->type) throw std::logic_error("the operands of a node differ in type");
}

// Whether a value is `condition ? set : none`.
bool is_guarded(Value value) {
  return value->type == Type::set && value->op == Op::select && value->c()->is_nothing();
}

}  // namespace

Value Graph::unite(Value a, Value b) {
  require_alike(a, b);
  if (a->is_nothing() || a == b) return b;
  if (b->is_nothing()) return a;
  if (a->type == Type::set) {
    if (a->is_constant() && b->is_constant()) return cells(a->bound | b->bound);
    if (a->is_constant() && b->bound.within(a->bound)) return a;
    if (b->is_constant() && a->bound.within(b->bound)) return b;
    // Some cells, and whatever one or more steps lead to.
    if (b->op == Op::fill && b->a()->op == Op::intersect && b->a()->b() == b->b() &&
        b->a()->a()->op == Op::step && b->a()->a()->a() == a && b->a()->a()->immediate == b->immediate &&
        a->single && lies_within(a, b->b()))
      return fill(a, b->b(), static_cast<int>(b->immediate));
    if (is_guarded(a) && is_guarded(b) && a->b() == b->b())
      return select(unite(a->a(), b->a()), a->b(), a->c());
  }
  return boolean(Op::unite, {a, b}, {.bound = a->bound | b->bound, .nonempty = a->nonempty || b->nonempty},
                 formulas_.either(a->formula, b->formula));
}

// Leaves out the outer operations of a set that make no difference within another. This is how a test of the
// enemy's pieces loses sight of what a move did to one's own.
Value Graph::as_seen_within(Value set, Value window) {
  const bool is_layered = set->op == Op::unite || set->op == Op::except || set->op == Op::select;
  if (!is_layered || set->single) return set;
  const Formula seen = formulas_.both(set->formula, window->formula);
  for (const Value part : set->operands) {
    if (part->type == Type::set && formulas_.both(part->formula, window->formula) == seen)
      return as_seen_within(part, window);
  }
  return set;
}

Value Graph::intersect(Value a, Value b) {
  require_alike(a, b);
  if (a->is_nothing() || a == b) return a;
  if (b->is_nothing()) return b;
  if (a->type == Type::set) {
    if (a->is_constant() && b->is_constant()) return cells(a->bound & b->bound);
    if (a->is_constant() || (is_guarded(a) && a->b()->is_constant() && !b->is_constant())) std::swap(a, b);
    if (b->is_constant() && a->bound.within(b->bound)) return a;
    if (b->is_constant() && a->op == Op::intersect && a->b()->is_constant() && !a->single)
      return intersect(a->a(), cells(a->b()->bound & b->bound));
    if (is_guarded(b) && b->b() == all()) return select(b->a(), a, b->c());
    if (b->op == Op::except && b->a() == all() && b->b()->op == Op::fill) return except(a, b->b());
    a = as_seen_within(a, b);
    b = as_seen_within(b, a);
  }
  // One ray from one cell has only one cell that stops it.
  const bool is_blocker = a->op == Op::ray && a->a()->single && lists_[a->immediate].size() == 1 &&
                          formulas_.both(a->b()->formula, b->formula) == Formulas::never;
  return boolean(Op::intersect, {a, b},
                 {.bound = a->bound & b->bound, .single = a->single || b->single || is_blocker},
                 formulas_.both(a->formula, b->formula));
}

Value Graph::except(Value a, Value b) {
  require_alike(a, b);
  if (a->is_nothing() || b->is_nothing()) return a;
  if (a->type == Type::set) {
    if (b->is_constant()) return intersect(a, cells(all_ - b->bound));
    if ((a->bound & b->bound).empty()) return a;
    if (b->op == Op::except && b->a() == a) return intersect(a, b->b());
    if (is_guarded(b) && b->b() == all()) return select(complement(b->a()), a, b->c());
  }
  return boolean(Op::except, {a, b}, {.bound = a->bound, .single = a->single},
                 formulas_.except(a->formula, b->formula));
}

Value Graph::select(Value condition, Value a, Value b) {
  require_alike(a, b);
  if (condition->is_constant() || a == b) return condition->is_true() ? a : b;
  if (a->op == Op::select && a->a() == condition) return select(condition, a->b(), b);
  if (b->op == Op::select && b->a() == condition) return select(condition, a, b->c());
  if (a->type == Type::flag) {
    if (a->is_constant()) return a->is_true() ? unite(condition, b) : intersect(complement(condition), b);
    if (b->is_constant()) return b->is_true() ? unite(complement(condition), a) : intersect(condition, a);
  } else if (a->type == Type::set) {
    if (a->is_nothing()) return select(complement(condition), b, a);
    if (b->is_nothing() && is_guarded(a)) return select(intersect(condition, a->a()), a->b(), b);
    if (b->is_nothing() && condition->op == Op::any && lies_within(condition->a(), a) && a->single)
      return condition->a();
  } else {
    // Each link of a chain then has one use, and is not written again on both sides of the next.
    if (a->type != Type::order && a->op == Op::select && a->c() == b)
      return select(intersect(condition, a->a()), a->b(), b);
    return node(Op::select, a->type, {condition, a, b}, 0, {.range = a->range.joined(b->range)});
  }
  return boolean(Op::select, {condition, a, b},
                 {.bound = a->bound | b->bound,
                  .single = a->single && b->single,
                  .nonempty = a->nonempty && b->nonempty},
                 formulas_.choose(condition->formula, a->formula, b->formula));
}

Value Graph::step(Value a, int relation) {
  if (const Value known = find(Op::step, Type::set, {a}, relation)) return known;
  const KnownRelation& way = relations_[relation];
  const CellSet bound = way.relation.image(a->bound);
  if (a->is_constant()) return cells(bound);
  if (way.relation.shifts.size() == 1 && way.relation.shifts.begin()->first == 0)
    return intersect(a, cells(bound));
  // One more step after "none or more steps through X" is a ray.
  if (a->op == Op::unite && a->b()->op == Op::intersect) {
    const Value slide = a->b()->a();
    if (slide->op == Op::ray && slide->a() == a->a() && slide->b() == a->b()->b() &&
        lists_[slide->immediate] == std::vector{relation})
      return slide;
  }
  return node(Op::step, Type::set, {a}, relation, {.bound = bound, .single = a->single && way.is_function});
}

Value Graph::ray(Value from, Value over, const std::vector<int>& relations) {
  ++heavy_requests;
  const auto list = std::ranges::find(lists_, relations) - lists_.begin();
  if (list == std::ssize(lists_)) lists_.push_back(relations);
  if (const Value known = find(Op::ray, Type::set, {from, over}, list)) return known;
  // Starting again from what such a ray has passed finds nothing new.
  Values parts = {from};
  for (std::size_t i = 0; i < parts.size() && i < costs::most_ray_sources; ++i) {
    const Value part = parts[i];
    if (part->op == Op::unite || part->op == Op::intersect)
      parts.insert(parts.end(), part->operands.begin(), part->operands.end());
    if (part->op != Op::ray || part->b() != over || part->immediate != list || !lies_within(part->a(), from))
      continue;
    const Formula covered =
        formulas_.either(part->a()->formula, formulas_.both(part->formula, over->formula));
    if (formulas_.except(from->formula, covered) == Formulas::never) return part;
  }
  CellSet bound;
  for (const int way : relations) bound |= relation(way).ray(from->bound, over->bound);
  if (from->is_constant() && over->is_constant()) return cells(bound);
  if (over->is_nothing() && relations.size() == 1) return step(from, relations[0]);
  return node(Op::ray, Type::set, {from, over}, list, {.bound = bound});
}

Value Graph::fill(Value from, Value over, int relation) {
  ++heavy_requests;
  if (over->is_nothing()) return from;
  if (const Value known = find(Op::fill, Type::set, {from, over}, relation)) return known;
  const CellSet bound = from->bound | (this->relation(relation).ray(from->bound, over->bound) & over->bound);
  if (from->is_constant() && over->is_constant()) return cells(bound);
  return node(Op::fill, Type::set, {from, over}, relation, {.bound = bound, .nonempty = from->nonempty},
              formulas_.either(from->formula, part_of(over)));
}

Value Graph::first(Value a) {
  if (a->single) return a;
  if (a->is_constant()) return cells(CellSet::of(a->bound.first()));
  return node(Op::first, Type::set, {a}, 0, {.bound = a->bound, .single = true, .nonempty = a->nonempty},
              part_of(a));
}

Value Graph::nth(Value a, Value index) {
  if (a->single || index->is_nothing()) return first(a);
  return node(Op::nth, Type::set, {a, index}, 0, {.bound = a->bound, .single = true}, part_of(a));
}

Value Graph::cell(Value code) {
  if (code->is_constant())
    return code->immediate <= 0 ? none() : cells(CellSet::of(static_cast<int>(code->immediate) - 1) & all_);
  return node(Op::cell, Type::set, {code}, 0, {.bound = all_, .single = true});
}

Value Graph::code(Value cell) {
  if (cell->op == Op::cell) return cell->a();
  return select(any(cell), add(make(Op::bit, Type::integer, {cell}), 1), number(0));
}

Value Graph::any(Value a) {
  if (a->is_constant() || a->nonempty) return flag(a->nonempty);
  if (a->op == Op::first) return any(a->a());
  if (a->op == Op::cell) return less(number(0), a->a());
  if (is_guarded(a)) return intersect(a->a(), any(a->b()));
  return node(Op::any, Type::flag, {a}, 0, {});
}

Value Graph::count(Value a) {
  if (a->is_constant()) return number(a->bound.count());
  if (a->single) return as_integer(any(a));
  return node(Op::count, Type::integer, {a}, 0, {.range = {a->nonempty ? 1 : 0, a->bound.count()}});
}

Value Graph::same(Value a, Value b) {
  if (a->type == Type::set) return complement(any(unite(except(a, b), except(b, a))));
  return a->type == Type::flag ? select(a, b, complement(b)) : equal(a, b);
}

}  // namespace gamec::ir
