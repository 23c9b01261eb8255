#include "elaborate/terms.h"

#include "base/limits.h"
#include "elaborate/size.h"
#include "model/parts.h"

namespace gamec::elaborate {
namespace {

// Sizes stop growing just past the limit, so they cannot overflow.
template <typename Whole, typename Part>
void include(Whole& whole, const Part* part) {
  whole.size = std::min(whole.size + part->size, limits::terms + 1);
  whole.depth = std::max(whole.depth, part->depth + 1);
}

bool always_picks(const Path* path) {
  if (!path->picks || is<model::Step>(*path)) return path->picks;
  const std::vector<const Path*> parts = parts_of(*path).paths;
  if (is<model::Sequence>(*path)) return std::ranges::any_of(parts, always_picks);
  return std::ranges::all_of(parts, [](const Path* part) { return part->is_never() || always_picks(part); });
}

Range range_of(Operator operation, const Range& a, const Range& b) {
  switch (operation) {
    case Operator::add: return a + b;
    case Operator::subtract: return a - b;
    case Operator::multiply: return a * b;
    case Operator::divide: return a / b;
    case Operator::remainder: return a % b;
    case Operator::least: return a.least(b);
    case Operator::greatest: return a.greatest(b);
  }
  return {};
}

}  // namespace

Terms::Terms(model::Game& game) : game_(game) { game.arenas.push_back(arena_); }

const Term* Terms::make(Term term) {
  const model::Parts parts = parts_of(term);
  for (const Term* part : parts.terms) include(term, part);
  for (const Path* part : parts.paths) include(term, part);
  // A question about each cell is first tried on all cells at once, so it is written twice.
  if (const auto* gather = as<model::Gather>(term)) include(term, gather->each);
  for (const model::Block* block : parts.blocks) term.size += block->empty() ? 0 : 2 * size_of(*block);
  return &arena_->terms.emplace_back(std::move(term));
}

const Term* Terms::number(std::int64_t value) {
  return make({model::Number{value}, Sort::number, {value, value}});
}

const Term* Terms::flag(bool value) { return make({model::Number{value ? 1 : 0}, Sort::flag}); }

const Term* Terms::cells(const CellSet& value) {
  return make({model::Cells{value}, Sort::cells, {value.count(), value.count()}});
}

const Term* Terms::variable(int local) {
  return make({model::Variable{local}, game_.locals[local].sort, game_.locals[local].range});
}

const Term* Terms::some_cells(decltype(Term::form) form) {
  return make({std::move(form), Sort::cells, {0, game_.geometry.all.count()}});
}

const Term* Terms::turn_owner() { return make({model::TurnOwner{}, Sort::number, {0, game_.players() - 1}}); }

const Term* Terms::stage() {
  return make({model::Stage{}, Sort::number, {0, std::ssize(game_.description.stages) - 1}});
}

const Term* Terms::logic(Connective connective, const Term* a, const Term* b) {
  switch (connective) {
    case Connective::unite: return unite(a, b);
    case Connective::intersect: return intersect(a, b);
    case Connective::except: return except(a, b);
  }
  return nullptr;
}

const Term* Terms::unite(const Term* a, const Term* b) {
  if (a->is_nothing() || b->is_true()) return b;
  if (b->is_nothing() || a->is_true()) return a;
  if (a->is_constant() && b->is_constant()) return cells(a->cells() | b->cells());
  const std::int64_t most = a->sort == Sort::flag ? 1 : game_.geometry.all.count();
  return make(
      {model::Logic{Connective::unite, a, b}, a->sort, {0, std::min(most, a->range.high + b->range.high)}});
}

const Term* Terms::intersect(const Term* a, const Term* b) {
  const auto covers = [&](const Term* one, const Term* other) {
    return one->is_true() || (is<model::Cells>(*one) && one->cells() == game_.geometry.all) ||
           (is<model::Occupied>(*one) && is<model::Owned>(*other));
  };
  if (a->is_nothing() || covers(b, a)) return a;
  if (b->is_nothing() || covers(a, b)) return b;
  if (a->is_constant() && b->is_constant()) return cells(a->cells() & b->cells());
  return make(
      {model::Logic{Connective::intersect, a, b}, a->sort, {0, std::min(a->range.high, b->range.high)}});
}

const Term* Terms::except(const Term* a, const Term* b) {
  if (a->is_nothing() || b->is_nothing()) return a;
  if (b->is_true()) return flag(false);
  if (a->is_constant() && b->is_constant()) return cells(a->cells() - b->cells());
  return make({model::Logic{Connective::except, a, b}, a->sort, {0, a->range.high}});
}

const Term* Terms::first(const Term* a) {
  if (a->is_constant()) return a->is_nothing() ? a : cells(CellSet::of(a->cells().first()));
  return make({model::First{a}, Sort::cells});
}

const Term* Terms::any(const Term* a) {
  if (a->is_constant()) return flag(!a->is_nothing());
  // Whether anything is picked is then just whether the path matches, which is half the work.
  if (const auto* walk = as<model::Walk>(*a);
      walk != nullptr && walk->picks && a->size <= limits::terms && always_picks(walk->path))
    a = some_cells(model::Walk{walk->from, walk->path, false});
  return make({model::Any{a}, Sort::flag});
}

const Term* Terms::count(const Term* a) {
  return a->is_constant() ? number(a->cells().count()) : make({model::Count{a}, Sort::number, a->range});
}

const Term* Terms::arithmetic(Operator operation, const Term* a, const Term* b) {
  if (operation == Operator::remainder && a->is_constant() && b->is_constant())
    return number(floor_remainder(a->number(), b->number()));
  if (operation == Operator::add && (a->is_nothing() || b->is_nothing())) return a->is_nothing() ? b : a;
  const Range range = range_of(operation, a->range, b->range);
  return range.low == range.high ? number(range.low)
                                 : make({model::Arithmetic{operation, a, b}, Sort::number, range});
}

const Term* Terms::equal(const Term* a, const Term* b) {
  if (a->sort == Sort::cells) return complement(any(unite(except(a, b), except(b, a))));
  if (a->is_constant() && b->is_constant()) return flag(a->number() == b->number());
  if (a->is_constant()) std::swap(a, b);
  if (a->sort == Sort::number) {
    if (a->range.high < b->range.low || b->range.high < a->range.low) return flag(false);
    if (const auto* count = as<model::Count>(*a); count != nullptr && b->is_nothing())
      return complement(any(count->cells));
    if (const auto* fork = as<model::Conditional>(*a);
        fork != nullptr && fork->then->is_constant() && b->is_constant())
      return choice(fork->condition, equal(fork->then, b), equal(fork->otherwise, b));
  }
  return make({model::Equal{a, b}, Sort::flag});
}

const Term* Terms::less(const Term* a, const Term* b) {
  if (a->range.high < b->range.low || a->range.low >= b->range.high)
    return flag(a->range.high < b->range.low);
  if (const auto* count = as<model::Count>(*b); count != nullptr && a->is_nothing()) return any(count->cells);
  if (const auto* count = as<model::Count>(*a); count != nullptr && b->is_constant() && b->number() == 1)
    return complement(any(count->cells));
  return make({model::Less{a, b}, Sort::flag});
}

const Term* Terms::between(const Term* value, const Term* least, const Term* most) {
  return complement(unite(less(value, least), less(most, value)));
}

const Term* Terms::choice(const Term* condition, const Term* a, const Term* b) {
  if (condition->is_constant()) return condition->is_true() ? a : b;
  if (a->sort == Sort::flag && a->is_constant())
    return a->is_true() ? unite(condition, b) : except(b, condition);
  return make({model::Conditional{condition, a, b}, a->sort, a->range.joined(b->range)});
}

const Term* Terms::walk(const Term* from, const Path* path) {
  return from->is_nothing() || path->is_never() ? cells({})
                                                : some_cells(model::Walk{from, path, path->picks});
}

const Term* Terms::look_ahead(Sort sort, model::Block block) {
  const model::LookAhead form{&arena_->blocks.emplace_back(std::move(block))};
  return sort == Sort::cells ? some_cells(form) : make({form, sort});
}

const Term* Terms::greatest(model::Block block, Range range) {
  return make({model::LookAhead{&arena_->blocks.emplace_back(std::move(block))}, Sort::number, range});
}

const Term* Terms::elsewhen(model::Elsewhen::When when, const Term* value, int levels) {
  if (value->is_constant() || is<model::Variable>(*value)) return value;
  return make({model::Elsewhen{when, value, levels}, value->sort, value->range});
}

const Term* Terms::by_number(const Term* selector, int count, const std::function<const Term*(int)>& each) {
  const Term* result = cells({});
  for (int i = count; i-- > 0;) {
    const Term* is_this = equal(selector, i);
    if (!is_this->is_nothing()) result = choice(is_this, each(i), result);
  }
  return result;
}

const Path* Terms::make_path(Path path) {
  const model::Parts parts = parts_of(path);
  for (const Term* part : parts.terms) include(path, part);
  for (const Path* part : parts.paths) {
    include(path, part);
    path.picks = path.picks || part->picks;
  }
  return &arena_->paths.emplace_back(std::move(path));
}

const Path* Terms::step(int direction, const Term* onto, bool picked) {
  return onto != nullptr && onto->is_nothing() ? never() : make_path({model::Step{direction, onto}, picked});
}

template <typename Form>
const Path* Terms::joined(const std::vector<const Path*>& parts) {
  constexpr std::size_t most_merged = 64;  // keeps a path that doubles at each level from doubling in memory
  Form result;
  for (const Path* part : parts) {
    if (const auto* alike = as<Form>(*part); alike != nullptr && alike->parts.size() <= most_merged) {
      result.parts.insert(result.parts.end(), alike->parts.begin(), alike->parts.end());
    } else {
      result.parts.push_back(part);
    }
  }
  return result.parts.size() == 1 ? result.parts[0] : make_path({std::move(result)});
}

const Path* Terms::sequence(const std::vector<const Path*>& parts) {
  return std::ranges::any_of(parts, &Path::is_never) ? never() : joined<model::Sequence>(parts);
}

const Path* Terms::either(const std::vector<const Path*>& parts) { return joined<model::Either>(parts); }

const Path* Terms::some(const Path* path) {
  return path->is_never() || is<model::Some>(*path) ? path : make_path({model::Some{path}});
}

const Path* Terms::choice(const Term* condition, const Path* a, const Path* b) {
  if (condition->is_constant()) return condition->is_true() ? a : b;
  return make_path({model::Fork{condition, a, b}});
}

// Written out from the inside: after i passes it may stop if i is enough, and go on if i is not yet the most.
const Path* Terms::repeated(const Path* path, const Term* least, const Term* most) {
  const Path* result = never();
  for (std::int64_t passes = most->range.high; passes >= 0; --passes) {
    const Path* more = sequence({path, result});
    result = least == most ? choice(equal(least, passes), stay(), more)
                           : either({choice(between(number(passes), least, most), stay(), never()), more});
  }
  return result;
}

const Path* Terms::mapped(const Path* path,
                          const std::function<const Path*(const model::Step&, bool)>& change) {
  std::map<const Path*, const Path*> done;
  const std::function<const Path*(const Path*)> visit = [&](const Path* at) {
    if (done.contains(at)) return done.at(at);
    std::vector<const Path*> parts = parts_of(*at).paths;
    for (const Path*& part : parts) part = visit(part);
    return done[at] = match(
               *at, [&](const model::Step& step) { return change(step, at->picks); },
               [&](const model::Sequence&) { return sequence(parts); },
               [&](const model::Either&) { return either(parts); },
               [&](const model::Some&) { return some(parts[0]); },
               [&](const model::Fork& fork) { return choice(fork.condition, parts[0], parts[1]); });
  };
  return visit(path);
}

}  // namespace gamec::elaborate
