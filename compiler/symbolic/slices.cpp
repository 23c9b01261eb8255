#include "symbolic/slices.h"

#include "symbolic/preimage.h"
#include "symbolic/tabulation.h"

namespace gamec::symbolic {
namespace {

using ir::Op;
using ir::Value;

bool fits_planes(const Range& range) {
  return range.within({-(std::int64_t{1} << 32), std::int64_t{1} << 32}) &&
         range.high - range.low < std::int64_t{1} << costs::most_planes;
}

}  // namespace

Value Slices::comparing(Value flag) { return compared(flag->op, flag->a(), flag->b()); }

Value Slices::compared(Op op, Value a, Value b) {
  const Maybe left = sliced(a);
  const Maybe difference = left ? sum(left, times(sliced(b), -1)) : left;
  if (!difference) return nullptr;
  graph_.note(ir::Strategy::number_sliced);
  const std::int64_t zero = -difference->offset;
  if (zero < 0 || zero > difference->most()) return op == Op::less && zero > 0 ? graph_.all() : graph_.none();
  Value holds = op == Op::less ? graph_.none() : graph_.all();
  for (std::size_t i = 0; i < difference->planes.size(); ++i) {
    const Value bits = difference->planes[i];
    holds = ((zero >> i) & 1) == 0 ? graph_.except(holds, bits)
            : op == Op::less       ? graph_.unite(holds, graph_.complement(bits))
                                   : graph_.intersect(holds, bits);
  }
  return holds;
}

Value Slices::summed(Value number, Value cells) {
  const Maybe each = sliced(number);
  if (!each) return nullptr;
  graph_.note(ir::Strategy::number_sliced);
  Value total = graph_.arithmetic(Op::multiply, graph_.count(cells), each->offset);
  for (std::size_t i = 0; i < each->planes.size(); ++i)
    total = graph_.add(total,
                       graph_.arithmetic(Op::multiply, graph_.count(graph_.intersect(cells, each->planes[i])),
                                         std::int64_t{1} << i));
  return total;
}

Slices::Maybe Slices::sliced(Value number) {
  if (const auto known = known_.find(number); known != known_.end()) return known->second;
  Maybe made = !preimage_.varies(number) ? spread(number) : tabulated(number);
  if (!made && preimage_.varies(number) && fits_planes(number->range)) made = sliced_anew(number);
  return known_[number] = made;
}

Slices::Maybe Slices::sliced_anew(Value number) {
  const Value a = number->operands.empty() ? nullptr : number->a();
  const Value b = number->operands.size() < 2 ? nullptr : number->b();
  switch (number->op) {
    case Op::assume: return sliced(a);
    case Op::count: return counted(a);
    case Op::add:
    case Op::subtract: {
      const Maybe left = sliced(a);
      return left ? sum(left, times(sliced(b), number->op == Op::add ? 1 : -1)) : left;
    }
    case Op::multiply:
      if (!a->is_constant() && !b->is_constant()) return std::nullopt;
      return times(sliced(a->is_constant() ? b : a), (a->is_constant() ? a : b)->immediate);
    case Op::select:
    case Op::least:
    case Op::greatest: {
      const Value where = number->op == Op::select ? preimage_.exactly(a) : compared(Op::less, a, b);
      if (where == nullptr) return std::nullopt;
      const Maybe then = sliced(number->op == Op::least ? a : b);
      return chosen(where, then, sliced(number->op == Op::greatest ? a : number->operands.back()));
    }
    default: return std::nullopt;
  }
}

Slices::Maybe Slices::tabulated(Value number) {
  const auto numbers = numbers_of(graph_, preimage_.member(), number);
  if (!numbers || numbers->empty()) return std::nullopt;
  Range range = {numbers->begin()->second, numbers->begin()->second};
  for (const auto& [bit, value] : *numbers) range = range.joined({value, value});
  if (!fits_planes(range)) return std::nullopt;
  Sliced made{range.low};
  for (std::int64_t weight = 1; weight <= range.high - range.low; weight *= 2) {
    CellSet cells;
    for (const auto& [bit, value] : *numbers) {
      if (((value - range.low) & weight) != 0) cells.insert(bit);
    }
    made.planes.push_back(graph_.cells(cells));
  }
  return made;
}

// The same at every cell.
Slices::Maybe Slices::spread(Value number) {
  if (!fits_planes(number->range)) return std::nullopt;
  Sliced made{number->range.low};
  for (std::int64_t weight = 1; weight <= number->range.high - made.offset; weight *= 2) {
    const Value bit = graph_.arithmetic(Op::bit_and, graph_.add(number, -made.offset), weight);
    made.planes.push_back(graph_.select(graph_.less(graph_.number(0), bit), graph_.all(), graph_.none()));
  }
  return made;
}

Slices::Maybe Slices::counted(Value set) {
  const auto parts = preimage_.displaced(set, costs::most_counted_steps);
  if (!parts) return std::nullopt;
  Maybe total = Sliced();
  for (std::uint64_t terms = 0; const auto& [distance, cells] : *parts) {
    const int back = graph_.intern(ir::Relation::translation(graph_.board(), -distance));
    total = sum(total, Sliced{0, {graph_.step(cells, back)}});
    if (total) total->planes.resize(std::min<std::size_t>(total->planes.size(), std::bit_width(++terms)));
  }
  return total;
}

Slices::Maybe Slices::sum(const Maybe& a, const Maybe& b) {
  if (!a || !b) return std::nullopt;
  const auto one_of = [&](Value x, Value y) {
    return graph_.except(graph_.unite(x, y), graph_.intersect(x, y));
  };
  Sliced made{a->offset + b->offset};
  Value carry = graph_.none();
  for (std::size_t i = 0; i < std::max(a->planes.size(), b->planes.size()); ++i) {
    const Value half = one_of(plane(*a, i), plane(*b, i));
    made.planes.push_back(one_of(half, carry));
    const Value both = graph_.intersect(plane(*a, i), plane(*b, i));
    carry = graph_.unite(both, graph_.intersect(half, carry));
  }
  if (!carry->is_nothing()) made.planes.push_back(carry);
  return made.planes.size() <= costs::most_planes ? Maybe(made) : std::nullopt;
}

Slices::Maybe Slices::times(Maybe a, std::int64_t factor) {
  if (!a || !fits_planes({std::min<std::int64_t>(factor, 0), std::max<std::int64_t>(factor, 0)}))
    return std::nullopt;
  if (factor < 0) {
    a->offset = -a->offset - a->most();
    for (Value& bits : a->planes) bits = graph_.complement(bits);
    factor = -factor;
  }
  Maybe total = Sliced();
  for (; factor > 0; factor /= 2) {
    if (factor % 2 != 0) total = sum(total, a);
    a->offset *= 2;
    a->planes.insert(a->planes.begin(), graph_.none());
  }
  return total;
}

Slices::Maybe Slices::from_offset(const Sliced& a, std::int64_t offset) {
  Sliced excess{offset - a.offset};
  for (std::int64_t rest = a.offset - offset; rest > 0; rest /= 2)
    excess.planes.push_back(rest % 2 != 0 ? graph_.all() : graph_.none());
  return sum(a, excess);
}

Slices::Maybe Slices::chosen(Value where, const Maybe& a, const Maybe& b) {
  if (!a || !b) return std::nullopt;
  Sliced made{std::min(a->offset, b->offset)};
  const Maybe then = from_offset(*a, made.offset);
  const Maybe otherwise = from_offset(*b, made.offset);
  if (!then || !otherwise) return std::nullopt;
  for (std::size_t i = 0; i < std::max(then->planes.size(), otherwise->planes.size()); ++i) {
    const Value taken = graph_.intersect(where, plane(*then, i));
    made.planes.push_back(graph_.unite(taken, graph_.except(plane(*otherwise, i), where)));
  }
  return made;
}

}  // namespace gamec::symbolic
