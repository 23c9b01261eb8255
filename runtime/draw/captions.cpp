#include "draw/captions.h"

#include "draw/typeset.h"
#include "game/piece_stacks.h"
#include "game/piles.h"
#include "game/slot_text.h"
#include "game/text.h"
#include "game/wording.h"

namespace gamec::draw {
namespace {

std::string shown_value(const Scene& scene, const abi::Slot& slot, abi::Index at) {
  return is_secret(scene, slot, at) ? "?" : game::value_text(scene.description, scene.state, slot, at);
}

std::string per_cell_caption(const Scene& scene, const abi::Slot& slot, int copy) {
  if (scene.viewer && slot.secrecy == abi::Secrecy::seen_by_nobody) return "?";
  std::vector<std::string> entries;
  for (const abi::Cell& cell : scene.description.board.cells) {
    const std::string value = shown_value(scene, slot, {copy, cell.bit});
    const bool is_empty = !game::occupant(scene.description, scene.state, cell.bit);
    if (is_blank(value) || (is_empty && (slot.travels || value == "?"))) continue;
    entries.push_back(value == "true" ? cell.name
                                      : cell.name + ":" + game::value_called(scene.description, value));
  }
  return entries.empty() ? "nowhere" : game::join(entries, " ");
}

// A player must see a whole hand, but a long deck is counted and cut short.
std::string pile_caption(const Scene& scene, const abi::Slot& slot, int copy, int longest) {
  const std::string things = game::pile_called(scene.description, scene.state, slot, copy);
  const std::string name = scene.description.about.called(slot.name);
  if (things == game::empty_pile) return {};
  if (slot.has(abi::Axis::player) || width_of(things) <= 2 * longest) return tr("{}: {}", name, things);
  std::int64_t count = 0;
  for (int item = 0; item < slot.copies; ++item) count += abi::value_at(scene.state, slot, {item});
  const std::string front = shortened(things, longest);
  return tr("{}, {} in all: {}, ...", name, count, front.substr(0, front.rfind(',')));
}

std::string caption(const Scene& scene, const abi::Slot& slot, int copy, int longest) {
  if (game::is_pile(slot)) return pile_caption(scene, slot, copy, longest);
  const std::string name = scene.description.about.called(slot.name) +
                           game::copy_called(scene.description, slot, copy, abi::Axis::player);
  const std::string value = state_text(scene, slot, copy);
  return is_blank(value)
             ? ""
             : shortened(value == "true" ? name : name + " " + game::value_called(scene.description, value),
                         longest);
}

}  // namespace

bool is_blank(const std::string& value) {
  return value == "0" || value == "false" || value == "nowhere" || value == "nothing";
}

std::string state_text(const Scene& scene, const abi::Slot& slot, int copy) {
  return slot.has(abi::Axis::cell) ? per_cell_caption(scene, slot, copy) : shown_value(scene, slot, {copy});
}

std::vector<std::pair<const abi::Slot*, int>> captioned_values(const abi::Description& description,
                                                               std::optional<int> player) {
  const abi::Schema& schema = description.schema;
  std::vector<std::pair<const abi::Slot*, int>> values;
  for (const bool is_per_cell : {false, true}) {
    for (const abi::Slot& slot : schema.declared()) {
      if (slot.is_kept_variable || game::holds_stacks(slot) || &slot == counter_slot(description)) continue;
      if (slot.has(abi::Axis::player) != player.has_value() || slot.has(abi::Axis::cell) != is_per_cell)
        continue;
      for (int copy = 0; copy < slot.copies; copy += game::copies_in_value(slot)) {
        if (!player || schema.coordinate(slot, copy, abi::Axis::player) == *player)
          values.emplace_back(&slot, copy);
      }
    }
  }
  return values;
}

std::vector<std::string> state_captions(const Scene& scene, std::optional<int> player, int longest) {
  std::vector<std::string> lines;
  for (const auto& [slot, copy] : captioned_values(scene.description, player)) {
    if (std::string line = caption(scene, *slot, copy, longest); !line.empty())
      lines.push_back(std::move(line));
  }
  return lines;
}

std::vector<std::string> stack_captions(const Scene& scene) {
  std::vector<std::string> lines;
  for (const abi::Cell& cell : scene.description.board.cells) {
    const std::vector<game::Occupant> pieces = game::whole_stack(scene.description, scene.state, cell.bit);
    if (pieces.size() > 1) lines.push_back(cell.name + ": " + game::stack_called(scene.description, pieces));
  }
  return lines;
}

}  // namespace gamec::draw
