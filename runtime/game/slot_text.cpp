#include "game/slot_text.h"

#include <algorithm>
#include <array>
#include <numeric>

#include "game/error.h"
#include "game/piles.h"
#include "game/text.h"

namespace gamec::game {
namespace {

using abi::Axis;
using abi::Domain;

struct AxisWords {
  Axis axis;
  std::string_view preposition;
  std::string_view noun;
};

// The axes that make copies.
constexpr std::array<AxisWords, 5> axis_words{{{Axis::player, "as", translatable("player")},
                                               {Axis::owner, "for", translatable("owner")},
                                               {Axis::kind, "of", translatable("kind")},
                                               {Axis::item, "with", translatable("item")},
                                               {Axis::depth, "down", translatable("depth")}}};

const AxisWords* axis_after(const std::string& preposition) {
  const auto found = std::ranges::find(axis_words, lower_case(preposition), &AxisWords::preposition);
  return found == axis_words.end() ? nullptr : &*found;
}

int read_coordinate(const abi::Description& description, const abi::Slot& slot, Axis axis,
                    const std::string& name) {
  switch (axis) {
    case Axis::player: return read_player(description, name);
    case Axis::owner: return read_owner(description, name);
    case Axis::kind: return index_named(description.pieces, name, translatable("piece"));
    case Axis::item: return read_item(slot, name);
    case Axis::depth:  // stacks have a clause of their own
    case Axis::cell: break;
  }
  return 0;
}

}  // namespace

std::string coordinate_name(const abi::Description& description, const abi::Slot& slot, int copy, Axis axis) {
  const int coordinate = description.schema.coordinate(slot, copy, axis);
  switch (axis) {
    case Axis::player:
    case Axis::owner: return player_name(description, coordinate);
    case Axis::kind: return description.pieces[coordinate].name;
    case Axis::item: return slot.items[coordinate];
    case Axis::depth: return std::to_string(coordinate + 1);
    case Axis::cell: break;
  }
  return {};
}

std::string copy_text(const abi::Description& description, const abi::Slot& slot, int copy,
                      std::optional<Axis> left_out) {
  std::string text;
  for (const auto& [axis, preposition, noun] : axis_words) {
    if (slot.has(axis) && axis != left_out)
      text += " " + std::string(preposition) + " " + coordinate_name(description, slot, copy, axis);
  }
  return text;
}

std::string value_name(const abi::Description& description, const abi::Slot& slot, int copy) {
  return slot.name + copy_text(description, slot, copy, Axis::item);
}

bool is_copy_text(std::span<const std::string> words) {
  while (words.size() >= 2 && axis_after(words[0]) != nullptr) words = words.subspan(2);
  return words.empty();
}

std::vector<int> read_copies(const abi::Description& description, const abi::Slot& slot,
                             std::span<const std::string> words) {
  std::vector<int> copies(slot.copies);
  std::iota(copies.begin(), copies.end(), 0);
  std::vector<Axis> named;
  for (; !words.empty(); words = words.subspan(2)) {
    const AxisWords& along = *axis_after(words[0]);
    const std::string noun = translated(along.noun);
    if (!slot.has(along.axis)) throw Error(tr("{} is not kept for each {}", quote(slot.name), noun));
    if (std::ranges::count(named, along.axis) > 0) throw Error(tr("the {} is given twice", noun));
    named.push_back(along.axis);
    const int wanted = read_coordinate(description, slot, along.axis, words[1]);
    std::erase_if(copies,
                  [&](int copy) { return description.schema.coordinate(slot, copy, along.axis) != wanted; });
  }
  return copies;
}

std::string value_text(const abi::Description& description, const State& state, const abi::Slot& slot,
                       abi::Index at) {
  const std::int64_t value = abi::value_at(state, slot, at);
  switch (slot.domain) {
    case Domain::number: break;
    case Domain::flag: return value != 0 ? "true" : "false";
    case Domain::cell: return cells_text(description.board, {static_cast<int>(value - 1)});
    case Domain::cells:
      return cells_text(description.board, bits_of(description, state, slot.offset(at.copy)));
    case Domain::enumeration: return slot.names[value];
  }
  return std::to_string(value);
}

void read_value(const abi::Description& description, State& state, const abi::Slot& slot, abi::Index at,
                std::string_view text) {
  const auto wrong = [&](const std::string& wanted) {
    return Error(tr("{} must be {}, not {}", quote(slot.name), wanted, quote(text)));
  };
  const std::string word = lower_case(text);
  switch (slot.domain) {
    case Domain::number: {
      const std::optional<std::int64_t> number = whole_number(text);
      if (!number || *number < slot.minimum || *number > slot.maximum)
        throw wrong(tr("a number from {} to {}", slot.minimum, slot.maximum));
      return abi::set_value_at(state, slot, at, *number);
    }
    case Domain::flag:
      if (word != "true" && word != "false") throw wrong(tr("`true` or `false`"));
      return abi::set_value_at(state, slot, at, word == "true" ? 1 : 0);
    case Domain::cell: {
      const std::vector<int> bits = read_cells(description.board, text);
      if (bits.size() > 1) throw wrong(tr("one cell or `nowhere`"));
      return abi::set_value_at(state, slot, at, bits.empty() ? 0 : bits.front() + 1);
    }
    case Domain::cells:
      for (const abi::Cell& cell : description.board.cells)
        abi::set_value_at(state, slot, {at.copy, cell.bit}, 0);
      for (const int bit : read_cells(description.board, text))
        abi::set_value_at(state, slot, {at.copy, bit}, 1);
      return;
    case Domain::enumeration: {
      auto found = std::ranges::find(slot.names, text);
      if (found == slot.names.end()) found = std::ranges::find(slot.names, word);
      if (found == slot.names.end()) throw wrong(tr("one of {}", listed(slot.names)));
      return abi::set_value_at(state, slot, at, found - slot.names.begin());
    }
  }
}

}  // namespace gamec::game
