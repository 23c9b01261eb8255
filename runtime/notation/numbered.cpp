// Moves by the numbers of their cells, as in draughts: 32-28, or 27x18 for a capture with any landings
// between.
#include <algorithm>

#include "game/text.h"
#include "notation/style.h"

namespace gamec::notation {
namespace {

bool passes_through(const std::vector<int>& route, const std::vector<int>& given) {
  auto next = route.begin();
  for (const int bit : given) {
    next = std::find(next, route.end(), bit);
    if (next == route.end()) return false;
    ++next;
  }
  return true;
}

}  // namespace

std::optional<Reading> read_numbered(const Scene& scene, std::string_view text) {
  std::string dashed = game::lower_case(text.substr(0, text.find_last_not_of("!?*+#") + 1));
  std::ranges::replace_if(dashed, [](char sign) { return sign == 'x' || sign == ':'; }, '-');
  const std::vector<int>& numbering = scene.description.notations.numbering;
  const std::vector<std::string> numbers = game::split(dashed, '-');
  if (numbers.size() < 2 || !std::ranges::all_of(numbers, [](const std::string& one) {
        return game::whole_number(one).has_value();
      }))
    return std::nullopt;
  std::vector<int> given;
  for (const std::string& written : numbers) {
    const std::int64_t number = *game::whole_number(written);
    if (number < 1 || number > std::ssize(numbering))
      return Reading{.lack = tr("the cells are numbered from 1 to {}", numbering.size())};
    given.push_back(numbering[number - 1]);
  }
  Reading reading = reading_of(scene, {{given}});
  if (!reading.legal.empty()) return reading;
  for (const game::Move& move : scene.moves) {
    const std::vector<int> route = game::move_cells(move);
    if (!route.empty() && route.front() == given.front() && route.back() == given.back() &&
        passes_through(route, given))
      reading.legal.push_back(move);
  }
  return reading;
}

std::vector<std::string> numbered_texts(const Scene& scene, const game::Move& move, bool captures) {
  const std::vector<int>& numbering = scene.description.notations.numbering;
  std::vector<std::string> numbers;
  for (const int bit : game::move_cells(move))
    numbers.push_back(std::to_string(std::ranges::find(numbering, bit) - numbering.begin() + 1));
  if (numbers.empty()) return {};
  const std::string sign = captures ? "x" : "-";
  return {numbers.front() + sign + numbers.back(), game::join(numbers, sign)};
}

}  // namespace gamec::notation
