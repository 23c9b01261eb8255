#include "draw/holdings.h"

#include <algorithm>

#include "draw/captions.h"
#include "draw/svg_pieces.h"
#include "draw/symbols.h"
#include "game/chance.h"
#include "game/piece_stacks.h"
#include "game/piles.h"
#include "game/slot_text.h"
#include "game/wording.h"

namespace gamec::draw {
namespace {

constexpr double token_height = 40;
constexpr int die_faces = 6;

Picture token_picture(std::string body, double width = token_height) {
  return {std::move(body),
          {{-std::ceil(width / 2), -token_height / 2}, {std::ceil(width / 2), token_height / 2}}};
}

Picture card_picture(const std::string& text, const std::string& caption = {}) {
  const double size = text_width(text) > 2 || !caption.empty() ? 12 : 17;
  const double width = std::max(28.0, (size * std::max(text_width(text), text_width(caption))) + 8);
  const bool is_red = text.find("♥") != std::string::npos || text.find("♦") != std::string::npos;
  const std::string ink = fill(is_red ? "#b8261f" : piece_ink);
  return token_picture(rectangle({}, {width, 37}, 4, fill("#fffdf7") + stroke(board_ink, 1)) +
                           writing({0, caption.empty() ? 0 : -8.0}, text, size, ink) +
                           writing({0, 8}, caption, 14, ink),
                       width + 3);
}

Picture card_back() {
  return token_picture(rectangle({}, {28, 37}, 4, fill("#3d5f96") + stroke(board_ink, 1)) +
                           rectangle({}, {20, 29}, 2, pen("#ffffff", 1)) +
                           writing({}, "?", 16, fill("#ffffff")),
                       31);
}

Picture die_picture(std::int64_t pips) {
  std::string body = rectangle({}, {33, 33}, 6, fill("#fffdf7") + stroke(board_ink, 1));
  if (pips % 2 == 1) body += circle({}, 3.2, fill(piece_ink));
  constexpr Point pairs[] = {{8.5, -8.5}, {8.5, 8.5}, {8.5, 0}};
  for (std::int64_t pair = 0; pair < pips / 2; ++pair)
    body += circle(pairs[pair], 3.2, fill(piece_ink)) + circle(pairs[pair] * -1, 3.2, fill(piece_ink));
  return token_picture(body, 36);
}

// The rules do not say what is a die. In a game of chance, a shared number up to six is taken for one, and so
// is a pile of such numbers that starts empty.
bool holds_dice(const abi::Description& description, const abi::Slot& slot) {
  if (!game::has_chance(description)) return false;
  if (!game::is_pile(slot))
    return slot.domain == abi::Domain::number && slot.axes.empty() && slot.minimum >= 0 &&
           slot.maximum == die_faces;
  return game::join(slot.items, "").substr(0, die_faces + 1) ==
             (slot.secrecy == abi::Secrecy::open ? "123456" : "123456u") &&
         game::pile_text(description.start, slot, 0) == game::empty_pile;
}

Holding pile_holding(const Scene& scene, const abi::Slot& slot, int first, int owner) {
  Holding pile{.name = scene.description.about.called(slot.name), .is_pile = true};
  const bool is_dice = holds_dice(scene.description, slot);
  for (int item = 0; item < game::copies_in_value(slot); ++item) {
    const std::int64_t count = abi::value_at(scene.state, slot, {first + item});
    if (count == 0) continue;
    const std::string& name = slot.items[item];
    const Picture picture = game::counts_unseen(slot, item) ? card_back()
                            : is_dice
                                ? die_picture(item + 1)
                                : kind_picture(scene.description, name, owner)
                                      .value_or(card_picture(spoken(scene.description.about.called(name))));
    pile.tokens.push_back({name, count, picture});
  }
  return pile;
}

std::optional<Holding> state_holding(const Scene& scene, const abi::Slot& slot, int copy, int owner) {
  const abi::Description& description = scene.description;
  Holding state{description.about.called(slot.name) +
                game::copy_called(description, slot, copy, abi::Axis::player)};
  state.text = state_text(scene, slot, copy);
  if (is_blank(state.text) && state.text != "0") return std::nullopt;
  if (state.text == "?" || slot.has(abi::Axis::cell)) return state;
  if (slot.holds_cells()) state.bits = game::bits_of(description, scene.state, slot.offset(copy));
  const std::optional<Picture> picture = holds_dice(description, slot)
                                             ? die_picture(abi::value_at(scene.state, slot))
                                             : kind_picture(description, state.text, owner);
  if (picture) state.tokens.push_back({state.text, 1, *picture});
  state.text = game::value_called(description, state.text);
  if (picture || slot.domain == abi::Domain::flag) state.text.clear();
  return state;
}

// Dice that no state keeps are drawn as they fell.
std::optional<Holding> thrown_dice(const Scene& scene) {
  const auto is_die = [&](const abi::Slot& slot) { return holds_dice(scene.description, slot); };
  if (std::ranges::any_of(scene.description.schema.declared(), is_die)) return std::nullopt;
  Holding dice{game::player_called(scene.description, abi::chance)};
  for (const std::string& part : game::split(scene.last_chance, ',')) {
    const std::int64_t pips = game::whole_number(part).value_or(0);
    if (pips < 1 || pips > die_faces) return std::nullopt;
    dice.tokens.push_back({part, 1, die_picture(pips)});
  }
  return dice.tokens.empty() ? std::nullopt : std::optional(dice);
}

}  // namespace

std::vector<Holding> holdings_of(const Scene& scene, std::optional<int> player) {
  const abi::Description& description = scene.description;
  const int owner = player.value_or(static_cast<int>(description.players.size()));
  std::vector<Holding> all;
  for (const auto& [slot, copy] : captioned_values(description, player)) {
    if (is_decorated(description, *slot)) continue;
    if (game::is_pile(*slot)) {
      all.push_back(pile_holding(scene, *slot, copy, owner));
    } else if (std::optional<Holding> state = state_holding(scene, *slot, copy, owner)) {
      all.push_back(std::move(*state));
    }
  }
  if (player) return all;
  if (std::ranges::none_of(description.schema.declared(), game::is_pile)) {
    if (std::optional<Holding> dice = thrown_dice(scene)) all.push_back(std::move(*dice));
  }
  // The picture shows how high a stack is, but not all that a mixed one holds.
  for (const abi::Cell& cell : description.board.cells) {
    const std::vector<game::Occupant> stack = game::whole_stack(description, scene.state, cell.bit);
    if (stack.empty() || std::ranges::count(stack, stack.front()) == std::ssize(stack)) continue;
    Holding& mixed = all.emplace_back(Holding{.name = cell.name, .bits = {cell.bit}});
    for (std::size_t depth = 0; depth < stack.size(); ++depth) {
      if (depth > 0 && stack[depth] == stack[depth - 1]) {
        ++mixed.tokens.back().count;
      } else {
        mixed.tokens.push_back({game::stack_called(description, {stack[depth]}), 1,
                                token_picture(piece_picture(description, stack[depth]))});
      }
    }
  }
  return all;
}

std::optional<Picture> kind_picture(const abi::Description& description, const std::string& name, int owner) {
  const auto kind = std::ranges::find(description.pieces, name, &abi::Piece::name);
  if (kind == description.pieces.end()) return std::nullopt;
  const game::Occupant piece{owner, static_cast<int>(kind - description.pieces.begin())};
  const bool has_sign = !kind->letter.empty() || !kind->glyphs.empty();
  if (description.board.is_absent)
    return card_picture(has_sign ? face_of(description, piece) : spoken(description.about.called(name)));
  // A kind with no sign of its own, among others that have one, is not meant for the board.
  const auto is_signed = [](const abi::Piece& other) {
    return !other.letter.empty() || !other.glyphs.empty();
  };
  bool is_card =
      !has_sign && !face_of(description, piece).empty() && std::ranges::any_of(description.pieces, is_signed);
  std::string caption;
  for (const abi::Figure& figure : description.board.figures) {
    if (figure.kind != piece.piece) continue;
    is_card = is_card && figure.form == abi::Figure::Form::mark;
    caption = figure.text;
  }
  return is_card ? card_picture(spoken(description.about.called(name)), caption)
                 : token_picture(piece_picture(description, piece));
}

Picture seat_picture(const abi::Description& description, int player) {
  if (description.pieces.size() == 1 && !description.board.is_absent)
    return token_picture(piece_picture(description, {player, 0}));
  return token_picture(circle({}, 17, fill(owner_colours(description)[player].css) + stroke("#8a8a8e", 2)));
}

}  // namespace gamec::draw
