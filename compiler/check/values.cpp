// Turning one type of value into another, and joining values.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/limits.h"
#include "check/elaborator.h"

namespace gamec::check {

std::string describe(Type type) {
  switch (type) {
    case Type::cells:
    case Type::places: return "a set of cells";
    case Type::number: return "a number";
    case Type::flag: return "a condition";
    case Type::word: return "a word";
    case Type::player: return "a player";
    case Type::piece: return "a kind of piece";
    case Type::range: return "a range of numbers";
    case Type::direction:
    case Type::directions: return "a direction";
    case Type::item: return "part of a leg";
    case Type::path: return "a path";
    case Type::list: return "a list";
    case Type::board: return "a board";
    case Type::picture: return "a picture";
    default: return "the whole position";
  }
}

Value Elaborator::of(Type type, Values members) {
  return {.type = type, .members = std::make_shared<const Values>(std::move(members))};
}

Value Elaborator::word(const std::string& text) {
  const auto [found, added] = words_.emplace(text, static_cast<int>(words_.size()));
  if (added) description_.words.push_back(text);
  return of(Type::word, terms_.number(found->second));
}

Value Elaborator::direction(int index) {
  return of(Type::directions, Values{{.type = Type::direction, .index = index}});
}

// `each` of whichever number from 0 to count - 1 the selector is, or no cells.
const Term* Elaborator::by_number(const Term* selector, int count,
                                  const std::function<const Term*(int)>& each) {
  const Term* result = terms_.cells({});
  for (int i = count; i-- > 0;) {
    const Term* is_this = terms_.equal(selector, terms_.number(i));
    if (!is_nothing(is_this)) result = terms_.choice(is_this, each(i), result);
  }
  return result;
}

const Term* Elaborator::cells(const Value& value) {
  if (value.is_cells() || value.type == Type::list) board(value.span);
  switch (value.type) {
    case Type::cells: return value.term;
    case Type::player:
      return by_number(value.term, game_.players() + 1,
                       [&](int i) { return terms_.leaf(Term::Kind::owner, Sort::cells, i); });
    case Type::piece:
      return by_number(value.term, static_cast<int>(description_.pieces.size()),
                       [&](int i) { return terms_.leaf(Term::Kind::piece, Sort::cells, i); });
    case Type::list: {
      const Value all = united(*value.members);
      return all.type == Type::list ? terms_.cells({}) : cells(all);
    }
    case Type::places: {
      CellSet result;
      spend(value.span, std::ssize(value.written->names) / 8);
      for (const ast::Name& name : value.written->names) {
        if (const auto found = bits_.find(name.text); found != bits_.end()) {
          result.insert(found->second);
          continue;
        }
        const abi::Board& drawn = description_.board;
        std::vector<std::string> in_row;
        for (const abi::Cell& cell : drawn.cells) {
          if (name.text.ends_with(std::to_string(cell.row + 1))) in_row.push_back(cell.name);
        }
        std::ranges::sort(in_row, {}, [&](const std::string& one) {
          return std::pair(std::abs(one[0] - name.text[0]), one);
        });
        const std::string near = did_you_mean(name.text, in_row);
        fail("no-such-cell", name.span, fmt::format("there is no cell {} on this board", name.text),
             fmt::format("its columns are {} to {} and its rows 1 to {}{}{}", drawn.column_names.front(),
                         drawn.column_names.back(), drawn.rows, near.empty() ? "" : "; ", near));
      }
      return terms_.cells(result);
    }
    default: fail_type(value, describe(Type::cells));
  }
}

const Term* Elaborator::term(const Value& value, Type type) {
  if (type == Type::cells) return cells(value);
  if (value.type != type) fail_type(value, describe(type));
  return value.term;
}

std::int64_t Elaborator::constant(const Value& value, Type type) {
  const Term* found = term(value, type);
  if (!found->is_constant()) {
    fail("not-constant", value.span, "this must be known before the game starts, but it can change in play");
  }
  return found->index;
}

const std::string& Elaborator::text(const Value& value) {
  return description_.words[constant(value, Type::word)];
}

std::string Elaborator::show(const Value& value) {
  if (value.type == Type::word) return text(value);
  if (value.type == Type::flag) return constant(value, Type::flag) != 0 ? "true" : "false";
  return std::to_string(constant(value));
}

// What `every`, `for` and `choose` go through, for anything but a set of cells.
Elaborator::Values Elaborator::members(const Value& value) {
  Values result;
  if (value.type == Type::list) {
    result = *value.members;
  } else if (value.type == Type::directions) {
    for (const Value& member : *value.members) {
      result.push_back(direction(member.index));
      result.back().guard = member.guard;
    }
  } else if (value.type == Type::range) {
    const Range all{value.term->range.low, value.last->range.high};
    if (all.high - all.low >= limits::repetitions) {
      fail("range-too-long", value.span,
           fmt::format("this range can have more than {} numbers", limits::repetitions),
           "bound it with `min` and `max`");
    }
    for (std::int64_t i = all.low; i <= all.high; ++i) {
      Value& member = result.emplace_back(number(i));
      member.guard = terms_.complement(
          terms_.unite(terms_.less(member.term, value.term), terms_.less(value.last, member.term)));
    }
  } else {
    fail_type(value, "a set of cells, a range, directions or a list");
  }
  spend(value.span, std::ssize(result));
  for (Value& member : result) {
    if (member.span.source == nullptr) member.span = value.span;
  }
  return result;
}

// Joins halves, so that a long list makes a shallow term. No members at all stay an empty list.
Value Elaborator::united(const Values& values) {
  if (values.empty()) return of(Type::list, Values{});
  if (values.size() == 1) {
    Value only = values[0];
    only.guard = nullptr;
    if (only.is_cells()) only = {.type = Type::cells, .term = cells(only), .span = only.span};
    return is_true(guard_of(values[0])) ? only : choice(values[0].guard, only, nothing_like(only));
  }
  const auto middle = values.begin() + (std::ssize(values) / 2);
  return either(united({values.begin(), middle}), united({middle, values.end()}));
}

Value Elaborator::nothing_like(const Value& value) {
  Value result;
  if (value.is_cells()) {
    result = of(Type::cells, terms_.cells({}));
  } else if (value.type == Type::number || value.type == Type::flag) {
    result = of(value.type, value.type == Type::flag ? terms_.flag(false) : terms_.number(0));
  } else if (value.type == Type::path || value.type == Type::item) {
    result = {.type = value.type, .path = terms_.never()};
  } else if (value.type == Type::directions || value.type == Type::list) {
    result = of(value.type, Values{});
  } else {
    fail_type(value, "a set of cells, a path or a direction");
  }
  result.span = value.span;
  return result;
}

Value Elaborator::either(const Value& a, const Value& b) {
  const auto is_empty_list = [](const Value& value) {
    return value.type == Type::list && value.members->empty();
  };
  if (is_empty_list(a) || is_empty_list(b)) return is_empty_list(a) ? b : a;
  Value result;
  if (a.type == Type::board) {
    result = board_operation("or", a, b);
  } else if (a.type == Type::flag) {
    result = of(Type::flag, terms_.unite(a.term, term(b, Type::flag)));
  } else if (a.type == Type::directions && b.type == Type::directions) {
    Values all = *a.members;
    for (const Value& added : *b.members) {
      const auto same = std::ranges::find(all, added.index, &Value::index);
      if (same == all.end()) {
        all.push_back(added);
      } else {
        same->guard = terms_.unite(guard_of(*same), guard_of(added));
      }
    }
    result = of(Type::directions, std::move(all));
  } else if (a.type == Type::path || a.type == Type::directions) {
    result = either_path(a, b);
  } else if (a.type == Type::item || b.type == Type::item) {
    result = {.type = Type::item, .path = terms_.either({item(a), item(b)})};
  } else {
    const Term* left = cells(a);
    result = of(Type::cells, terms_.unite(left, cells(b)));
  }
  result.span = a.span;
  return result;
}

Value Elaborator::choice(const Term* condition, const Value& a, const Value& b) {
  if (condition->is_constant()) return is_true(condition) ? a : b;
  Value result;
  if (a.type == b.type && a.has_term()) {
    result = of(a.type, terms_.choice(condition, a.term, b.term));
  } else if (a.type == b.type && (a.type == Type::directions || a.type == Type::list)) {
    const auto under = [&](const Value& value, const Term* guard) {
      Values guarded = *value.members;
      for (Value& member : guarded) member.guard = terms_.intersect(guard, guard_of(member));
      return guarded;
    };
    Values first = under(a, condition);
    const Values second = under(b, terms_.complement(condition));
    if (a.type == Type::directions) {
      // A direction in both is there either way.
      result = either(of(a.type, first), of(a.type, second));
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
    }
  } else if (a.type == Type::path || a.type == Type::directions) {
    result = of(terms_.choice(condition, path(a), path(b)));
  } else if (a.type == Type::item || b.type == Type::item) {
    result = {.type = Type::item, .path = terms_.choice(condition, item(a), item(b))};
  } else if (a.is_cells()) {
    result = of(Type::cells, terms_.choice(condition, cells(a), cells(b)));
  } else if (a.has_term()) {
    fail_type(b, describe(a.type));
  } else {
    fail("not-constant", a.span, fmt::format("{} cannot depend on the position", describe(a.type)));
  }
  result.span = a.span;
  return result;
}

const Term* Elaborator::equal(const Value& a, const Value& b) {
  if (a.type == Type::word && b.type == Type::word) {
    for (const auto& [option, other] : {std::pair(&a, &b), std::pair(&b, &a)}) {
      if (option->members == nullptr || other->members != nullptr || !other->term->is_constant()) continue;
      std::vector<std::string> allowed;
      for (const Value& member : *option->members) allowed.push_back(text(member));
      if (std::ranges::find(allowed, text(*other)) == allowed.end()) {
        fail("no-such-word", other->span, fmt::format("this is never \"{}\"", text(*other)),
             fmt::format("it is one of: {}", fmt::join(allowed, ", ")));
      }
    }
  }
  if (a.type == b.type && a.has_term()) return terms_.equal(a.term, b.term);
  if (a.type == Type::directions && b.type == a.type && a.members->size() == 1 && b.members->size() == 1) {
    return terms_.flag(a.members->front().index == b.members->front().index);
  }
  if (!a.is_cells())
    fail_type(a.has_term() ? b : a, a.has_term() ? describe(a.type) : "something that can be compared");
  const Term* left = cells(a);
  return terms_.equal(left, cells(b));
}

}  // namespace gamec::check
