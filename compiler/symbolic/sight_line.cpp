#include "symbolic/sight_line.h"

namespace gamec::symbolic {

using ir::Op;
using ir::Value;

Value SightLine::seen(Value set) {
  if (set->id < cell_->id) return set;
  if (const auto known = seen_.find(set); known != seen_.end()) return known->second;
  Value made = set;
  if (const std::optional<int> line = line_of(set);
      graph_.lies_within(set, cell_) || (line && never_meets(*line))) {
    made = graph_.none();
  } else if (set->op == Op::select || set->op == Op::unite || set->op == Op::intersect ||
             set->op == Op::except) {
    ir::Values operands = set->operands;
    for (Value& operand : std::span(operands).last(2)) operand = seen(operand);
    if (operands != set->operands) made = graph_.make(set->op, set->type, operands);
  }
  return seen_[set] = made;
}

std::optional<int> SightLine::line_of(Value set) {
  if (set->id < cell_->id) return std::nullopt;
  if (const auto known = lines_.find(set); known != lines_.end()) return known->second;
  std::optional<int> found;
  if (set->op == Op::step || (set->op == Op::ray && graph_.relation_list(set->immediate).size() == 1)) {
    const int way =
        set->op == Op::step ? static_cast<int>(set->immediate) : graph_.relation_list(set->immediate)[0];
    if (set->a() == cell_ || line_of(set->a()) == way) found = way;
  } else if (set->op == Op::intersect || set->op == Op::except) {
    found = line_of(set->a());
    if (!found && set->op == Op::intersect) found = line_of(set->b());
  } else if (set->op == Op::select && set->c()->is_nothing()) {
    found = line_of(set->b());
  }
  return lines_[set] = found;
}

bool SightLine::never_meets(int other) {
  const auto [known, is_new] = apart_.try_emplace(other, other != relation_);
  if (!is_new) return known->second;
  const auto ray = [&](int way, int bit) {
    return graph_.relation(way).ray(CellSet::of(bit), graph_.board());
  };
  cell_->bound.for_each([&, &is_apart = known->second](int bit) {
    is_apart = is_apart && (ray(other, bit) & ray(relation_, bit)).empty();
  });
  return known->second;
}

}  // namespace gamec::symbolic
