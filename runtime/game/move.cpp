#include "game/move.h"

#include <algorithm>

#include "abi/engine.h"
#include "game/error.h"
#include "game/state.h"
#include "game/text.h"

namespace gamec::game {
namespace {

constexpr std::string_view letters = "abcdefghijklmnopqrstuvwxyz";
constexpr std::string_view digits = "0123456789";

std::size_t skip(std::string_view text, std::string_view characters, std::size_t from = 0) {
  return std::min(text.find_first_not_of(characters, from), text.size());
}

// The letters and digits at the front of the text, if they have the shape of a cell's name.
std::string_view leading_cell_name(std::string_view text) {
  const std::size_t number = skip(text, letters);
  const std::size_t end = skip(text, digits, number);
  return number == 0 || number > 3 || end == number ? std::string_view() : text.substr(0, end);
}

// Passes over the one sign that may part a cell from what follows. A dash that belongs to a number stays.
std::string_view without_separator(std::string_view text) {
  const std::string_view rest = trimmed(text);
  if (rest.size() < text.size() && rest.starts_with('-') && skip(rest, digits, 1) > 1) return rest;
  for (const std::string_view sign : {"->", "-", ",", ":", ">", "=", "→", "×", "x "}) {
    if (!rest.starts_with(sign)) continue;
    const std::string_view after = trimmed(rest.substr(sign.size()));
    if (after.empty()) throw Error(tr("the move stops short after {}", quote(sign)));
    if (sign == "=" && !leading_cell_name(after).empty())
      throw Error(tr("cells are joined by `-`; `=` comes before a word or a number"));
    return after;
  }
  return rest;
}

// A piece's letter means that piece, even if it also starts another's name.
bool abbreviates(const abi::Description& description, const std::string& typed, const std::string& word) {
  const auto is_word = [&](const abi::Piece& piece) { return piece.name == word; };
  const auto has_letter = [&](const abi::Piece& piece) { return lower_case(piece.letter) == typed; };
  const auto lettered = std::ranges::find_if(description.pieces, has_letter);
  if (lettered != description.pieces.end() && std::ranges::any_of(description.pieces, is_word)) {
    return is_word(*lettered);
  }
  return lower_case(word).starts_with(typed);
}

}  // namespace

std::vector<int> move_cells(MoveView move) {
  std::vector<int> bits;
  for (const std::uint32_t cell : move.subspan(GAMEC_MOVE_CELLS)) {
    if (cell != 0) bits.push_back(static_cast<int>(cell) - 1);
  }
  return bits;
}

bool has_word(MoveView move) {
  return move[GAMEC_MOVE_LABEL] != 0 && move[GAMEC_MOVE_LABEL] < GAMEC_LABEL_FIRST_NUMBER;
}

std::string move_label(const abi::Description& description, MoveView move) {
  const std::int64_t label = move[GAMEC_MOVE_LABEL];
  if (label == 0) return {};
  return has_word(move) ? description.words[label - 1] : std::to_string(label - GAMEC_LABEL_ZERO);
}

std::string TypedMove::text(const abi::Description& description) const {
  std::string result;
  for (const int bit : cells) {
    if (!result.empty()) result += '-';
    result += find_cell(description.board, bit)->name;
  }
  if (!result.empty() && !label.empty()) result += '=';
  return result + label;
}

std::string move_text(const abi::Description& description, MoveView move) {
  return TypedMove{move_cells(move), move_label(description, move)}.text(description);
}

bool same_move(MoveView left, MoveView right) {
  return std::ranges::equal(left.subspan(GAMEC_MOVE_LABEL), right.subspan(GAMEC_MOVE_LABEL));
}

bool listed_before(MoveView left, MoveView right) {
  const auto [here, there] =
      std::ranges::mismatch(left.subspan(GAMEC_MOVE_CELLS), right.subspan(GAMEC_MOVE_CELLS));
  if (here == left.end()) return left[GAMEC_MOVE_LABEL] < right[GAMEC_MOVE_LABEL];
  // Moves without cells, such as `pass`, come last.
  if (left[GAMEC_MOVE_CELLS] == 0 || right[GAMEC_MOVE_CELLS] == 0) return *here > *there;
  return *here < *there;
}

TypedMove read_typed_move(const abi::Description& description, std::string_view typed) {
  const std::string text = lower_case(plain(typed));
  const auto word_spelt = [&](std::string_view spelling) {
    const auto found = std::ranges::find(description.words, spelling, lower_case);
    if (found != description.words.end()) return found;
    return std::ranges::find_if(description.words, [&](const std::string& word) {
      return description.about.means(std::string(spelling), word);
    });
  };
  TypedMove move;
  std::string_view rest = text;
  for (std::string_view name; !(name = leading_cell_name(rest)).empty();) {
    const abi::Cell* cell = find_cell(description.board, name);
    const bool may_capture = !move.cells.empty() && name.starts_with('x');
    if (cell == nullptr && may_capture) cell = find_cell(description.board, name.substr(1));
    if (cell == nullptr && word_spelt(rest) != description.words.end()) break;
    if (cell == nullptr) throw Error(tr("{} is not a cell of this board", quote(name)));
    move.cells.push_back(cell->bit);
    rest = without_separator(rest.substr(name.size()));
  }
  const auto word = word_spelt(rest);
  move.label = word == description.words.end() ? std::string(rest) : *word;
  return move;
}

std::vector<int> as_chosen(const abi::Rule& rule, std::vector<int> typed) {
  if (rule.shape_after != abi::absent && rule.shape_after < std::ssize(typed))
    std::sort(typed.begin() + rule.shape_after, typed.end());
  return typed;
}

std::vector<Move> moves_matching(const abi::Description& description, const std::vector<Move>& moves,
                                 std::string_view typed) {
  for (const Move& move : moves) {
    if (move_text(description, move) == typed) return {move};
  }
  const TypedMove wanted = read_typed_move(description, typed);
  const bool may_be_short = !wanted.cells.empty() && !wanted.label.empty();
  std::vector<Move> matches;
  std::vector<Move> reordered;
  for (const Move& move : moves) {
    if (move_cells(move) != as_chosen(description.moves[game::rule_of(move)], wanted.cells)) continue;
    const std::string label = move_label(description, move);
    if (label == wanted.label && move_cells(move) == wanted.cells) return {move};
    if (label == wanted.label) reordered.push_back(move);
    if (may_be_short && has_word(move) && abbreviates(description, wanted.label, label)) {
      matches.push_back(move);
    }
  }
  return reordered.empty() ? matches : reordered;
}

std::optional<Move> move_meant(const abi::Description& description, const std::vector<Move>& moves,
                               std::string_view typed) {
  const std::vector<Move> matches = moves_matching(description, moves, typed);
  if (matches.empty()) return std::nullopt;
  if (matches.size() == 1) return matches.front();
  throw Error(tr("{} could be {} or {}", quote(typed), move_text(description, matches[0]),
                 move_text(description, matches[1])));
}

}  // namespace gamec::game
