// Standard algebraic notation: Nf3, exd8=Q, O-O and N@e4.
#include <algorithm>
#include <cstdlib>

#include "game/text.h"
#include "notation/style.h"

namespace gamec::notation {
namespace {

bool is_castling(const abi::MoveNotation& notation, const game::Move& move) {
  return static_cast<int>(game::rule_of(move)) == notation.castling && game::move_cells(move).size() == 2;
}

bool goes_east(const Scene& scene, const std::vector<int>& cells) {
  return scene.cell(cells[1]).column > scene.cell(cells[0]).column;
}

Reading read_castling(const Scene& scene, const abi::MoveNotation& notation, bool is_short) {
  const abi::Rule& rule = scene.description.moves[notation.castling];
  Reading reading{.lack = tr("{} may not castle on that side (rule `{}`, {})",
                             game::player_called(scene.description, scene.mover()),
                             scene.description.about.called(rule.name), rule.place)};
  for (const game::Move& move : scene.moves) {
    if (is_castling(notation, move) && goes_east(scene, game::move_cells(move)) == is_short)
      reading.legal.push_back(move);
  }
  return reading;
}

// What follows the last cell: nothing, or a piece as in `=Q`, `Q`, `q`, `(Q)` and `/Q`.
std::optional<std::string> promotion(const abi::Description& description, std::string_view text) {
  if (text.empty()) return "";
  if (text.starts_with('=') || text.starts_with('/') || text.starts_with('(')) text.remove_prefix(1);
  const std::string capitals = game::upper_case(text);
  std::string_view rest = capitals;
  const std::optional<int> kind = take_kind(description, rest);
  return kind && (rest.empty() || rest == ")") ? std::optional(description.pieces[*kind].name) : std::nullopt;
}

std::string row_name(const abi::Cell& cell) { return std::to_string(cell.row + 1); }

}  // namespace

std::optional<Reading> read_san(const Scene& scene, const abi::MoveNotation& notation,
                                std::string_view text) {
  const abi::Description& description = scene.description;
  if (text.ends_with("e.p.")) text = game::trimmed(text.substr(0, text.size() - 4));
  text = text.substr(0, text.find_last_not_of("+#!?") + 1);
  if (notation.castling != abi::absent && !text.empty() &&
      text.find_first_not_of("Oo0-") == std::string_view::npos) {
    const auto rings = std::ssize(text) - std::ranges::count(text, '-');
    if (rings == 2 || rings == 3) return read_castling(scene, notation, rings == 2);
  }

  const std::size_t last = text.find_last_of("0123456789");
  const std::size_t file = text.find_last_not_of("0123456789", last);
  if (last == std::string_view::npos || file == std::string_view::npos || text[file] < 'a')
    return std::nullopt;
  const abi::Cell* target = game::find_cell(description.board, text.substr(file, last + 1 - file));
  const std::optional<std::string> label = promotion(description, text.substr(last + 1));
  if (target == nullptr || !label) return std::nullopt;

  std::string_view origin = text.substr(0, file);
  std::optional<int> kind = take_kind(description, origin);
  const bool has_letter = kind.has_value();
  if (!kind && notation.unlettered != abi::absent) kind = notation.unlettered;
  if (origin == "@" && kind && label->empty())
    return reading_of(scene, {{{target->bit}, description.pieces[*kind].name}});
  if (origin.ends_with('x') || origin.ends_with('-') || origin.ends_with(':')) origin.remove_suffix(1);
  const std::size_t digits = std::min(origin.find_first_of("0123456789"), origin.size());
  std::string_view column = origin.substr(0, digits);
  const std::string_view row = origin.substr(digits);
  if ((!column.empty() && std::ranges::count(description.board.column_names, column) == 0) ||
      (!row.empty() && !game::whole_number(row)))
    return std::nullopt;
  // Two whole cells are the move's own text, and a pawn that names no file stays on its own.
  if (!has_letter && (!kind || (!column.empty() && !row.empty()))) return std::nullopt;
  if (!has_letter && column.empty()) column = description.board.column_names[target->column];

  std::vector<abi::Cell> starts = scene.own_pieces(kind);
  std::erase_if(starts, [&](const abi::Cell& start) {
    return (!column.empty() && description.board.column_names[start.column] != column) ||
           (!row.empty() && row_name(start) != row);
  });
  std::ranges::sort(starts, {}, [&](const abi::Cell& start) {
    return std::pair(std::abs(start.row - target->row) + std::abs(start.column - target->column), start.bit);
  });
  std::vector<game::TypedMove> attempts;
  for (const abi::Cell& start : starts) attempts.push_back({{start.bit, target->bit}, *label});
  Reading reading = reading_of(scene, attempts);
  reading.lack = lack_of_piece(scene, kind);
  if (std::erase_if(reading.legal, [&](const game::Move& move) { return is_castling(notation, move); }) > 0)
    return Reading{reading.legal, {}, tr("castling is written O-O or O-O-O")};
  return reading;
}

std::vector<std::string> san_texts(const Scene& scene, const abi::MoveNotation& notation,
                                   const game::Move& move, bool captures) {
  const abi::Description& description = scene.description;
  const std::vector<int> cells = game::move_cells(move);
  if (is_castling(notation, move)) return {goes_east(scene, cells) ? "O-O" : "O-O-O"};
  const auto letter = [&](int kind) { return spelling_of(description, notation, {scene.mover(), kind}); };
  const std::optional<int> named = kind_named(description, game::move_label(description, move));
  if (cells.size() == 1 && named) return {letter(*named) + "@" + scene.cell(cells[0]).name};
  const std::optional<int> kind = cells.size() == 2 ? scene.own_kind(cells[0]) : std::nullopt;
  if (!kind) return {};
  const abi::Cell& start = scene.cell(cells[0]);
  const std::string& column = description.board.column_names[start.column];
  const std::string end =
      (captures ? "x" : "") + scene.cell(cells[1]).name + (named ? "=" + letter(*named) : "");
  std::vector<std::string> texts;
  if (kind == notation.unlettered)
    texts = captures ? std::vector{column + end} : std::vector{end, column + end};
  for (const std::string& origin : {std::string(), column, row_name(start), start.name})
    texts.push_back(letter(*kind) + origin + end);
  return texts;
}

}  // namespace gamec::notation
