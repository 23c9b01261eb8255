#include "symbolic/preimage.h"

#include "i18n/tr.h"
#include "ir/analysis.h"
#include "symbolic/tabulation.h"

namespace gamec::symbolic {

using ir::Op;
using ir::Type;
using ir::Value;

Preimage::Preimage(ir::Graph& graph, Value candidates)
    : graph_(graph),
      candidates_(candidates),
      scope_(graph.new_scope()),
      member_(
          graph.parameter(scope_, Type::set, {.bound = candidates->bound, .single = true, .nonempty = true})),
      range_(graph, {{member_, candidates}}),
      slices_(*this, graph) {}

Bounds Preimage::of(Value flag, bool estimate) {
  estimate_ = estimate;
  return each({candidates_, candidates_}, holding(flag),
              [&](Value a, Value b) { return graph_.intersect(a, b); });
}

std::string_view Preimage::obstacle(Value flag) {
  if (of(flag, false).is_exact()) return {};
  if (flag->op == Op::unite || flag->op == Op::intersect || flag->op == Op::except ||
      flag->op == Op::select) {
    for (const Value part : flag->operands) {
      if (const std::string_view found = obstacle(part); !found.empty()) return found;
    }
  }
  const ir::Values nodes = ir::reachable({flag});
  const auto takes = [&](Op op) {
    return std::ranges::any_of(nodes, [&](Value node) { return node->op == op && varies(node); });
  };
  if (takes(Op::load_half)) return translatable("this looks for the position in a history");
  if (takes(Op::loop) || takes(Op::recursion))
    return translatable("this takes a loop of its own for each move");
  if (takes(Op::less) || takes(Op::equal))
    return translatable("this compares numbers that differ from move to move");
  return translatable(
      "this reads the chosen cell in more than one way, as a walk does over the position that the move "
      "has changed");
}

Bounds Preimage::everywhere_if(Bounds flag) {
  return each(flag, flag,
              [&](Value condition, Value) { return graph_.select(condition, graph_.all(), graph_.none()); });
}

Bounds Preimage::choosing(Bounds condition, Bounds a, Bounds b) {
  const Bounds then = each(condition, a, [&](Value x, Value y) { return graph_.intersect(x, y); });
  const Bounds otherwise =
      each(b, condition.flipped(), [&](Value x, Value y) { return graph_.except(x, y); });
  return each(then, otherwise, [&](Value x, Value y) { return graph_.unite(x, y); });
}

Bounds Preimage::holding(Value flag) {
  if (!varies(flag)) return everywhere_if({flag, flag});
  if (const auto known = holding_.find({flag, estimate_}); known != holding_.end()) return known->second;
  const ir::Attribution attribution(graph_, flag->origin);
  Bounds result = {graph_.none(), graph_.all()};
  if (flag->op == Op::unite || flag->op == Op::intersect || flag->op == Op::except) {
    const Bounds a = holding(flag->a());
    const Bounds b = holding(flag->b());
    result = each(a, flag->op == Op::except ? b.flipped() : b,
                  [&](Value x, Value y) { return graph_.make(flag->op, Type::set, {x, y}); });
  } else if (flag->op == Op::select) {
    const Bounds condition = holding(flag->a());
    const Bounds then = holding(flag->b());
    result = choosing(condition, then, holding(flag->c()));
  } else if (flag->op == Op::any) {
    const Bounds found = meeting(flag->a(), {graph_.all(), graph_.all()});
    if (estimate_ || found.is_exact()) result = found;
  }
  const bool compares = flag->op == Op::less || flag->op == Op::equal;
  if (!result.is_exact()) {
    Value exact = cells_where(graph_, member_, flag);
    if (exact == nullptr && compares) exact = slices_.comparing(flag);
    if (exact != nullptr) result = {exact, exact};
  }
  return holding_[{flag, estimate_}] = result;
}

// The candidates for which the set meets the goal.
Bounds Preimage::meeting(Value set, Bounds goal) {
  if (goal.high->is_nothing()) return goal;
  if (set == member_) return goal;
  const std::tuple key(set, goal.low, goal.high, estimate_);
  if (const auto known = meeting_.find(key); known != meeting_.end()) return known->second;
  // Each way through a path that forks and joins brings a goal of its own, and they can be countless.

  const Bounds result = ++goals_[set] > costs::most_goals ? bounded(set, goal) : meeting_anew(set, goal);
  return meeting_[key] = result;
}

Bounds Preimage::meeting_anew(Value set, Bounds goal) {
  const auto both = [&](Value x, Value y) { return graph_.intersect(x, y); };
  const auto without = [&](Value x, Value y) { return graph_.except(x, y); };
  const int back = set->op == Op::step || set->op == Op::fill ? graph_.reversed(set->immediate) : 0;
  switch (varies(set) ? set->op : Op::constant) {
    case Op::assume: return meeting(set->a(), goal);
    case Op::unite: {
      if (const Value around = as_one_step(set)) return meeting(around, goal);
      const Bounds first = meeting(set->a(), goal);
      return each(first, meeting(set->b(), goal), [&](Value x, Value y) { return graph_.unite(x, y); });
    }
    case Op::intersect: {
      Value a = set->a();
      Value b = set->b();
      if (!varies(a) || (varies(b) && std::pair(b->single, b->cost) > std::pair(a->single, a->cost)))
        std::swap(a, b);
      return meeting(a, each(goal, range_(b), both));
    }
    case Op::except:
      if (!varies(set->a())) return remaining(set, goal);
      return meeting(set->a(), each(goal, range_(set->b()).flipped(), without));
    case Op::select: {
      const Bounds condition = holding(set->a());
      const bool implies_any = set->a()->op == Op::any && graph_.lies_within(set->a()->a(), set->b());
      if (implies_any && set->c()->is_nothing() && goal.low == graph_.all()) return condition;
      const Bounds then = meeting(set->b(), goal);
      return choosing(condition, then, meeting(set->c(), goal));
    }
    case Op::step:
      return meeting(set->a(), each(goal, goal, [&](Value x, Value) { return graph_.step(x, back); }));
    case Op::ray: {
      std::vector<int> ways;
      for (const int way : graph_.relation_list(set->immediate)) ways.push_back(graph_.reversed(way));
      return meeting(set->a(), each(goal, range_(set->b()),
                                    [&](Value x, Value over) { return graph_.ray(x, over, ways); }));
    }
    case Op::fill:
      return meeting(set->a(), each(goal, range_(set->b()), [&](Value x, Value over) {
                       if (over == set->b() && graph_.lies_within(set->a(), over))
                         return graph_.fill(graph_.intersect(x, over), over, back);
                       return graph_.unite(
                           x, graph_.step(graph_.fill(graph_.intersect(x, over), over, back), back));
                     }));
    default: break;
  }
  return bounded(set, goal);
}

// The steps in several directions from one fill, so that it is run backwards only once; or null.
Value Preimage::as_one_step(Value set) {
  if (set->op != Op::unite) return set->op == Op::step && set->a()->op == Op::fill ? set : nullptr;
  const Value b = as_one_step(set->b());
  const Value a = b != nullptr ? as_one_step(set->a()) : nullptr;
  if (a == nullptr || a->op != Op::step || b->op != Op::step || a->a() != b->a()) return nullptr;
  return graph_.step(a->a(),
                     graph_.intern(graph_.relation(a->immediate).joined(graph_.relation(b->immediate))));
}

// Of a fixed set without one that varies.
Bounds Preimage::remaining(Value set, Bounds goal) {
  const Value whole = set->a();
  const Value taken = set->b();
  if (!goal.is_exact()) return bounded(set, goal);
  const Value wanted = graph_.intersect(whole, goal.low);
  if (wanted->single || ir::bare(taken) == member_) {
    const Value one = graph_.first(wanted);
    const Bounds spared =
        each(everywhere_if({graph_.any(one), graph_.any(one)}), meeting(taken, {one, one}).flipped(),
             [&](Value x, Value y) { return graph_.except(x, y); });
    const Value has_more = graph_.any(graph_.except(wanted, one));
    return each(spared, spared, [&](Value x, Value) { return graph_.select(has_more, graph_.all(), x); });
  }
  if (taken->op == Op::except) {
    const Bounds first = meeting(graph_.except(whole, taken->a()), goal);
    return each(first, meeting(taken->b(), {wanted, wanted}),
                [&](Value x, Value y) { return graph_.unite(x, y); });
  }
  return bounded(set, goal);
}

Bounds Preimage::bounded(Value set, Bounds goal) {
  return everywhere_if(
      each(range_(set), goal, [&](Value x, Value y) { return graph_.any(graph_.intersect(x, y)); }));
}

Value Preimage::exactly(Value flag) {
  const bool outer = std::exchange(estimate_, false);
  const Bounds found = holding(flag);
  estimate_ = outer;
  return found.is_exact() ? found.low : nullptr;
}

Value Preimage::united(Value set, Value among) {
  if (!varies(set)) return graph_.select(graph_.any(among), set, graph_.none());
  if (set == member_) return among;
  if (const auto known = united_.find({set, among}); known != united_.end()) return known->second;
  Value result = nullptr;
  if (set->op == Op::assume) {
    result = united(set->a(), among);
  } else if (set->op == Op::unite || set->op == Op::select) {
    const Value passing = set->op == Op::select ? exactly(set->a()) : nullptr;
    if (set->op == Op::unite || passing != nullptr) {
      const Value a =
          passing == nullptr ? united(set->a(), among) : united(set->b(), graph_.intersect(among, passing));
      const Value b =
          passing == nullptr ? united(set->b(), among) : united(set->c(), graph_.except(among, passing));
      if (a != nullptr && b != nullptr) result = graph_.unite(a, b);
    }
  } else if (set->op == Op::step || set->op == Op::intersect || set->op == Op::except || set->op == Op::ray ||
             set->op == Op::fill) {
    ir::Values operands = set->operands;
    if (set->op == Op::intersect && !varies(operands[0])) std::swap(operands[0], operands[1]);
    if (operands.size() == 1 || !varies(operands[1])) operands[0] = united(operands[0], among);
    if (operands[0] != nullptr &&
        std::ranges::none_of(operands, [&](Value operand) { return varies(operand); })) {
      result = graph_.make(set->op, Type::set, operands, set->immediate);
    }
  }
  if (const std::optional<ir::Relation> ways =
          result == nullptr ? relation_of(graph_, member_, set) : std::nullopt;
      ways && (among->is_constant() || ways->shifts.size() <= costs::most_counted_steps))
    result = graph_.step(among, graph_.intern(*ways));
  return united_[{set, among}] = result;
}

std::optional<Preimage::Displaced> Preimage::displaced(Value set, std::size_t most) {
  if (set->is_nothing()) return Displaced();
  if (!varies(set)) return std::nullopt;
  if (ir::bare(set) == member_) return Displaced{{0, candidates_}};
  if (!displaced_.contains(set)) {
    std::optional<Displaced> made = displaced_anew(set, costs::most_steps_on_the_way);
    if (made) std::erase_if(*made, [](const auto& part) { return part.second->is_nothing(); });
    displaced_[set] = std::move(made);
  }
  const std::optional<Displaced>& result = displaced_.at(set);
  return result && result->size() <= most ? result : std::nullopt;
}

std::optional<Preimage::Displaced> Preimage::displaced_anew(Value set, std::size_t most) {
  Displaced result;
  const auto add = [&](int distance, Value cells) {
    Value& part = result.try_emplace(distance, graph_.none()).first->second;
    part = graph_.unite(part, cells);
  };
  const auto moved = [&](Value cells, int distance) {
    return graph_.step(cells, graph_.intern(ir::Relation::translation(graph_.board(), distance)));
  };
  if (set->op == Op::unite || set->op == Op::select) {
    const bool chooses = set->op == Op::select;
    const Value passing = chooses ? exactly(set->a()) : nullptr;
    if (chooses && passing == nullptr) return std::nullopt;
    for (const bool is_first : {true, false}) {
      const auto parts = displaced(set->operands[(chooses ? 1 : 0) + (is_first ? 0 : 1)], most);
      if (!parts) return std::nullopt;
      for (const auto& [distance, cells] : *parts) {
        add(distance, chooses ? graph_.make(is_first ? Op::intersect : Op::except, Type::set,
                                            {cells, moved(passing, distance)})
                              : cells);
      }
    }
    return result;
  }
  if (set->op != Op::step && set->op != Op::intersect && set->op != Op::except) return std::nullopt;
  const bool swapped = set->op == Op::intersect && !varies(set->a());
  const auto parts = displaced(set->operands[swapped ? 1 : 0], most);
  if (!parts) return std::nullopt;
  for (const auto& [distance, cells] : *parts) {
    if (set->op == Op::step) {
      for (const auto& [further, from] : ir::Relation(graph_.relation(set->immediate)).shifts) {
        add(distance + further, graph_.step(cells, graph_.intern({{{further, from}}})));
      }
    } else if (const Value other = set->operands[swapped ? 0 : 1]; !varies(other)) {
      add(distance, graph_.make(set->op, Type::set, {cells, other}));
    } else if (const auto others = displaced(other, most)) {
      add(distance, graph_.make(set->op, Type::set,
                                {cells, others->contains(distance) ? others->at(distance) : graph_.none()}));
    } else {
      return std::nullopt;
    }
  }
  return result;
}

ir::Values Preimage::guards(Value value) {
  ir::Values found;
  for (const Value node : ir::reachable({value})) {
    // What a loop within the value asks cannot be asked outside it.
    if (node->op != Op::any || node->a()->op != Op::intersect ||
        !std::ranges::includes(value->scopes, node->scopes))
      continue;
    for (const auto& [cell, set] :
         {std::pair(node->a()->a(), node->a()->b()), std::pair(node->a()->b(), node->a()->a())}) {
      if (ir::bare(cell) == member_ && !varies(set) && std::ranges::count(found, set) == 0)
        found.push_back(set);
    }
  }
  return found;
}

}  // namespace gamec::symbolic
