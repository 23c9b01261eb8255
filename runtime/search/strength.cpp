#include "search/strength.h"

#include <cstdlib>

#include "game/error.h"
#include "game/text.h"

namespace gamec::search {
namespace {

constexpr std::int64_t most_playouts = 1'000'000'000;
constexpr std::uint64_t full_study = 400'000'000;
constexpr double least_seconds = 0.001;
constexpr double most_seconds = 3600;

// The seconds matter only where the rules are unusually slow.
std::vector<Strength> named_strengths() {
  return {{.name = "random", .playouts = 0},
          {.name = "easy",
           .playouts = 50,
           .effort = 200'000,
           .seconds = 1,
           .study = 3'000'000,
           .depth = 1,
           .whim = 1,
           .slips = 0.25},
          {.name = "casual", .effort = 500'000, .seconds = 1, .study = 20'000'000, .whim = 0.15},
          {.name = "normal", .effort = 45'000'000, .seconds = 1.5, .study = 100'000'000, .whim = 0.03},
          {.name = "strong", .effort = 450'000'000, .seconds = 15, .study = full_study}};
}

}  // namespace

std::vector<std::string> strength_names() {
  std::vector<std::string> names;
  for (const Strength& strength : named_strengths()) names.push_back(strength.name);
  return names;
}

std::string strength_called(const std::string& name) {
  if (name == "random") return tr_as("a strength", "random");
  if (name == "easy") return tr_as("a strength", "easy");
  if (name == "casual") return tr_as("a strength", "casual");
  if (name == "normal") return tr_as("a strength", "normal");
  if (name == "strong") return tr_as("a strength", "strong");
  return name;
}

std::string strengths_listed() {
  std::vector<std::string> names = strength_names();
  for (std::string& name : names) name = strength_called(name);
  return listed(names);
}

Strength read_strength(std::string_view typed) {
  const std::string name = game::lower_case(game::plain(typed));
  for (const Strength& strength : named_strengths()) {
    if (strength.name == name) return strength;
  }
  if (const auto playouts = game::whole_number(name);
      playouts && *playouts > 0 && *playouts <= most_playouts) {
    return {.name = name, .playouts = static_cast<std::uint64_t>(*playouts)};
  }
  char* unit = nullptr;
  const double seconds = std::strtod(name.c_str(), &unit);
  if (std::string_view(unit) == "s" && seconds >= least_seconds && seconds <= most_seconds) {
    return {.name = name, .seconds = seconds, .study = full_study};
  }
  throw game::Error(
      tr("{} is not a strength; give one of {}, or playouts from 1 to 1000000000, or a time from 0.001s to "
         "3600s",
         game::quote(typed), strengths_listed()));
}

}  // namespace gamec::search
