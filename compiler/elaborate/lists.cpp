#include "elaborate/lists.h"

#include "base/limits.h"
#include "elaborate/choices.h"
#include "i18n/tr.h"

namespace gamec::elaborate {

Values multiset(Job& job, const Value& value) {
  const bool is_counted = value.type == Type::item && value.members != nullptr;
  if (value.type != Type::list && value.type != Type::range && !is_counted) return {value};
  Values all;
  for (const Value& member : is_counted ? *value.members : members(job, value)) {
    for (Value& inner : multiset(job, member)) all.push_back(std::move(inner));
  }
  for (Value& member : all) {
    if (value.guard != nullptr) member.guard = job.terms.intersect(value.guard, guard_of(job, member));
    if (value.weight != nullptr) member.weight = product(job, value.weight, member.weight, value.span);
  }
  return all;
}

Value weighted(Job& job, const Value& value, const Value& times) {
  const Term* weight = term(job, times, Type::number);
  if (weight->range.high <= 0)
    job.report.fail("bad-weight", times.span, tr("this must be 1 or more"),
                    tr("leave out what cannot happen, with `every … where` or `if`"));
  Values all = multiset(job, value);
  for (Value& member : all) member.weight = product(job, weight, member.weight, times.span);
  return all.size() == 1 && value.type != Type::list && value.type != Type::range
             ? all[0]
             : of(Type::list, std::move(all));
}

const Term* amount_of(Job& job, const Values& members, const Value& wanted) {
  Values alike;
  job.budget.spend(wanted.span, std::ssize(members) / 8);
  for (Value member : members) {
    member.guard = job.terms.intersect(guard_of(job, member),
                                       job.terms.equal(wanted.term, term(job, member, wanted.type)));
    if (!member.guard->is_nothing()) alike.push_back(std::move(member));
  }
  Value list = of(Type::list, std::move(alike));
  list.span = wanted.span;
  return total(job, list, true);
}

bool are_consecutive(std::span<const Term* const> terms) {
  for (std::int64_t i = 0; i < std::ssize(terms); ++i) {
    if (!is<model::Number>(*terms[i]) || terms[i]->sort != Sort::number ||
        terms[i]->number() != terms[0]->number() + i)
      return false;
  }
  return true;
}

const Term* selected(Job& job, const Term* index, std::span<const Term* const> terms, std::int64_t first) {
  const std::int64_t last = first + std::ssize(terms) - 1;
  if (are_consecutive(terms) && index->range.within({first, last}))
    return job.terms.arithmetic(Operator::add, index, job.terms.number(terms[0]->number() - first));
  const Term* result = terms.back();
  for (auto i = std::ssize(terms) - 1; i-- > 0;)
    result = job.terms.choice(job.terms.equal(index, first + i), terms[i], result);
  return result;
}

Values distinct_items(Job& job, const Values& members) {
  Values items;
  std::set<std::int64_t> seen;
  for (const Value& member : members) {
    if (!member.has_term() || member.type == Type::cells)
      fail_type(job, member, tr("a kind of piece, a word, a number or a player"));
    if (seen.insert(constant(job, member, members[0].type)).second)
      items.push_back({.type = member.type, .term = member.term, .span = member.span});
    if (std::ssize(items) > limits::pile_items)
      job.report.fail("state-too-large", member.span,
                      tr("there can be at most {} different things here", limits::pile_items));
  }
  return items;
}

std::string item_name(Job& job, const Value& item) {
  const std::int64_t number = item.term->number();
  if (item.type == Type::number) return std::to_string(number);
  if (item.type == Type::piece && number < 0) return "nothing";
  if (item.type == Type::player && number == job.game.players()) return "neutral";
  return label_word(job, item);
}

}  // namespace gamec::elaborate
