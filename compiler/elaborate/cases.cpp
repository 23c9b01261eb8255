#include "elaborate/cases.h"

#include <fmt/format.h>

#include "elaborate/expressions.h"
#include "elaborate/values.h"
#include "i18n/tr.h"
#include "model/free_variables.h"

namespace gamec::elaborate {
namespace {

void check_cases(Job& job, const Value& subject, const std::set<std::int64_t>& covered,
                 const Context& context) {
  const auto check = [&](std::int64_t value, const std::function<std::string()>& name) {
    job.budget.spend(subject.span);
    if (covered.contains(value) || is_ruled_out(job.game, context.premises.get(), subject.term, value))
      return;
    job.report.fail("missing-case", subject.span, tr("there is no case for {}", name()),
                    tr("add one, or `else: …`"));
  };
  if (subject.type == Type::word && subject.members != nullptr) {
    for (const Value& member : *subject.members)
      check(member.term->number(), [&] { return '"' + text(job, member) + '"'; });
    return;
  }
  const Range range = subject.term->range;
  for (std::int64_t i = subject.type == Type::piece ? std::max<std::int64_t>(range.low, 0) : range.low;
       i <= range.high; ++i) {
    check(i, [&] {
      return fmt::format("`{}`", subject.type == Type::piece  ? job.description.pieces[i].name
                                 : subject.type == Type::word ? job.description.words[i]
                                 : subject.type == Type::player && i >= 0 && i < job.game.players()
                                     ? job.description.players[i]
                                     : std::to_string(i));
    });
  }
}

}  // namespace

void note_case(Job& job, const Span& span, const Term* kind, const Context& context) {
  const bool is_the_movers =
      context.look_depth == 0 && context.setting == Setting::move && context.me == job.cases.me;
  if (!is_the_movers || span.comment().empty()) return;
  model::Case noted{.span = span};
  for (const Premise* at = context.premises.get(); at != nullptr && at != job.cases.premises;
       at = at->outer.get()) {
    if (at->is_stale) return;
    const std::set<int> read = model::free_variables(*at->condition);
    if (!read.empty() && *read.rbegin() >= job.cases.locals) return;
    if (!at->condition->is_constant()) noted.conditions.emplace_back(at->condition, at->holds);
  }
  if (kind != nullptr && kind->is_constant()) noted.kind = static_cast<int>(kind->number());
  if (!noted.conditions.empty() || noted.kind != abi::absent) job.cases.found.push_back(std::move(noted));
}

Value conditional(Job& job, const ast::Conditional& written, const Context& context) {
  std::vector<std::pair<const Term*, Value>> arms;
  Context rest = context;
  const ast::Expression* last = written.otherwise.get();
  for (const ast::Conditional::Arm& arm : written.arms) {
    const Term* condition = term(job, evaluate(job, *arm.condition, rest), Type::flag);
    if (condition->is_true()) {
      last = arm.result.get();
      break;
    }
    if (condition->is_nothing()) continue;
    arms.emplace_back(condition, evaluate(job, *arm.result, rest.given(condition, true)));
    rest = rest.given(condition, false);
  }
  Value result = evaluate(job, *last, rest);
  for (auto arm = arms.rbegin(); arm != arms.rend(); ++arm)
    result = choice(job, arm->first, arm->second, result);
  return result;
}

Value matching(Job& job, const ast::Match& written, const Context& context) {
  const Value subject = evaluate(job, *written.subject, context);
  if (!subject.has_term() || subject.type == Type::cells)
    fail_type(job, subject, tr("a number, a word, a player or a kind of piece"));
  std::vector<std::pair<const Term*, const ast::Match::Arm*>> arms;
  std::set<std::int64_t> covered;
  bool has_else = false;
  for (const ast::Match::Arm& arm : written.arms) {
    const bool is_else = arm.key == nullptr;
    const Value key = is_else ? subject : evaluate(job, *arm.key, context);
    if (has_else || (!is_else && !covered.insert(constant(job, key, subject.type)).second))
      job.report.fail("unreachable-case", arm.key_span, tr("an earlier case already covers this one"));
    has_else = is_else;
    arms.emplace_back(is_else ? job.terms.flag(true) : equal(job, subject, key), &arm);
  }
  if (!has_else) check_cases(job, subject, covered, context);
  std::erase_if(arms, [](const auto& arm) { return arm.first->is_nothing(); });
  const auto sure = std::ranges::find_if(arms, [](const auto& arm) { return arm.first->is_true(); });
  if (sure != arms.end()) arms.erase(sure + 1, arms.end());
  if (arms.empty())
    job.report.fail("missing-case", subject.span, tr("no case fits this"), tr("add `else: …`"));
  std::vector<Context> contexts;
  Context rest = context;
  for (const auto& [condition, result] : arms) {
    contexts.push_back(rest.given(condition, true));
    rest = rest.given(condition, false);
  }
  const auto value_of = [&](std::size_t index) {
    const ast::Match::Arm& arm = *arms[index].second;
    Value value = evaluate(job, *arm.result, contexts[index]);
    if (arm.key_span.starts_line())
      note_case(job, arm.key_span, subject.type == Type::piece ? subject.term : nullptr, contexts[index]);
    return value;
  };
  Value result = value_of(arms.size() - 1);
  // An empty cell has no kind of piece, and then the result is nothing.
  if (subject.type == Type::piece && subject.term->range.low < 0 && !arms.back().first->is_true()) {
    result = choice(job, arms.back().first, result, nothing_like(job, result));
  }
  for (std::size_t i = arms.size() - 1; i-- > 0;) result = choice(job, arms[i].first, value_of(i), result);
  return result;
}

}  // namespace gamec::elaborate
