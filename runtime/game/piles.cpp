#include "game/piles.h"

#include <algorithm>

namespace gamec::game {

std::string pile_text(const State& state, const abi::Slot& slot, int first_copy) {
  std::vector<std::string> parts;
  for (int item = 0; item < copies_in_value(slot); ++item) {
    const std::int64_t count = abi::value_at(state, slot, {first_copy + item});
    const std::string& name = slot.items[item];
    if (count == 1 && !counts_unseen(slot, item)) {
      parts.push_back(name);
    } else if (count > 0) {
      parts.push_back(std::to_string(count) + (whole_number(name) ? " of " : " ") + name);
    }
  }
  return parts.empty() ? std::string(empty_pile) : join(parts, ", ");
}

int read_item(const abi::Slot& slot, const std::string& name) {
  auto found = std::ranges::find(slot.items, name);
  if (found == slot.items.end()) found = std::ranges::find(slot.items, lower_case(name), lower_case);
  if (found == slot.items.end()) throw Error(tr("{} cannot hold {}", quote(slot.name), quote(name)));
  return static_cast<int>(found - slot.items.begin());
}

void read_pile(State& state, const abi::Slot& slot, int first_copy, std::string_view text) {
  for (int item = 0; item < copies_in_value(slot); ++item)
    abi::set_value_at(state, slot, {first_copy + item}, 0);
  if (text == empty_pile) return;
  for (const std::string& part : split(text, ',')) {
    const std::vector<std::string> words = words_of(part);
    // Two bare numbers are more likely a list without its comma than a count.
    const bool is_counted =
        (words.size() == 2 && !whole_number(words[1])) || (words.size() == 3 && lower_case(words[1]) == "of");
    const std::int64_t count = is_counted ? whole_number(words[0]).value_or(-1) : 1;
    if (count < 0 || (!is_counted && words.size() != 1)) {
      throw Error(
          tr("expected `THING` or `COUNT of THING`, with `,` between them, or `()` for an empty pile, not {}",
             quote(part)));
    }
    const abi::Index at{first_copy + read_item(slot, words.back())};
    const std::int64_t held = abi::value_at(state, slot, at);
    if (count > slot.maximum - held)
      throw Error(tr("{} holds at most {} of each thing", quote(slot.name), slot.maximum));
    abi::set_value_at(state, slot, at, held + count);
  }
}

}  // namespace gamec::game
