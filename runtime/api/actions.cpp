#include "api/actions.h"

#include <algorithm>
#include <stdexcept>
#include <string_view>
#include <tuple>
#include <type_traits>

#include "abi/engine.h"

namespace gamec::api {
namespace {

// A part is one cell, one label, or neither, which ends a move that could also go on.
std::vector<Form> parts_of(const std::vector<Form>& forms) {
  std::vector<Form> parts = {{.cells = 1}, {.cells = 0}};
  for (const Form& form : forms) {
    const auto same = std::ranges::find_if(parts, [&](const Form& part) {
      const bool both_numbers = std::min(part.first_label, form.first_label) >= GAMEC_LABEL_FIRST_NUMBER;
      return both_numbers || part.first_label == form.first_label;
    });
    if (same == parts.end()) {
      parts.push_back({0, form.first_label, form.last_label});
    } else {
      same->first_label = std::min(same->first_label, form.first_label);
      same->last_label = std::max(same->last_label, form.last_label);
    }
  }
  return parts;
}

// Longest first; then no label, words by their spelling, and numbers. The order of the rules plays no part.
void sort_forms(const abi::Description& description, std::vector<Form>& forms) {
  std::ranges::sort(forms, {}, [&](const Form& form) {
    const bool is_number = form.first_label >= GAMEC_LABEL_FIRST_NUMBER;
    std::string_view word;
    if (form.first_label != 0 && !is_number) word = description.words[form.first_label - 1];
    return std::tuple(-form.cells, is_number, word);
  });
}

}  // namespace

std::span<const std::uint32_t> cells_in(game::MoveView move) {
  const game::MoveView padded = move.subspan(GAMEC_MOVE_CELLS);
  return {padded.begin(), std::ranges::find(padded, 0U)};
}

Actions::Actions(const abi::Description& description, const Numbering& numbering)
    : in_parts_(numbering.in_parts) {
  for (const abi::Cell& cell : description.board.cells) {
    if (description.board.is_absent) break;
    cell_numbers_.resize(cell.bit + 2, -1);
    cell_numbers_.back() = static_cast<std::int32_t>(cells_.size());
    cells_.push_back(cell.bit + 1);
  }
  std::vector<Form> forms = in_parts_ ? parts_of(numbering.forms) : numbering.forms;
  sort_forms(description, forms);
  std::int64_t total = 0;
  for (const Form& form : forms) {
    Block block{form, total};
    for (int i = 0; i < form.cells; ++i) {
      block.per_label = std::min(block.per_label * std::ssize(cells_), most_actions + 1);
    }
    total += block.per_label * (std::int64_t{form.last_label} - form.first_label + 1);
    if (total > most_actions) return;
    blocks_.push_back(block);
    if (form.first_label != 0) continue;
    plain_firsts_.resize(std::max<std::size_t>(plain_firsts_.size(), form.cells + 1));
    plain_firsts_[form.cells] = static_cast<std::int32_t>(block.first);
  }
  count_ = static_cast<std::int32_t>(total);
}

std::int32_t Actions::cell_number(std::uint32_t cell) const {
  return cell < cell_numbers_.size() ? cell_numbers_[cell] : -1;
}

std::int32_t Actions::number(std::span<const std::uint32_t> cells, std::uint32_t label) const {
  for (const auto& [form, first, per_label] : blocks_) {
    if (form.cells != std::ssize(cells) || label < form.first_label || label > form.last_label) continue;
    std::int64_t place = label - form.first_label;
    for (const std::uint32_t cell : cells) place = (place * std::ssize(cells_)) + cell_numbers_[cell];
    return static_cast<std::int32_t>(first + place);
  }
  throw std::logic_error("a move has none of its game's forms");
}

std::int32_t Actions::next(game::MoveView move, std::size_t chosen) const {
  const std::span<const std::uint32_t> cells = cells_in(move);
  if (!in_parts_) return number(cells, move[GAMEC_MOVE_LABEL]);
  return chosen < cells.size() ? cell_numbers_[cells[chosen]] : number({}, move[GAMEC_MOVE_LABEL]);
}

void Actions::number_whole(const game::MoveList& moves, std::int32_t* actions) const {
  const std::size_t count = moves.size();
  const std::size_t width = moves[0].size();
  const std::int32_t* const numbers = cell_numbers_.data();
  const auto board = static_cast<std::int32_t>(cells_.size());
  const std::size_t longest = width - GAMEC_MOVE_CELLS;
  // A batch numbers every legal move at every step. Most have no label, and as many cells as a move can have.
  const auto number_all = [&](auto cells) {
    const std::int32_t first = cells < plain_firsts_.size() ? plain_firsts_[cells] : 0;
    const std::uint32_t* move = moves[0].data();
    for (std::size_t i = 0; i < count; ++i, move += width) {
      if (move[GAMEC_MOVE_LABEL] != 0 || move[GAMEC_MOVE_CELLS + cells - 1] == 0) {
        actions[i] = next({move, width}, 0);
        continue;
      }
      std::int32_t place = 0;
      for (std::size_t cell = 0; cell < cells; ++cell)
        place = (place * board) + numbers[move[GAMEC_MOVE_CELLS + cell]];
      actions[i] = first + place;
    }
  };
  if (longest == 1) return number_all(std::integral_constant<std::size_t, 1>());
  if (longest == 2) return number_all(std::integral_constant<std::size_t, 2>());
  number_all(longest);
}

game::Move Actions::meaning(std::int32_t action) const {
  const Block& block = *std::prev(std::ranges::upper_bound(blocks_, action, {}, &Block::first));
  game::Move move(GAMEC_MOVE_CELLS + block.form.cells);
  std::int64_t place = action - block.first;
  for (int i = block.form.cells; i-- > 0; place /= std::ssize(cells_)) {
    move[GAMEC_MOVE_CELLS + i] = cells_[place % std::ssize(cells_)];
  }
  move[GAMEC_MOVE_LABEL] = block.form.first_label + static_cast<std::uint32_t>(place);
  return move;
}

}  // namespace gamec::api
