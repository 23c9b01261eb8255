#include "notation/coordinates.h"

#include <algorithm>

#include "game/text.h"

namespace gamec::notation {
namespace {

const abi::Cell* take_cell(const abi::Board& board, std::string_view& text, int first_row) {
  const std::size_t digits = std::min(text.find_first_of("0123456789"), text.size());
  const std::size_t end = std::min(text.find_first_not_of("0123456789", digits), text.size());
  const std::optional<std::int64_t> row = game::whole_number(text.substr(digits, end - digits));
  if (digits == 0 || !row || *row > board.rows) return nullptr;
  const abi::Cell* cell =
      game::find_cell(board, std::string(text.substr(0, digits)) + std::to_string(*row + 1 - first_row));
  if (cell != nullptr) text.remove_prefix(end);
  return cell;
}

}  // namespace

std::optional<Reading> read_coordinates(const Scene& scene, std::string_view text, int first_row) {
  const abi::Description& description = scene.description;
  const std::string capitals = game::upper_case(text);
  std::string_view rest = capitals;
  game::TypedMove wanted;
  if (rest.find('@') != std::string_view::npos) {
    const std::optional<int> kind = take_kind(description, rest);
    if (!kind || !rest.starts_with('@')) return std::nullopt;
    wanted.label = description.pieces[*kind].name;
    rest.remove_prefix(1);
  }
  while (const abi::Cell* cell = take_cell(description.board, rest, first_row)) {
    wanted.cells.push_back(cell->bit);
    if (rest.size() > 1 && rest.starts_with('-')) rest.remove_prefix(1);
  }
  if (wanted.cells.empty()) return std::nullopt;
  if (rest == "+") {
    Reading reading{.attempts = {wanted}};
    for (const game::Move& move : scene.moves) {
      if (game::move_cells(move) == wanted.cells && game::has_word(move)) reading.legal.push_back(move);
    }
    return reading;
  }
  if (const std::optional<int> kind = take_kind(description, rest))
    wanted.label = description.pieces[*kind].name;
  return rest.empty() ? std::optional(reading_of(scene, {wanted})) : std::nullopt;
}

std::string coordinates_text(const game::Match& match, const game::Move& move, int first_row) {
  const abi::Description& description = match.description();
  const Scene scene{description, match.state(), match.moves()};
  const std::vector<int> cells = game::move_cells(move);
  std::string text;
  for (const int bit : cells)
    text += description.board.column_names[scene.cell(bit).column] +
            std::to_string(scene.cell(bit).row + first_row);
  if (const std::optional<int> kind = kind_named(description, game::move_label(description, move))) {
    const std::string& letter = description.pieces[*kind].letter;
    text = cells.size() == 1 ? letter + "@" + text : text + game::lower_case(letter);
  } else if (game::has_word(move)) {
    text += "+";
  }
  const std::optional<Reading> reading = read_coordinates(scene, text, first_row);
  return reading && reading->is_only(move) ? text : match.text(move);
}

}  // namespace gamec::notation
