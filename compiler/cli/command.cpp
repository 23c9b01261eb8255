#include "cli/command.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <limits>
#include <random>

#include "game/text.h"

namespace gamec::cli {
namespace {

constexpr int most_threads = 1024;

template <typename Number>
Parameter bounded(std::string spelling, Number& target, Number least, Number most, const std::string& kind,
                  std::string help) {
  const auto read = [=, &target](const std::string& typed) {
    const std::string digits = game::plain(typed);
    const char* const end = digits.data() + digits.size();
    Number value{};
    const auto result = std::from_chars(digits.data(), end, value);
    const bool in_range = value >= least && value <= most;
    if (result.ec != std::errc() || result.ptr != end || !in_range) {
      throw UsageError(tr("must be {} from {} to {}, not {}", kind, fmt::to_string(least),
                          fmt::to_string(most), game::quote(typed)));
    }
    target = value;
  };
  return {std::move(spelling), std::move(help), read};
}

}  // namespace

std::string Parameter::names() const { return spelling.substr(0, spelling.find(' ')); }

std::string Parameter::value_name() const {
  return std::string(game::trimmed(std::string_view(spelling).substr(names().size())));
}

Parameter required(Parameter parameter) {
  parameter.required = true;
  return parameter;
}

Parameter flag(std::string spelling, bool& target, std::string help) {
  return {std::move(spelling), std::move(help), [&target](const std::string&) { target = true; }};
}

Parameter text(std::string spelling, std::string& target, std::string help) {
  return {std::move(spelling), std::move(help), [&target](const std::string& value) { target = value; }};
}

Parameter text(std::string spelling, std::optional<std::string>& target, std::string help) {
  return {std::move(spelling), std::move(help), [&target](const std::string& value) { target = value; }};
}

Parameter texts(std::string spelling, std::vector<std::string>& target, std::string help) {
  const auto read = [&target](const std::string& value) { target.push_back(value); };
  return {.spelling = std::move(spelling), .help = std::move(help), .read = read, .repeats = true};
}

Parameter choice(std::string spelling, std::string& target, std::vector<std::string> choices,
                 const std::string& help) {
  const std::string list = listed(choices);
  const auto read = [&target, list, choices](const std::string& value) {
    if (std::ranges::find(choices, value) == choices.end()) {
      throw UsageError(tr("must be one of {}, not {}", list, game::quote(value)));
    }
    target = value;
  };
  return {.spelling = std::move(spelling),
          .help = tr("{}: {}", help, list),
          .read = read,
          .choices = std::move(choices)};
}

Parameter number(std::string spelling, int& target, int least, int most, std::string help) {
  return bounded(std::move(spelling), target, least, most, tr("a whole number"), std::move(help));
}

Parameter number(std::string spelling, std::uint64_t& target, std::uint64_t least, std::uint64_t most,
                 std::string help) {
  return bounded(std::move(spelling), target, least, most, tr("a whole number"), std::move(help));
}

Parameter seconds(std::string spelling, double& target, std::string help) {
  return bounded(std::move(spelling), target, 0.001, 1e6, tr("a number of seconds"), std::move(help));
}

Parameter seed_parameter(std::uint64_t& target) {
  target = std::random_device()();
  return number("--seed N", target, 0, std::numeric_limits<std::uint64_t>::max(),
                tr("Make everything random repeatable"));
}

Parameter threads_parameter(int& target) {
  return number("--threads N", target, 1, most_threads, tr("Threads to use (default {})", target));
}

}  // namespace gamec::cli
