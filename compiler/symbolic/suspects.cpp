#include "symbolic/suspects.h"

#include <set>

namespace gamec::symbolic {
namespace {

using ir::Op;
using ir::Type;
using ir::Value;

std::vector<std::pair<Value, Value>> unknowns_of(const std::vector<Touch>& touches, Value most) {
  std::vector<std::pair<Value, Value>> all;
  all.reserve(touches.size());
  for (const Touch& touch : touches) all.emplace_back(touch.cell, most != nullptr ? most : touch.within);
  return all;
}

// A value "strays" if it grows past its upper bound for a move that touches nothing, or shrinks below its
// lower one. A walk that strays has a last cell at which it does, and from there on it is as it was.
class Tracer {
 public:
  Tracer(ir::Graph& graph, const std::vector<Touch>& touches)
      : graph_(graph),
        touches_(touches),
        still_(graph, unknowns_of(touches, graph.none())),
        moved_(graph, unknowns_of(touches, nullptr)),
        found_(touches.size()) {}

  std::optional<Suspects> run(Value flag, bool value) {
    trace_flag(flag, graph_.flag(true), !value);
    if (has_failed_ || !has_walked_) return std::nullopt;
    Suspects result{value ? still_(flag).low : graph_.complement(still_(flag).high)};
    for (const auto& parts : found_) {
      Value& all = result.cells.emplace_back(graph_.none());
      Value any_guard = graph_.flag(false);
      for (const auto& [cells, guard] : parts) {
        all = graph_.unite(all, graph_.select(guard, cells, graph_.none()));
        any_guard = graph_.unite(any_guard, guard);
      }
      // Most often none holds, and that is asked for all directions at once.
      if (parts.size() > 1) all = graph_.select(any_guard, graph_.settled(all, *all), graph_.none());
    }
    return result;
  }

 private:
  // What is within a mask before the move, on the side that matters.
  Value before(Value set, bool grows) { return grows ? still_(set).high : still_(set).low; }
  // The same for any move; but what shrinks is only lost from where it was.
  Value after(Value set, bool grows) { return grows ? furthest(set, true) : still_(set).low; }
  Value outside(Value set, bool grows) { return grows ? furthest(set, false) : still_(set).high; }

  // Where a mask strays. Its formula knows that a captured piece's cell does not become empty.
  Value strayed(Value set, bool grows) {
    return grows ? graph_.except(set, before(set, true)) : graph_.except(before(set, false), set);
  }

  // The one touch at which alone a mask can stray, if there is one.
  const Touch* culprit(Value set, bool grows) {
    if (walks(set)) return nullptr;
    const auto found = std::ranges::find_if(
        touches_, [&](const Touch& touch) { return graph_.lies_within(strayed(set, grows), touch.cell); });
    return found == touches_.end() ? nullptr : &*found;
  }

  Value furthest(Value set, bool grows) {
    const Touch* touch = still_.varies(set) ? culprit(set, grows) : nullptr;
    if (touch == nullptr) return grows ? moved_(set).high : moved_(set).low;
    if (strayed(set, grows)->is_nothing()) return before(set, grows);
    return graph_.make(grows ? Op::unite : Op::except, Type::set, {before(set, grows), touch->within});
  }

  bool walks(Value set) {
    if (set->op == Op::step || set->op == Op::ray) return !set->a()->single || still_.varies(set);
    if (set->type != Type::set ||
        (set->op != Op::unite && set->op != Op::intersect && set->op != Op::except && set->op != Op::select))
      return false;
    if (!walks_.contains(set)) {
      const bool found = std::ranges::any_of(set->operands, [&](Value part) { return walks(part); });
      walks_[set] = found;
    }
    return walks_.at(set);
  }

  // The walk first, and then the mask.
  std::pair<Value, Value> sides(Value both) {
    const bool swaps = both->op == Op::intersect && walks(both->b()) &&
                       (!walks(both->a()) || both->b()->cost > both->a()->cost);
    return swaps ? std::pair(both->b(), both->a()) : std::pair(both->a(), both->b());
  }

  Value ray_back(Value ray, Value care, Value over) {
    std::vector<int> ways;
    for (const int way : graph_.relation_list(ray->immediate)) ways.push_back(graph_.reversed(way));
    return graph_.ray(care, over, ways);
  }

  bool is_spent() { return has_failed_ = has_failed_ || ++steps_ > costs::most_screened_steps; }

  // Whether a set can meet these cells.
  Value meets(Value set, Value care, bool grows) {
    if (care->is_nothing() || is_spent()) return graph_.flag(false);
    switch (walks(set) ? set->op : Op::constant) {
      case Op::unite:
      case Op::select: {
        const Value first = meets(set->operands[set->operands.size() - 2], care, grows);
        return graph_.unite(first, meets(set->operands.back(), care, grows));
      }
      case Op::intersect:
        return meets(sides(set).first, graph_.intersect(care, after(sides(set).second, grows)), grows);
      case Op::except: return meets(set->a(), graph_.except(care, outside(set->b(), grows)), grows);
      case Op::step: return meets(set->a(), graph_.step(care, graph_.reversed(set->immediate)), grows);
      case Op::ray: return meets(set->a(), ray_back(set, care, after(set->b(), grows)), grows);
      default: return graph_.any(graph_.intersect(care, after(set, grows)));
    }
  }

  void trace_flag(Value flag, Value guard, bool grows) {
    if (!still_.varies(flag) || !seen_.emplace(flag, nullptr, guard, grows).second) return;
    if (flag->op == Op::any) return trace(flag->a(), graph_.all(), guard, grows);
    // The bounds already allow for anything that a comparison might give.
    if (flag->op == Op::equal || flag->op == Op::less) return;
    if (flag->op == Op::select) trace_flag(flag->a(), guard, !grows);
    has_failed_ = has_failed_ || (flag->op != Op::unite && flag->op != Op::intersect &&
                                  flag->op != Op::except && flag->op != Op::select);
    for (std::size_t i = 0; i < flag->operands.size() && !has_failed_; ++i)
      trace_flag(flag->operands[i], guard, grows != (flag->op == Op::except && i == 1));
  }

  // Notes what a move must touch for the set to stray at the cells of `care`, which only matters under a
  // guard.
  void trace(Value set, Value care, Value guard, bool grows) {
    if (!still_.varies(set) || care->is_nothing() || guard->is_nothing() ||
        !seen_.emplace(set, care, guard, grows).second || is_spent())
      return;
    if (const Touch* touch = culprit(set, grows)) {
      const Value stray = strayed(set, grows);
      return stray->is_nothing() ? void()
                                 : note(touch->cell, graph_.intersect(care, moved_(stray).high), guard);
    }
    switch (set->op) {
      case Op::assume: return trace(set->a(), care, guard, grows);
      case Op::unite: trace(set->a(), care, guard, grows); return trace(set->b(), care, guard, grows);
      case Op::intersect:
      case Op::except: return trace_masked(set, care, guard, grows);
      case Op::select:
        if (before(set->b(), grows) != before(set->c(), grows)) {
          trace_flag(set->a(), guard, true);
          trace_flag(set->a(), guard, false);
        }
        trace(set->b(), care, guard, grows);
        return trace(set->c(), care, guard, grows);
      case Op::step:
        has_walked_ = true;
        return trace(set->a(), graph_.step(care, graph_.reversed(set->immediate)), guard, grows);
      case Op::ray: {
        has_walked_ = true;
        const Value line = ray_back(set, care, before(set->b(), grows));
        trace(set->a(), line, guard, grows);
        return trace(set->b(), line, graph_.intersect(guard, meets(set, care, grows)), grows);
      }
      default: has_failed_ = true;
    }
  }

  void trace_masked(Value set, Value care, Value guard, bool grows) {
    const auto [walk, mask] = sides(set);
    const bool keeps = set->op == Op::intersect;
    trace(walk,
          keeps ? graph_.intersect(care, before(mask, grows)) : graph_.except(care, before(mask, !grows)),
          guard, grows);
    if (!still_.varies(mask)) return;
    if (walks(walk))
      return trace(mask, care, graph_.intersect(guard, meets(walk, care, grows)), grows == keeps);
    trace(mask, graph_.intersect(care, after(walk, grows)), guard, grows == keeps);
  }

  void note(Value cell, Value care, Value guard) {
    const auto touch = std::ranges::find(touches_, cell, &Touch::cell);
    // If every cell is a suspect, the condition is about the chosen cell itself.
    if (touch == touches_.end() || graph_.lies_within(touch->within, care)) {
      has_failed_ = true;
      return;
    }
    const Value cells = graph_.intersect(care, touch->within);
    auto& parts = found_[touch - touches_.begin()];
    const auto known = std::ranges::find(parts, cells, &std::pair<Value, Value>::first);
    if (known == parts.end()) return parts.push_back({cells, guard});
    known->second = graph_.unite(known->second, guard);
  }

  ir::Graph& graph_;
  const std::vector<Touch>& touches_;
  Bounding still_;
  Bounding moved_;
  std::vector<std::vector<std::pair<Value, Value>>> found_;  // for each touch: cells, and when they count
  std::set<std::tuple<Value, Value, Value, bool>> seen_;
  std::map<Value, bool> walks_;
  int steps_ = 0;
  bool has_walked_ = false;
  bool has_failed_ = false;
};

}  // namespace

const std::optional<Suspects>& Suspicions::of(const std::vector<Touch>& touches, Value flag, bool value) {
  const ir::Attribution attribution(graph_, flag->origin);
  const auto [known, is_new] = known_.try_emplace({flag, value, touches.front().cell, touches.back().cell});
  if (is_new) known->second = Tracer(graph_, touches).run(flag, value);
  return known->second;
}

}  // namespace gamec::symbolic
