#include "check/terms.h"

#include <map>

#include "base/limits.h"
#include "check/size.h"

namespace gamec::check {
namespace {

using Kind = Term::Kind;

// Sizes stop growing just past the limit, so they cannot overflow.
template <typename Whole, typename Part>
void include(Whole& whole, const Part* part) {
  if (part == nullptr) return;
  whole.size = std::min(whole.size + part->size, limits::terms + 1);
  whole.depth = std::max(whole.depth, part->depth + 1);
}

bool always_picks(const Path* path) {
  if (!path->picks || path->kind == Path::Kind::enter) return path->picks;
  if (path->kind == Path::Kind::sequence) return std::ranges::any_of(path->parts, always_picks);
  return std::ranges::all_of(path->parts,
                             [](const Path* part) { return is_never(part) || always_picks(part); });
}

}  // namespace

const Term* Terms::make(Term term) {
  for (const Term* operand : {term.a, term.b, term.c}) include(term, operand);
  include(term, term.path);
  // A question about each cell is first tried on all cells at once, so it is written twice.
  if (term.kind == Kind::gather) include(term, term.b);
  if (!term.block.empty()) term.size += 2 * size_of(term.block);
  return &game_.terms.emplace_back(std::move(term));
}

const Term* Terms::number(std::int64_t value) { return make({.index = value, .range = {value, value}}); }

const Term* Terms::flag(bool value) { return make({.sort = Sort::flag, .index = value ? 1 : 0}); }

const Term* Terms::cells(const CellSet& value) {
  return make({.sort = Sort::cells, .cells = value, .range = {value.count(), value.count()}});
}

const Term* Terms::leaf(Kind kind, Sort sort, std::int64_t index, Range range) {
  if (sort == Sort::cells) range = {0, game_.geometry.all.count()};
  return make({.kind = kind, .sort = sort, .index = index, .range = range});
}

const Term* Terms::local(int index) {
  const model::Local& local = game_.locals[index];
  return make({.kind = Kind::local, .sort = local.sort, .index = index, .range = local.range});
}

const Term* Terms::unite(const Term* a, const Term* b) {
  if (is_nothing(a) || is_true(b)) return b;
  if (is_nothing(b) || is_true(a)) return a;
  if (a->is_constant() && b->is_constant()) return cells(a->cells | b->cells);
  const std::int64_t most = a->sort == Sort::flag ? 1 : game_.geometry.all.count();
  return make({Kind::unite,
               a->sort,
               a,
               b,
               nullptr,
               0,
               0,
               {},
               nullptr,
               {},
               {0, std::min(most, a->range.high + b->range.high)}});
}

const Term* Terms::intersect(const Term* a, const Term* b) {
  const auto is_all = [&](const Term* term) {
    return is_true(term) ||
           (term->is_constant() && term->sort == Sort::cells && term->cells == game_.geometry.all);
  };
  if (is_nothing(a) || is_all(b) || (b->kind == Kind::occupied && a->kind == Kind::owner)) return a;
  if (is_nothing(b) || is_all(a) || (a->kind == Kind::occupied && b->kind == Kind::owner)) return b;
  if (a->is_constant() && b->is_constant()) return cells(a->cells & b->cells);
  return make({.kind = Kind::intersect,
               .sort = a->sort,
               .a = a,
               .b = b,
               .range = {0, std::min(a->range.high, b->range.high)}});
}

const Term* Terms::except(const Term* a, const Term* b) {
  if (is_nothing(a) || is_nothing(b)) return a;
  if (is_true(b)) return flag(false);
  if (a->is_constant() && b->is_constant()) return cells(a->cells - b->cells);
  return make({.kind = Kind::except, .sort = a->sort, .a = a, .b = b, .range = {0, a->range.high}});
}

const Term* Terms::first(const Term* a) {
  if (a->is_constant()) return a->cells.empty() ? a : cells(CellSet::of(a->cells.first()));
  return make({.kind = Kind::first, .sort = Sort::cells, .a = a});
}

const Term* Terms::any(const Term* a) {
  if (a->is_constant()) return flag(!a->cells.empty());
  // Whether anything is picked is then just whether the path matches, which is half the work.
  if (a->kind == Kind::picks && a->size <= limits::terms && always_picks(a->path)) {
    a = make({.kind = Kind::ends, .sort = Sort::cells, .a = a->a, .path = a->path, .range = a->range});
  }
  return make({.kind = Kind::any, .sort = Sort::flag, .a = a});
}

const Term* Terms::count(const Term* a) {
  return a->is_constant() ? number(a->cells.count()) : make({.kind = Kind::count, .a = a, .range = a->range});
}

const Term* Terms::arithmetic(Kind kind, const Term* a, const Term* b) {
  Range range;
  switch (kind) {
    case Kind::add: range = a->range + b->range; break;
    case Kind::subtract: range = a->range - b->range; break;
    case Kind::multiply: range = a->range * b->range; break;
    case Kind::divide: range = a->range / b->range; break;
    case Kind::least: range = a->range.least(b->range); break;
    case Kind::greatest: range = a->range.greatest(b->range); break;
    default:
      if (a->is_constant() && b->is_constant()) return number(floor_remainder(a->index, b->index));
      range = a->range % b->range;
  }
  return range.low == range.high ? number(range.low) : make({.kind = kind, .a = a, .b = b, .range = range});
}

const Term* Terms::equal(const Term* a, const Term* b) {
  if (a->sort == Sort::cells) return complement(any(unite(except(a, b), except(b, a))));
  if (a->is_constant() && b->is_constant()) return flag(a->index == b->index);
  if (a->is_constant()) std::swap(a, b);
  if (a->sort == Sort::number) {
    if (a->range.high < b->range.low || b->range.high < a->range.low) return flag(false);
    if (a->kind == Kind::count && is_nothing(b)) return complement(any(a->a));
    if (a->kind == Kind::choice && a->b->is_constant() && b->is_constant()) {
      return choice(a->a, equal(a->b, b), equal(a->c, b));
    }
  }
  return make({.kind = Kind::equal, .sort = Sort::flag, .a = a, .b = b});
}

const Term* Terms::less(const Term* a, const Term* b) {
  if (a->range.high < b->range.low || a->range.low >= b->range.high)
    return flag(a->range.high < b->range.low);
  if (is_nothing(a) && b->kind == Kind::count) return any(b->a);
  if (a->kind == Kind::count && b->is_constant() && b->index == 1) return complement(any(a->a));
  return make({.kind = Kind::less, .sort = Sort::flag, .a = a, .b = b});
}

const Term* Terms::choice(const Term* condition, const Term* a, const Term* b) {
  if (condition->is_constant()) return is_true(condition) ? a : b;
  if (a->sort == Sort::flag && a->is_constant())
    return is_true(a) ? unite(condition, b) : except(b, condition);
  return make({.kind = Kind::choice,
               .sort = a->sort,
               .a = condition,
               .b = a,
               .c = b,
               .range = a->range.joined(b->range)});
}

const Term* Terms::walk(const Term* from, const Path* path) {
  if (is_nothing(from) || is_never(path)) return cells({});
  return make({.kind = path->picks ? Kind::picks : Kind::ends,
               .sort = Sort::cells,
               .a = from,
               .path = path,
               .range = {0, game_.geometry.all.count()}});
}

const Term* Terms::elsewhen(Kind kind, const Term* a, int levels) {
  if (a->is_constant() || a->kind == Kind::local) return a;
  return make({.kind = kind, .sort = a->sort, .a = a, .index = levels, .range = a->range});
}

const Path* Terms::make(Path path) {
  include(path, path.term);
  for (const Path* part : path.parts) {
    include(path, part);
    path.picks = path.picks || part->picks;
  }
  return &game_.paths.emplace_back(std::move(path));
}

const Path* Terms::enter(int direction, const Term* onto, bool picked) {
  if (onto != nullptr && is_nothing(onto)) return never();
  return make({.kind = Path::Kind::enter, .direction = direction, .term = onto, .picks = picked});
}

const Path* Terms::joined(Path::Kind kind, const std::vector<const Path*>& parts) {
  constexpr std::size_t most_merged = 64;  // keeps a path that doubles at each level from doubling in memory
  Path result{.kind = kind};
  for (const Path* part : parts) {
    if (part->kind == kind && part->parts.size() <= most_merged) {
      result.parts.insert(result.parts.end(), part->parts.begin(), part->parts.end());
    } else {
      result.parts.push_back(part);
    }
  }
  return result.parts.size() == 1 ? result.parts[0] : make(std::move(result));
}

const Path* Terms::sequence(const std::vector<const Path*>& parts) {
  return std::ranges::any_of(parts, is_never) ? never() : joined(Path::Kind::sequence, parts);
}

const Path* Terms::either(const std::vector<const Path*>& parts) { return joined(Path::Kind::either, parts); }

const Path* Terms::some(const Path* path) {
  return is_never(path) || path->kind == Path::Kind::some ? path
                                                          : make({.kind = Path::Kind::some, .parts = {path}});
}

const Path* Terms::choice(const Term* condition, const Path* a, const Path* b) {
  if (condition->is_constant()) return is_true(condition) ? a : b;
  return make({.kind = Path::Kind::choice, .term = condition, .parts = {a, b}});
}

// Written out from the inside: after i passes it may stop if i is enough, and go on if i is not yet the most.
const Path* Terms::repeated(const Path* path, const Term* least, const Term* most) {
  const Path* result = never();
  for (std::int64_t passes = most->range.high; passes >= 0; --passes) {
    const Term* done = number(passes);
    const Term* may_stop =
        least == most ? equal(least, done) : complement(unite(less(done, least), less(most, done)));
    const Path* more = sequence({path, result});
    result =
        least == most ? choice(may_stop, stay(), more) : either({choice(may_stop, stay(), never()), more});
  }
  return result;
}

const Path* Terms::mapped(const Path* path, const std::function<const Path*(const Path&)>& change) {
  std::map<const Path*, const Path*> done;
  const std::function<const Path*(const Path*)> visit = [&](const Path* at) {
    if (done.contains(at)) return done.at(at);
    std::vector<const Path*> parts;
    parts.reserve(at->parts.size());
    for (const Path* part : at->parts) parts.push_back(visit(part));
    switch (at->kind) {
      case Path::Kind::enter: return done[at] = change(*at);
      case Path::Kind::sequence: return done[at] = sequence(parts);
      case Path::Kind::either: return done[at] = either(parts);
      case Path::Kind::some: return done[at] = some(parts[0]);
      default: return done[at] = choice(at->term, parts[0], parts[1]);
    }
  };
  return visit(path);
}

}  // namespace gamec::check
