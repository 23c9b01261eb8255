// Arithmetic, with range analysis: a comparison that the ranges decide costs nothing.
#include <stdexcept>

#include "base/costs.h"
#include "ir/graph.h"

namespace gamec::ir {
namespace {

constexpr std::uint64_t low_half = 0xffffffff;

Range range_of(Op op, const Range& a, const Range& b) {
  switch (op) {
    case Op::add: return a + b;
    case Op::subtract: return a - b;
    case Op::multiply: return a * b;
    case Op::divide: return a / b;
    case Op::remainder: return a % b;
    case Op::least: return a.least(b);
    case Op::greatest: return a.greatest(b);
    case Op::bit_and: return b.low >= 0 ? Range{0, b.high} : Range{};
    case Op::bit_or: return a.low >= 0 && b.low >= 0 ? Range{std::max(a.low, b.low), (a + b).high} : Range{};
    case Op::shift_right:
      if (b.low != b.high || b.low <= 0) return {};
      return {0, fold(op, a.low >= 0 ? a.high : -1, b.low)};
    default: return {};
  }
}

// Whether a comparison with a constant is better made of each side of a choice.
bool chooses_constant(Value value) {
  return value->op == Op::select && (value->b()->is_constant() || value->c()->is_constant()) &&
         value->cost < costs::costliest_split_select;
}

bool are_nested_counts(Graph& graph, Value inner, Value outer) {
  return inner->op == Op::count && outer->op == Op::count && graph.lies_within(inner->a(), outer->a());
}

}  // namespace

std::int64_t fold(Op op, std::int64_t a, std::int64_t b) {
  const auto x = static_cast<std::uint64_t>(a);
  const auto y = static_cast<std::uint64_t>(b);
  switch (op) {
    case Op::add: return static_cast<std::int64_t>(x + y);
    case Op::subtract: return static_cast<std::int64_t>(x - y);
    case Op::multiply: return static_cast<std::int64_t>(x * y);
    case Op::multiply_halves: return static_cast<std::int64_t>((x & low_half) * (y & low_half));
    case Op::divide: return b == 0 ? 0 : floor_divide(a, b);
    case Op::remainder: return b == 0 ? 0 : floor_remainder(a, b);
    case Op::least: return std::min(a, b);
    case Op::greatest: return std::max(a, b);
    case Op::bit_and: return a & b;
    case Op::bit_or: return a | b;
    case Op::bit_xor: return a ^ b;
    case Op::shift_left: return static_cast<std::int64_t>(x << (y % 64));
    case Op::shift_right: return static_cast<std::int64_t>(x >> (y % 64));
    case Op::equal: return a == b ? 1 : 0;
    case Op::less: return a < b ? 1 : 0;
    default: throw std::logic_error("only arithmetic can be folded");
  }
}

Value Graph::arithmetic(Op op, Value a, Value b) {
  if (a->is_constant() && b->is_constant()) return number(fold(op, a->immediate, b->immediate));
  if (op == Op::subtract && a == b) return number(0);
  if (op == Op::subtract && are_nested_counts(*this, b, a)) return count(except(a->a(), b->a()));
  const bool zero_is_neutral = op == Op::add || op == Op::bit_or || op == Op::bit_xor;
  if (a->is_nothing() && zero_is_neutral) return b;
  if (b->is_nothing() &&
      (zero_is_neutral || op == Op::subtract || op == Op::shift_left || op == Op::shift_right))
    return a;
  if (b == number(1) && (op == Op::multiply || op == Op::divide)) return a;
  if (op == Op::least || op == Op::greatest) {
    if (a->range.high <= b->range.low) return op == Op::least ? a : b;
    if (b->range.high <= a->range.low) return op == Op::least ? b : a;
  }
  if (b->is_constant() && a->op == Op::select && a->b()->is_constant() && a->c()->is_constant()) {
    return select(a->a(), arithmetic(op, a->b(), b), arithmetic(op, a->c(), b));
  }
  return node(op, Type::integer, {a, b}, 0, {.range = range_of(op, a->range, b->range)});
}

// A comparison that needs no counting, since it only asks whether some set is empty; otherwise null.
Value Graph::compared_counts(Op op, Value a, Value b) {
  const auto has_gap = [&](Value counted) { return any(except(cells(counted->a()->bound), counted->a())); };
  if (op == Op::equal) {
    if (a->op != Op::count) return nullptr;
    if (are_nested_counts(*this, b, a)) std::swap(a, b);
    if (are_nested_counts(*this, a, b)) return complement(any(except(b->a(), a->a())));
    if (b->is_nothing()) return complement(any(a->a()));
    return b == number(a->range.high) ? complement(has_gap(a)) : nullptr;
  }
  if (are_nested_counts(*this, b, a)) return flag(false);
  if (are_nested_counts(*this, a, b)) return any(except(b->a(), a->a()));
  if (a->op == Op::count && b->is_constant())
    return b->immediate == 1 ? complement(any(a->a())) : b->immediate == a->range.high ? has_gap(a) : nullptr;
  if (b->op == Op::count && a->is_constant())
    return a->is_nothing()                     ? any(b->a())
           : a->immediate == b->range.high - 1 ? complement(has_gap(b))
                                               : nullptr;
  return nullptr;
}

Value Graph::equal(Value a, Value b) {
  if (a->is_constant()) std::swap(a, b);
  if (a == b || a->range.high < b->range.low || b->range.high < a->range.low) return flag(a == b);
  if (b->is_constant() && chooses_constant(a)) return select(a->a(), equal(a->b(), b), equal(a->c(), b));
  if (const Value plain = compared_counts(Op::equal, a, b)) return plain;
  return node(Op::equal, Type::flag, {a, b}, 0, {});
}

Value Graph::less(Value a, Value b) {
  if (a->range.high < b->range.low) return flag(true);
  if (a == b || a->range.low >= b->range.high) return flag(false);
  if (b->is_constant() && chooses_constant(a)) return select(a->a(), less(a->b(), b), less(a->c(), b));
  if (a->is_constant() && chooses_constant(b)) return select(b->a(), less(a, b->b()), less(a, b->c()));
  if (const Value plain = compared_counts(Op::less, a, b)) return plain;
  return node(Op::less, Type::flag, {a, b}, 0, {});
}

}  // namespace gamec::ir
