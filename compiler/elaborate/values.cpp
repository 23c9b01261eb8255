#include "elaborate/values.h"

#include "base/limits.h"
#include "elaborate/boards.h"
#include "i18n/tr.h"

namespace gamec::elaborate {
namespace {

const Term* places(Job& job, const Value& value) {
  const board::Board& board = the_board(job, value.span);
  CellSet result;
  job.budget.spend(value.span, std::ssize(value.places->names) / 8);
  for (const ast::Name& name : value.places->names) {
    if (const std::optional<int> bit = board.bit_of(name.text)) {
      result.insert(*bit);
      continue;
    }
    const abi::Board& drawn = board.description();
    const std::string near = board.nearest_name(name.text);
    const std::string extent = tr("its columns are {} to {} and its rows 1 to {}", drawn.column_names.front(),
                                  drawn.column_names.back(), drawn.rows);
    job.report.fail("no-such-cell", name.span, tr("there is no cell {} on this board", name.text),
                    near.empty() ? extent : tr("{}; {}", extent, near));
  }
  return job.terms.cells(result);
}

Value either_path(Job& job, const Value& a, const Value& b) {
  const Path* left = path(job, a);
  const Path* right = path(job, b);
  if (left->picks != right->picks && !left->is_never() && !right->is_never()) {
    job.report.fail("pick-in-one-branch", (left->picks ? b : a).span,
                    tr("this path picks nothing, but the one it is joined to does"),
                    tr("put `pick` in both, or in neither"));
  }
  Value result = of(job.terms.either({left, right}));
  if (a.type == b.type && a.members != nullptr && b.members != nullptr) {
    Values legs = *a.members;
    legs.insert(legs.end(), b.members->begin(), b.members->end());
    job.budget.spend(b.span, std::ssize(legs) / 8);
    result.members = std::make_shared<const Values>(std::move(legs));
  }
  return result;
}

const Term* unseen_in(Job& job, const Value& list) {
  return list.last != nullptr ? list.last : job.terms.number(0);
}

Value cases_of(Job& job, const Term* condition, const Value& a, const Value& b) {
  Values all;
  for (const auto& [side, guard] :
       {std::pair(&a, condition), std::pair(&b, job.terms.complement(condition))}) {
    for (Value one : side->type == Type::cases ? *side->members : Values{*side}) {
      if (one.type != Type::picture && one.type != Type::list) fail_type(job, one, a.type);
      one.guard = side->type == Type::cases ? job.terms.intersect(guard, guard_of(job, one)) : guard;
      all.push_back(std::move(one));
    }
  }
  return of(Type::cases, std::move(all));
}

std::string advice_on_type(Type wanted, const Value& value) {
  if (wanted == Type::flag && value.is_cells())
    return tr("ask `any(…)` or `none(…)` of the cells, or whether one set is `in` another");
  if (wanted == Type::number && value.is_cells()) return tr("`count(…)` gives the number of cells");
  if (wanted == Type::cells && value.type == Type::path)
    return tr("`CELLS -> PATH` gives the cells that a path reaches");
  if (wanted == Type::piece && value.type == Type::player)
    return tr("with several kinds of piece, name one after its owner, as in `put black stone on`");
  if (value.type == Type::corner)
    return tr("it comes right after `then`, as in `orthogonal[empty] then corner(90)[enemy]`");
  if (value.type == Type::item)
    return tr("this belongs between the brackets of a leg, as in `orthogonal[some empty]`");
  if (wanted == Type::path && value.is_cells()) return tr("say which way to go, as in `orthogonal[empty]`");
  return {};
}

[[noreturn]] void fail_type(Job& job, const Value& value, const std::string& wanted, std::string advice) {
  if (value.type == Type::broken) throw Abandoned();
  job.report.fail("wrong-type", value.span,
                  tr("this is {}, but {} is needed here", describe(value.type), wanted), std::move(advice));
}

}  // namespace

std::string describe(Type type) {
  switch (type) {
    case Type::cells:
    case Type::places: return tr("a set of cells");
    case Type::number: return tr("a number");
    case Type::flag: return tr("a condition");
    case Type::word: return tr("a word");
    case Type::player: return tr("a player");
    case Type::piece: return tr("a kind of piece");
    case Type::range: return tr("a range of numbers");
    case Type::direction:
    case Type::directions: return tr("a direction");
    case Type::item: return tr("part of a leg");
    case Type::corner: return tr("a leg round a corner");
    case Type::path: return tr("a path");
    case Type::list: return tr("a list");
    case Type::board: return tr("a board");
    case Type::picture: return tr("a picture");
    case Type::cases: return tr("a picture or a list of shapes that depends on the position");
    case Type::top: return tr("the top of a stack");
    case Type::broken:
    case Type::diagram: break;
  }
  return tr("the whole position");
}

void fail_type(Job& job, const Value& value, Type wanted) {
  fail_type(job, value, describe(wanted), advice_on_type(wanted, value));
}

void fail_type(Job& job, const Value& value, const std::string& wanted) {
  fail_type(job, value, wanted, advice_on_type(Type::broken, value));
}

Value all_kinds(Job& job) {
  Values all;
  const std::size_t count = job.symbols.all<ast::Piece>().empty() ? 0 : job.description.pieces.size();
  for (std::size_t kind = 0; kind < count; ++kind)
    all.push_back(of(Type::piece, job.terms.number(static_cast<std::int64_t>(kind))));
  return of(Type::list, std::move(all));
}

board::Board& the_board(Job& job, const Span& use) {
  if (job.description.board.is_absent) {
    job.report.fail("missing-board", job.symbols.title,
                    tr("this game has no board, but its rules speak of cells"),
                    tr("add a line such as `board squares(8, 8)`"));
  }
  if (job.draft.board) return *job.draft.board;
  job.report.fail("board-not-known", use, tr("this needs the board, which is not known yet"),
                  tr("a board is built from other boards and from cells written out, such as `a1 b2`"));
}

void need_play(Job& job, const Span& use, const Context& context) {
  if (context.setting != Setting::constant) return;
  job.report.fail("not-constant", use,
                  tr("this must be known before the game starts, but it depends on the position"));
}

void check_range(Job& job, const Range& range, const Span& span, std::string hint) {
  if (range.within({-limits::intermediate, limits::intermediate})) return;
  job.report.fail("number-too-large", span, tr("the result of this can be too large to work out"),
                  std::move(hint));
}

const Term* cells(Job& job, const Value& value) {
  Terms& terms = job.terms;
  if (!value.is_cells() && value.type != Type::list) fail_type(job, value, Type::cells);
  the_board(job, value.span);
  if (value.type == Type::cells) return value.term;
  if (value.type == Type::places) return places(job, value);
  if (value.type == Type::player) {
    return terms.by_number(value.term, job.game.players() + 1,
                           [&](int owner) { return terms.some_cells(model::Owned{owner}); });
  }
  if (value.type == Type::piece) {
    return terms.by_number(value.term, static_cast<int>(job.description.pieces.size()),
                           [&](int kind) { return terms.some_cells(model::OfKind{kind}); });
  }
  const Value all = united(job, *value.members);
  return all.type == Type::list ? terms.cells({}) : cells(job, all);
}

const Path* path(Job& job, const Value& value) {
  if (value.type == Type::path) return value.path;
  if (value.type == Type::list) {
    const Value all = united(job, *value.members);
    return all.type == Type::list ? job.terms.never() : path(job, all);
  }
  if (value.type != Type::directions) fail_type(job, value, Type::path);
  std::vector<const Path*> steps;
  for (const Value& way : *value.members) {
    steps.push_back(job.terms.choice(guard_of(job, way), job.terms.step(way.index, job.terms.anywhere()),
                                     job.terms.never()));
  }
  return job.terms.either(steps);
}

const Path* item(Job& job, const Value& value) {
  return value.type == Type::item ? value.path : job.terms.step(unaimed, cells(job, value));
}

const Term* term(Job& job, const Value& value, Type type) {
  if (type == Type::cells) return cells(job, value);
  if (value.type != type) fail_type(job, value, type);
  return value.term;
}

std::int64_t constant(Job& job, const Value& value, Type type) {
  const Term* found = term(job, value, type);
  if (!found->is_constant()) {
    job.report.fail("not-constant", value.span,
                    tr("this must be known before the game starts, but it can change in play"));
  }
  return found->number();
}

const std::string& text(Job& job, const Value& value) {
  return job.description.words[constant(job, value, Type::word)];
}

std::string shown(Job& job, const Value& value) {
  if (value.type == Type::word) return text(job, value);
  if (value.type == Type::flag) return constant(job, value, Type::flag) != 0 ? "true" : "false";
  return std::to_string(constant(job, value));
}

void check_length(Job& job, const Range& numbers, const Span& span) {
  if (numbers.high - numbers.low < limits::repetitions) return;
  job.report.fail("range-too-long", span, tr("this range can have more than {} numbers", limits::repetitions),
                  tr("bound it with `min` and `max`"));
}

Values members(Job& job, const Value& value) {
  Values result;
  if (value.type == Type::list) {
    result = *value.members;
  } else if (value.type == Type::cases) {
    for (const Value& one : *value.members) {
      for (Value& member : members(job, one)) result.emplace_back(std::move(member)).guard = one.guard;
    }
  } else if (value.type == Type::directions) {
    std::set<int> routes;  // a track that crosses itself is one direction, though of several parts
    for (const Value& member : *value.members) {
      if (member.route != abi::absent && !routes.insert(member.route).second) continue;
      Values parts;
      for (const Value& part : *value.members) {
        if (&part == &member || (member.route != abi::absent && part.route == member.route))
          parts.push_back({.type = Type::direction, .index = part.index, .route = part.route});
      }
      result.emplace_back(of(Type::directions, std::move(parts))).guard = member.guard;
    }
  } else if (value.type == Type::range) {
    const Range all{value.term->range.low, value.last->range.high};
    check_length(job, all, value.span);
    for (std::int64_t i = all.low; i <= all.high; ++i) {
      Value& member = result.emplace_back(number(job, i));
      member.guard = job.terms.between(member.term, value.term, value.last);
    }
  } else {
    fail_type(job, value, tr("a set of cells, a range, directions or a list"));
  }
  job.budget.spend(value.span, std::ssize(result));
  for (Value& member : result) {
    if (member.span.source == nullptr) member.span = value.span;
  }
  return result;
}

// Joins halves, so that a long list makes a shallow term.
Value united(Job& job, const Values& values) {
  if (values.empty()) return of(Type::list, Values{});
  if (values.size() == 1) {
    Value only = values[0];
    only.guard = nullptr;
    if (only.is_cells()) only = {.type = Type::cells, .term = cells(job, only), .span = only.span};
    return guard_of(job, values[0])->is_true() ? only
                                               : choice(job, values[0].guard, only, nothing_like(job, only));
  }
  const auto middle = values.begin() + (std::ssize(values) / 2);
  return either(job, united(job, {values.begin(), middle}), united(job, {middle, values.end()}));
}

Value nothing_like(Job& job, const Value& value) {
  Value result;
  if (value.is_cells()) {
    result = of(Type::cells, job.terms.cells({}));
  } else if (value.type == Type::number || value.type == Type::flag) {
    result = of(value.type, value.type == Type::flag ? job.terms.flag(false) : job.terms.number(0));
  } else if (value.type == Type::path || value.type == Type::item) {
    result = {.type = value.type, .path = job.terms.never()};
  } else if (value.type == Type::picture || value.type == Type::cases) {
    result = of(Type::cases, Values{});
  } else if (value.type == Type::directions || value.type == Type::list) {
    result = of(value.type, Values{});
  } else {
    fail_type(job, value, tr("a set of cells, a path or a direction"));
  }
  result.span = value.span;
  return result;
}

Value either(Job& job, const Value& a, const Value& b) {
  const auto is_empty_list = [](const Value& value) {
    return value.type == Type::list && value.members->empty();
  };
  if (is_empty_list(a) || is_empty_list(b)) return is_empty_list(a) ? b : a;
  Value result;
  if (a.type == Type::board) {
    result = joined_boards(job, a, b);
  } else if (a.type == Type::flag) {
    result = of(Type::flag, job.terms.unite(a.term, term(job, b, Type::flag)));
  } else if (a.type == Type::directions && b.type == Type::directions) {
    Values all = *a.members;
    for (const Value& added : *b.members) {
      const auto same = std::ranges::find(all, added.index, &Value::index);
      if (same == all.end()) {
        all.push_back(added);
      } else {
        same->guard = job.terms.unite(guard_of(job, *same), guard_of(job, added));
      }
    }
    result = of(Type::directions, std::move(all));
  } else if (a.type == Type::path || a.type == Type::directions) {
    result = either_path(job, a, b);
  } else if (a.type == Type::item || b.type == Type::item) {
    result = {.type = Type::item, .path = job.terms.either({item(job, a), item(job, b)})};
  } else {
    const Term* left = cells(job, a);
    result = of(Type::cells, job.terms.unite(left, cells(job, b)));
  }
  result.span = a.span;
  return result;
}

Value choice(Job& job, const Term* condition, const Value& a, const Value& b) {
  if (condition->is_constant()) return condition->is_true() ? a : b;
  Value result;
  if (a.type == b.type && a.has_term()) {
    result = of(a.type, job.terms.choice(condition, a.term, b.term));
  } else if (a.type == Type::picture || a.type == Type::cases || b.type == Type::cases) {
    result = cases_of(job, condition, a, b);
  } else if (a.type == b.type && (a.type == Type::directions || a.type == Type::list)) {
    const auto under = [&](const Value& value, const Term* guard) {
      Values guarded = *value.members;
      for (Value& member : guarded) member.guard = job.terms.intersect(guard, guard_of(job, member));
      return guarded;
    };
    Values first = under(a, condition);
    const Values second = under(b, job.terms.complement(condition));
    if (a.type == Type::directions) {
      // A direction in both is there either way.
      result = either(job, of(a.type, first), of(a.type, second));
      Values all = *result.members;
      for (Value& member : all) {
        const auto has_it = [&](const Value& other) {
          return other.index == member.index && other.guard == nullptr;
        };
        if (std::ranges::any_of(*a.members, has_it) && std::ranges::any_of(*b.members, has_it))
          member.guard = nullptr;
      }
      result = of(a.type, std::move(all));
    } else {
      first.insert(first.end(), second.begin(), second.end());
      result = of(a.type, std::move(first));
      if (a.last != nullptr || b.last != nullptr)
        result.last = job.terms.choice(condition, unseen_in(job, a), unseen_in(job, b));
    }
  } else if (a.type == Type::path || a.type == Type::directions) {
    result = of(job.terms.choice(condition, path(job, a), path(job, b)));
  } else if (a.type == Type::item || b.type == Type::item) {
    result = {.type = Type::item, .path = job.terms.choice(condition, item(job, a), item(job, b))};
  } else if (a.is_cells()) {
    result = of(Type::cells, job.terms.choice(condition, cells(job, a), cells(job, b)));
  } else if (a.has_term()) {
    fail_type(job, b, a.type);
  } else {
    job.report.fail("not-constant", a.span, tr("{} cannot depend on the position", describe(a.type)));
  }
  result.span = a.span;
  return result;
}

const Term* equal(Job& job, const Value& a, const Value& b) {
  if (a.type == Type::word && b.type == Type::word) {
    for (const auto& [option, other] : {std::pair(&a, &b), std::pair(&b, &a)}) {
      if (option->members == nullptr || other->members != nullptr || !other->term->is_constant()) continue;
      std::vector<std::string> allowed;
      for (const Value& member : *option->members) allowed.push_back(text(job, member));
      if (std::ranges::find(allowed, text(job, *other)) == allowed.end()) {
        job.report.fail("no-such-word", other->span, tr("this is never \"{}\"", text(job, *other)),
                        tr("it is one of: {}", listed(allowed)));
      }
    }
  }
  if (a.type == b.type && a.has_term()) return job.terms.equal(a.term, b.term);
  if (a.type == Type::directions && b.type == a.type && a.members->size() == 1 && b.members->size() == 1) {
    return job.terms.flag(a.members->front().index == b.members->front().index);
  }
  if (!a.is_cells() && a.has_term()) fail_type(job, b, a.type);
  if (!a.is_cells()) fail_type(job, a, tr("something that can be compared"));
  const Term* left = cells(job, a);
  return job.terms.equal(left, cells(job, b));
}

Value arithmetic(Job& job, Operator operation, const Value& a, const Value& b, const Span& span) {
  const Term* left = term(job, a, Type::number);
  const Term* right = term(job, b, Type::number);
  if ((operation == Operator::divide || operation == Operator::remainder) && right->range.contains(0)) {
    job.report.fail(
        "division-by-zero", b.span,
        right->is_constant() ? tr("this divides by zero") : tr("this can be 0, and it is divided by"),
        tr("say what should happen then, as in `max(1, …)`"));
  }
  const Term* result = job.terms.arithmetic(operation, left, right);
  check_range(job, result->range, span, tr("bound its parts with `min` and `max`"));
  return of(Type::number, result);
}

const Term* product(Job& job, const Term* a, const Term* b, const Span& span) {
  if (a == nullptr || b == nullptr) return a == nullptr ? b : a;
  const Term* result = job.terms.arithmetic(Operator::multiply, a, b);
  check_range(job, result->range, span);
  return result;
}

const Term* total(Job& job, const Value& list, bool counts) {
  Terms& terms = job.terms;
  std::vector<const Term*> parts = {terms.number(0)};
  if (counts && list.type == Type::list && list.last != nullptr) parts.push_back(list.last);
  for (const Value& member : members(job, list)) {
    const Term* each =
        product(job, counts ? nullptr : term(job, member, Type::number), member.weight, list.span);
    parts.push_back(terms.choice(guard_of(job, member), each != nullptr ? each : terms.number(1), parts[0]));
  }
  for (std::size_t i = 0; i + 1 < parts.size(); i += 2)
    parts.push_back(terms.arithmetic(Operator::add, parts[i], parts[i + 1]));
  check_range(job, parts.back()->range, list.span);
  return parts.back();
}

}  // namespace gamec::elaborate
