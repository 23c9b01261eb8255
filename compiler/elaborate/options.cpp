#include "elaborate/options.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <charconv>

#include "base/limits.h"
#include "elaborate/expressions.h"
#include "elaborate/values.h"
#include "i18n/tr.h"

namespace gamec::elaborate {
namespace {

const std::string* given(const Job& job, const std::string& name) {
  const std::string* last = nullptr;
  for (const auto& [option, value] : job.settings.options) last = option == name ? &value : last;
  return last;
}

std::optional<std::int64_t> number_within(const std::string& written, const Range& range) {
  std::int64_t parsed = 0;
  const auto [end, error] = std::from_chars(written.data(), written.data() + written.size(), parsed);
  const bool fits = error == std::errc() && end == written.data() + written.size() && range.contains(parsed);
  return fits ? std::optional(parsed) : std::nullopt;
}

Value chosen(Job& job, const Symbol& symbol) {
  const ast::Option& written = *as<ast::Option>(symbol);
  const Value values = written.values != nullptr
                           ? evaluate(job, *written.values, {})
                           : of(Type::list, Values{of(Type::flag, job.terms.flag(true)),
                                                   of(Type::flag, job.terms.flag(false))});
  const Value initial = evaluate(job, *written.initial, {});
  const bool is_range = values.type == Type::range;
  const Values listed = is_range ? Values() : values.type == Type::list ? *values.members : Values{values};
  abi::Option option{.name = written.public_name, .about = {"{}", {symbol.written.span.comment()}}};
  for (const Value& member : listed) {
    if (member.type != listed[0].type) fail_type(job, member, listed[0].type);
    option.choices.push_back(shown(job, member));
  }
  if (is_range)
    std::tie(option.minimum, option.maximum) = std::pair(values.term->range.low, values.last->range.high);
  option.allowed = is_range ? fmt::format("{}..{}", option.minimum, option.maximum)
                            : fmt::format("{}", fmt::join(option.choices, ", "));

  const auto read = [&](const std::string& text) -> std::optional<Value> {
    if (is_range) {
      const std::optional<std::int64_t> parsed = number_within(text, {option.minimum, option.maximum});
      return parsed ? std::optional(number(job, *parsed)) : std::nullopt;
    }
    const auto found = std::ranges::find(option.choices, text);
    return found == option.choices.end() ? std::nullopt
                                         : std::optional(listed[found - option.choices.begin()]);
  };
  const auto allowed_text = [&](const Value& value) {
    std::string text = shown(job, value);
    if (!read(text)) {
      job.report.fail("option-default", value.span, tr("`{}` is not one of this option's values", text),
                      tr("its values are {}", option.allowed));
    }
    return text;
  };
  option.value = option.default_value = allowed_text(initial);
  if (written.former != nullptr) {
    const std::string former = allowed_text(evaluate(job, *written.former, {}));
    if (job.settings.from_saved_game) option.value = former;
  }
  if (const std::string* asked = given(job, option.name)) option.value = *asked;
  job.description.options.push_back(option);

  std::optional<Value> value = read(option.value);
  if (!value) {
    const std::string near = did_you_mean(option.value, option.choices);
    std::string hint = near.empty() ? tr("its values are {}", option.allowed)
                                    : tr("its values are {}; {}", option.allowed, near);
    if (const std::string about = option.about.shown(); !about.empty())
      hint = tr_as("a hint, and what an option is for", "{}. {}", hint, about);
    job.report.fail("option-value", {}, tr("the option `{}` cannot be `{}`", option.name, option.value),
                    hint);
  }
  job.description.options.back().value = shown(job, *value);
  if (value->type == Type::word) value->members = std::make_shared<const Values>(listed);
  return *value;
}

}  // namespace

Value option(Job& job, const Symbol& symbol) {
  if (job.draft.options.contains(&symbol)) return job.draft.options.at(&symbol);
  const Reporter::Expansion expansion(job.report, symbol, symbol.name.span);
  Value value;
  attempt([&] { value = chosen(job, symbol); });
  return job.draft.options[&symbol] = value;
}

std::int64_t move_limit(Job& job, const ast::Limit& limit) {
  const std::string* asked = given(job, "move_limit");
  const std::string initial = std::to_string(limit.moves);
  const abi::Option& option = job.description.options.emplace_back(abi::Option{
      "move_limit", asked != nullptr ? *asked : initial, initial, fmt::format("0..{}", limits::number),
      tr_later("the game ends after this many moves; 0 turns that off")});
  if (const std::optional<std::int64_t> moves = number_within(option.value, {0, limits::number}))
    return *moves;
  job.report.fail("option-value", {}, tr("the option `move_limit` cannot be `{}`", option.value),
                  tr("its values are {}", option.allowed));
}

void check_given_options(Job& job) {
  std::vector<std::string> names;
  for (const abi::Option& option : job.description.options) names.push_back(option.name);
  for (const auto& [name, value] : job.settings.options) {
    if (std::ranges::count(names, name) > 0 || job.report.diagnostics.has_errors()) continue;
    std::string hint = did_you_mean(name, names);
    if (hint.empty())
      hint = names.empty() ? tr("it has no options") : tr("its options are {}", listed(names));
    job.report.diagnostics.error("unknown-option", {},
                                 tr("{} has no option `{}`", job.description.about.id, name), hint);
  }
}

}  // namespace gamec::elaborate
