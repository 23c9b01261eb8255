#include "game/diagram.h"

#include <algorithm>
#include <array>

#include "game/error.h"
#include "game/piles.h"
#include "game/text.h"

namespace gamec::game {
namespace {

constexpr char hole = '*';

// The first is written. None for a piece that has no letter.
std::vector<std::string> letters_of(const abi::Description& description, Occupant piece) {
  const abi::Piece& kind = description.pieces[piece.piece];
  if (piece.owner > 1 || piece.owner >= std::ssize(description.players)) return {};
  std::vector<std::string> letters;
  for (const abi::Spelling& spelling : description.notations.position.spellings) {
    if (spelling.piece == piece.piece) letters = spelling.texts;
  }
  if (!kind.letter.empty()) letters.push_back(kind.letter);
  for (std::string& letter : letters) letter = piece.owner == 0 ? upper_case(letter) : lower_case(letter);
  if (letters.empty() && piece.owner < std::ssize(kind.glyphs)) letters.push_back(kind.glyphs[piece.owner]);
  return letters;
}

// From the left, with abi::absent where the board has a hole.
std::vector<int> row_bits(const abi::Board& board, int row) {
  std::vector<int> bits(board.column_names.size(), abi::absent);
  for (const abi::Cell& cell : board.cells) {
    if (cell.row == row) bits[cell.column] = cell.bit;
  }
  return bits;
}

Occupant take_piece(const abi::Description& description, std::string_view& text) {
  std::optional<Occupant> best;
  std::size_t length = 0;
  for (int owner = 0; owner < 2; ++owner) {
    for (int kind = 0; kind < std::ssize(description.pieces); ++kind) {
      for (const std::string& letter : letters_of(description, {owner, kind})) {
        if (letter.size() <= length || !text.starts_with(letter)) continue;
        best = Occupant{owner, kind};
        length = letter.size();
      }
    }
  }
  if (!best) throw Error(tr("no piece has the letter at the start of {}", quote(text)));
  text.remove_prefix(length);
  return *best;
}

void take_onto(const abi::Description& description, PositionBuilder& builder, int bit,
               std::string_view& text) {
  builder.put(take_piece(description, text), bit);
  const int tilde = description.notations.position.tilde;
  if (tilde == abi::absent) return;
  const bool is_marked = text.starts_with('~');
  builder.set_value(description.schema.slots[tilde], {0, bit}, is_marked ? "true" : "false");
  if (is_marked) text.remove_prefix(1);
}

void read_row(const abi::Description& description, PositionBuilder& builder, int row, std::string_view text) {
  std::vector<int> bits = row_bits(description.board, row);
  if (text.find(hole) == std::string_view::npos) std::erase(bits, abi::absent);
  const auto wrong_length = [&, whole = text] {
    return Error(tr("row {} has {} cells, which {} does not fit", row + 1, bits.size(), quote(whole)));
  };
  std::int64_t filled = 0;
  while (!text.empty()) {
    const std::string_view digits = text.substr(0, text.find_first_not_of("0123456789"));
    const std::int64_t cells = digits.empty() ? 1 : whole_number(digits).value_or(0);
    if (cells == 0 || cells > std::ssize(bits) - filled) throw wrong_length();
    const bool is_hole = text.starts_with(hole);
    if (std::count(bits.begin() + filled, bits.begin() + filled + cells, abi::absent) != (is_hole ? 1 : 0))
      throw Error(tr("in row {}, `*` must stand for each hole in the board, and no cell", row + 1));
    if (digits.empty() && !is_hole) take_onto(description, builder, bits[filled], text);
    text.remove_prefix(is_hole ? 1 : digits.size());
    filled += cells;
  }
  if (filled != std::ssize(bits)) throw wrong_length();
}

}  // namespace

std::optional<std::string> diagram_text(const abi::Description& description, const State& state) {
  const abi::PositionNotation& notation = description.notations.position;
  std::vector<std::string> rows;
  for (int row = description.board.rows - 1; row >= 0; --row) {
    std::string& text = rows.emplace_back();
    int empty = 0;
    for (const int bit : row_bits(description.board, row)) {
      std::string letter(1, hole);
      if (bit != abi::absent) {
        const std::optional<Occupant> piece = occupant(description, state, bit);
        if (!piece) {
          ++empty;
          continue;
        }
        const std::vector<std::string> letters = letters_of(description, *piece);
        if (letters.empty()) return std::nullopt;
        const bool is_marked = notation.tilde != abi::absent &&
                               abi::value_at(state, description.schema.slots[notation.tilde], {0, bit}) != 0;
        letter = letters[0] + (is_marked ? "~" : "");
      }
      text += (empty > 0 ? std::to_string(empty) : "") + letter;
      empty = 0;
    }
    if (empty > 0) text += std::to_string(empty);
  }
  if (notation.pocket != abi::absent)
    rows.back() +=
        "[" + hands_text(description, state, description.schema.slots[notation.pocket], false) + "]";
  return join(rows, "/");
}

std::string hands_text(const abi::Description& description, const State& state, const abi::Slot& pile,
                       bool counted) {
  std::string text;
  for (int copy = 0; copy < pile.copies; ++copy) {
    const int owner = copy / copies_in_value(pile);
    const int kind =
        index_named(description.pieces, pile.items[copy % copies_in_value(pile)], translatable("piece"));
    const std::string letter = letters_of(description, {owner, kind})[0];
    const std::int64_t count = abi::value_at(state, pile, {copy});
    if (counted && count > 1) {
      text += std::to_string(count) + letter;
    } else {
      for (std::int64_t written = 0; written < count; ++written) text += letter;
    }
  }
  return text;
}

void read_diagram(const abi::Description& description, PositionBuilder& builder, std::string text) {
  int row = description.board.rows;
  // A pocket is in brackets, or else like one more row.
  if (const int pocket = description.notations.position.pocket; pocket != abi::absent) {
    const bool has_brackets = text.ends_with(']') && text.find('[') != std::string::npos;
    if (has_brackets) text.pop_back();
    const std::size_t start = has_brackets                           ? text.find('[')
                              : std::ranges::count(text, '/') == row ? text.rfind('/')
                                                                     : text.size();
    read_hands(description, builder, description.schema.slots[pocket],
               text.substr(std::min(start + 1, text.size())));
    text.resize(start);
  }
  const std::vector<std::string> rows = split(text, '/');
  if (std::ssize(rows) != row) {
    throw Error(tr("the board has {} rows, but {} has {}", row, quote(text), rows.size()));
  }
  for (const std::string& row_text : rows) read_row(description, builder, --row, row_text);
}

void read_hands(const abi::Description& description, PositionBuilder& builder, const abi::Slot& pile,
                std::string_view text) {
  std::array<std::vector<std::string>, 2> hands;
  for (text = text == "-" ? "" : text; !text.empty();) {
    const std::string count(text.substr(0, text.find_first_not_of("0123456789")));
    text.remove_prefix(count.size());
    if (text.empty()) throw Error(tr("the count {} has no piece after it", quote(count)));
    const Occupant piece = take_piece(description, text);
    hands[piece.owner].push_back((count.empty() ? "1" : count) + " of " +
                                 description.pieces[piece.piece].name);
  }
  for (int owner = 0; owner < std::ssize(description.players); ++owner)
    builder.set_pile(pile, owner * copies_in_value(pile),
                     hands[owner].empty() ? std::string(empty_pile) : join(hands[owner], ","));
}

}  // namespace gamec::game
