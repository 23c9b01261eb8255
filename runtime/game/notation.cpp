#include "game/notation.h"

#include <algorithm>
#include <cctype>
#include <set>

#include "game/diagram.h"
#include "game/error.h"
#include "game/piece_lists.h"
#include "game/position_builder.h"
#include "game/slot_text.h"
#include "game/text.h"

namespace gamec::game {
namespace {

int back_row(const abi::Description& description, int player) {
  return player == 0 ? 0 : description.board.rows - 1;
}

std::string rook_files_text(const abi::Description& description, const State& state,
                            const abi::NotationField& part) {
  std::string text;
  for (int player = 0; player < 2; ++player) {
    std::string files;
    for (const int bit : bits_of(description, state, description.schema.slots[part.field].offset())) {
      const abi::Cell& cell = *find_cell(description.board, bit);
      if (cell.row == back_row(description, player))
        files.insert(0, description.board.column_names[cell.column]);
    }
    text += player == 0 ? upper_case(files) : files;
  }
  return text.empty() ? "-" : text;
}

// As in Shredder-FEN, or in X-FEN.
int rook_of_file(const abi::Description& description, const State& state, const abi::NotationField& part,
                 char letter) {
  const std::string file = lower_case({&letter, 1});
  const int player = file[0] == letter ? 1 : 0;
  std::vector<abi::Cell> row = description.board.cells;
  std::erase_if(row, [&](const abi::Cell& cell) { return cell.row != back_row(description, player); });
  for (const abi::Cell& cell : row) {
    if (description.board.column_names[cell.column] == file) return cell.bit;
  }
  if (file != "k" && file != "q")
    throw Error(tr("{} is not `K`, `Q` or the file of a rook", quote({&letter, 1})));
  if (file == "k") std::ranges::reverse(row);
  for (const abi::Cell& cell : row) {
    const std::optional<Occupant> piece = occupant(description, state, cell.bit);
    if (piece == Occupant{player, part.rook}) return cell.bit;
    if (piece == Occupant{player, part.king}) break;
  }
  throw Error(tr("there is no {} on the side that {} names",
                 description.about.called(description.pieces[part.rook].name), quote({&letter, 1})));
}

std::optional<std::string> part_text(const abi::Description& description, const State& state,
                                     const abi::NotationField& part) {
  std::string text;
  switch (part.type) {
    case abi::NotationField::Type::diagram: return diagram_text(description, state);
    case abi::NotationField::Type::listed: return piece_lists_text(description, state, part.letters);
    case abi::NotationField::Type::rook_files: return rook_files_text(description, state, part);
    case abi::NotationField::Type::counted:
      text = hands_text(description, state, description.schema.slots[part.field], true);
      return text.empty() ? "-" : text;
    case abi::NotationField::Type::ply_number:
      return std::to_string(
          description.schema.move_count == abi::absent ? 1 : state[description.schema.move_count] + 1);
    case abi::NotationField::Type::turn: return part.letters.substr(turn_owner(description, state), 1);
    case abi::NotationField::Type::flags:
      for (std::size_t i = 0; i < part.bits.size(); ++i) {
        if (abi::has_bit(state, description.schema.slots[part.field].offset(), part.bits[i]))
          text += part.letters[i];
      }
      return text.empty() ? "-" : text;
    case abi::NotationField::Type::field:
      text = value_text(description, state, description.schema.slots[part.field]);
      if (text.find(' ') != std::string::npos) return std::nullopt;
      return text == "nowhere" ? "-" : text;
    case abi::NotationField::Type::move_number:
      return std::to_string(state[description.schema.move_number] + 1);
    case abi::NotationField::Type::ignored: break;
  }
  if (!part.letters.empty()) return part.letters;
  // Readers of FEN want a move number at the end.
  return &part == &description.notations.position.fields.back() ? "1" : "-";
}

std::vector<int> read_flags(const abi::NotationField& part, const std::string& text) {
  std::vector<int> bits;
  for (const char letter : text == "-" ? "" : text) {
    const std::size_t index = part.letters.find(letter);
    if (index >= part.bits.size() || std::ranges::count(text, letter) > 1) {
      throw Error(tr("{} must be `-` or some of the letters {}", quote(text), quote(part.letters)));
    }
    bits.push_back(part.bits[index]);
  }
  return bits;
}

void read_part(const abi::Description& description, PositionBuilder& builder, const abi::NotationField& part,
               const std::string& text) {
  switch (part.type) {
    case abi::NotationField::Type::diagram: read_diagram(description, builder, text); break;
    case abi::NotationField::Type::listed: read_piece_lists(description, builder, part.letters, text); break;
    case abi::NotationField::Type::counted:
      read_hands(description, builder, description.schema.slots[part.field], text);
      break;
    case abi::NotationField::Type::rook_files: {
      std::set<int> bits;
      for (const char letter : text == "-" ? "" : text)
        bits.insert(rook_of_file(description, builder.state(), part, letter));
      builder.set_value(description.schema.slots[part.field], {},
                        cells_text(description.board, {bits.begin(), bits.end()}));
      break;
    }
    case abi::NotationField::Type::ply_number:
      if (text != "-") builder.set_word(description.schema.move_count, read_move_number(text));
      break;
    case abi::NotationField::Type::turn: {
      const std::size_t player = text.size() == 1 ? part.letters.find(text) : std::string::npos;
      if (player == std::string::npos) {
        throw Error(tr("the turn must be one of the letters {}, not {}", quote(part.letters), quote(text)));
      }
      builder.set_word(description.schema.turn,
                       static_cast<std::int64_t>(player % description.players.size()));
      break;
    }
    case abi::NotationField::Type::flags:
      builder.set_value(description.schema.slots[part.field], {},
                        cells_text(description.board, read_flags(part, text)));
      break;
    case abi::NotationField::Type::field: {
      const abi::Slot& slot = description.schema.slots[part.field];
      builder.set_value(slot, {}, text == "-" && slot.holds_cells() ? "nowhere" : text);
      break;
    }
    case abi::NotationField::Type::move_number:
      if (text != "-") builder.set_word(description.schema.move_number, read_move_number(text));
      break;
    case abi::NotationField::Type::ignored:
      if (text != "-" && !whole_number(text)) throw Error(tr("{} must be a number or `-`", quote(text)));
  }
}

bool may_be_left_out(const abi::Description& description, const abi::NotationField& part) {
  return part.type == abi::NotationField::Type::ignored ||
         part.type == abi::NotationField::Type::move_number ||
         part.type == abi::NotationField::Type::ply_number ||
         (part.type == abi::NotationField::Type::field &&
          description.schema.slots[part.field].domain == abi::Domain::number);
}

// EPD puts operations where FEN has its counters, each a name, values and a `;`. Two of them give the
// counters.
std::vector<std::string> without_operations(const abi::Description& description, std::string_view text) {
  if (description.notations.position.fields[0].type == abi::NotationField::Type::listed)
    return {std::string(text)};
  std::vector<std::string> operations = split(text, ';');
  std::vector<std::string> words = words_of(operations[0]);
  if (operations.size() == 1) return words;
  const std::vector<abi::NotationField>& parts = description.notations.position.fields;
  std::size_t fields = 0;
  while (
      fields < std::min(words.size(), parts.size()) &&
      (!may_be_left_out(description, parts[fields]) || words[fields] == "-" || whole_number(words[fields])))
    ++fields;
  operations[0] = join({words.begin() + static_cast<std::ptrdiff_t>(fields), words.end()}, " ");
  words.resize(fields);
  words.resize(parts.size());
  for (const std::string& operation : operations) {
    const std::vector<std::string> given = words_of(operation);
    if (given.empty()) continue;
    if (std::isalpha(static_cast<unsigned char>(given[0][0])) == 0 || given[0].find('/') != std::string::npos)
      throw Error(tr("{} follows the end of the position", quote(operation)));
    const auto counter =
        std::find_if(parts.begin() + static_cast<std::ptrdiff_t>(fields), parts.end(),
                     [&](const abi::NotationField& part) {
                       return given[0] == (part.type == abi::NotationField::Type::field ? "hmvc" : "fmvn");
                     }) -
        parts.begin();
    if (counter < std::ssize(words) && given.size() == 2) words[counter] = given[1];
  }
  return words;
}

}  // namespace

std::optional<std::string> notation_text(const abi::Description& description, const State& state) {
  if (description.notations.position.fields.empty()) return std::nullopt;
  std::vector<std::string> parts;
  for (const abi::NotationField& part : description.notations.position.fields) {
    std::optional<std::string> text = part_text(description, state, part);
    if (!text) return std::nullopt;
    parts.push_back(std::move(*text));
  }
  return join(parts, " ");
}

State read_notation(const abi::Description& description, std::string_view text) {
  const std::vector<std::string> words = without_operations(description, text);
  const std::size_t parts = description.notations.position.fields.size();
  if (words.size() > parts) throw Error(tr("{} follows the end of the position", quote(words[parts])));
  PositionBuilder builder(description);
  for (std::size_t i = 0; i < parts; ++i) {
    if (i < words.size() && !words[i].empty()) {
      read_part(description, builder, description.notations.position.fields[i], words[i]);
    } else if (!may_be_left_out(description, description.notations.position.fields[i])) {
      throw Error(tr("the position ends too soon; a whole one is {}",
                     notation_text(description, description.start).value_or(tr("{} words", parts))));
    }
  }
  return builder.state();
}

}  // namespace gamec::game
