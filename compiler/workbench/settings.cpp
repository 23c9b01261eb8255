#include "workbench/settings.h"

#include <fmt/format.h>

#include <random>

#include "driver/program.h"
#include "game/error.h"
#include "game/match.h"
#include "game/text.h"
#include "i18n/tr.h"

namespace gamec::workbench {
namespace {

using Setting = std::pair<std::string, std::string>;
using Settings = std::vector<Setting>;

constexpr std::size_t most_combinations = 48;
constexpr std::int64_t values_for_branches = 6;
constexpr std::int64_t values_in_depth = 32;
constexpr int games_for_a_value = 8;
constexpr std::size_t moves_for_a_value = 300;

// These cannot come of a value that the author never meant to be combined with the others.
const std::set<std::string> mistakes = {"wrong-type",       "wrong-argument-count", "unknown-name",
                                        "cannot-assign",    "not-an-action",        "not-in-a-move",
                                        "was-outside-move", "blocked-in-move",      "yield-outside-collect",
                                        "no-such-word",     "unreachable-case",     "cycle"};

// All the values but the present one; of a long range, its ends and some between.
std::vector<std::string> other_values(const abi::Option& option, std::int64_t most) {
  std::vector<std::string> values = option.choices;
  if (values.empty()) {
    const std::int64_t steps = std::min(option.maximum - option.minimum, most - 1);
    for (std::int64_t i = 0; i <= steps; ++i)
      values.push_back(
          std::to_string(option.minimum + (steps == 0 ? 0 : (option.maximum - option.minimum) * i / steps)));
  }
  std::erase(values, option.value);
  return values;
}

std::vector<abi::Option> free_options(const driver::Program& program, const driver::Request& request) {
  std::vector<abi::Option> options = program.description().options;
  std::erase_if(options, [&](const abi::Option& option) {
    return option.name == "move_limit" ||
           std::ranges::count(request.options, option.name, &Setting::first) > 0;
  });
  return options;
}

std::string as_flags(const Settings& settings) {
  std::string text;
  for (const auto& [name, value] : settings)
    text += fmt::format("{}-D {}={}", text.empty() ? "" : " ", name, value);
  return text;
}

// The errors, which are taken out of the program's diagnostics.
std::vector<Diagnostic> errors_with(driver::Program& program, driver::Request request,
                                    const Settings& settings,
                                    const std::function<void(driver::Program&)>& then = {}) {
  Diagnostics& diagnostics = program.diagnostics();
  const std::size_t earlier = diagnostics.all().size();
  request.options.insert(request.options.end(), settings.begin(), settings.end());
  if (const auto other = program.with_options(request); other != nullptr && then) then(*other);
  std::vector<Diagnostic> errors = diagnostics.take_after(earlier);
  std::erase_if(errors, [](const Diagnostic& one) { return one.severity != Severity::error; });
  return errors;
}

// Each option by itself, and then those of few values together.
std::vector<Settings> combinations(const std::vector<abi::Option>& options) {
  std::vector<Settings> all;
  std::vector<Settings> together = {{}};
  for (const abi::Option& option : options) {
    const std::vector<Settings> before = together;
    for (const std::string& value : other_values(option, values_for_branches)) {
      all.push_back({{option.name, value}});
      for (std::size_t i = 0;
           i < before.size() && !option.choices.empty() && together.size() < most_combinations; ++i)
        together.emplace_back(before[i]).emplace_back(option.name, value);
    }
  }
  std::ranges::copy_if(together, std::back_inserter(all), [](const Settings& one) { return one.size() > 1; });
  all.resize(std::min(all.size(), 2 * most_combinations));
  return all;
}

// The cause of the first fault, or nothing.
std::string fault_in_play(driver::Program& program, bool interpret) try {
  for (int seed = 0; seed < games_for_a_value; ++seed) {
    std::mt19937_64 random(seed);
    game::Match match(program.description(), program.engine({.interpret = interpret, .quick = true}));
    while (!match.over() && match.past().size() < moves_for_a_value)
      match.play(game::Move(match.moves()[random() % match.moves().size()]));
  }
  return {};
} catch (const game::Fault& fault) {
  return fault.cause();
}

Span place_of(const driver::Program& program, const abi::Option& option) {
  for (const resolve::Symbol* declared : program.symbols().all<ast::Option>()) {
    if (as<ast::Option>(*declared)->public_name == option.name) return declared->name.span;
  }
  return program.symbols().title;
}

}  // namespace

void check_other_branches(driver::Program& program, const driver::Request& request) {
  std::vector<Diagnostic> found;
  for (const Settings& settings : combinations(free_options(program, request))) {
    for (Diagnostic& error : errors_with(program, request, settings)) {
      if (!mistakes.contains(error.code)) continue;
      error.message =
          tr_as("an error, and the options that cause it", "{}, with {}", error.message, as_flags(settings));
      found.push_back(std::move(error));
    }
  }
  for (Diagnostic& error : found) program.diagnostics().add(std::move(error));
}

void check_other_values(driver::Program& program, const driver::Request& request, bool interpret) {
  for (const abi::Option& option : free_options(program, request)) {
    std::vector<std::string> failing;
    Diagnostic warning{Severity::warning, "option-fails", place_of(program, option)};
    for (const std::string& value : other_values(option, values_in_depth)) {
      std::string fault;
      const auto errors = errors_with(program, request, {{option.name, value}}, [&](driver::Program& other) {
        fault = fault_in_play(other, interpret);
      });
      if (errors.empty() && fault.empty()) continue;
      if (failing.empty()) {
        const std::string cause =
            tr_as("options, and the error that they cause", "with {}, {}", as_flags({{option.name, value}}),
                  errors.empty() ? fault : errors[0].message);
        if (errors.empty() || errors[0].span.source == nullptr) {
          warning.hint = cause;
        } else {
          warning.notes.push_back({errors[0].span, cause});
        }
      }
      failing.push_back(value);
    }
    if (failing.empty()) continue;
    warning.message = tr("the game fails when `{}` is {}", option.name, listed(failing));
    if (warning.hint.empty())
      warning.hint = tr("mend the rules for those values, or leave them out of the option");
    program.diagnostics().add(std::move(warning));
  }
}

}  // namespace gamec::workbench
