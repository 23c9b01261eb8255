#include "game/position.h"

#include <algorithm>
#include <map>
#include <set>

#include "game/error.h"
#include "game/notation.h"
#include "game/position_builder.h"
#include "game/text.h"

namespace gamec::game {
namespace {

using Scope = abi::Field::Scope;

constexpr std::int64_t most_moves_made = 1'000'000'000;

// "0, 4 on a1 b1, 9 on c2": the least value, then the cells that hold another.
std::string per_cell_text(const abi::Description& description, const State& state, const abi::Field& field) {
  std::map<std::int64_t, std::vector<int>> cells_by_value;
  for (const abi::Cell& cell : description.board.cells) {
    cells_by_value[value_at(description, state, field, cell.bit)].push_back(cell.bit);
  }
  std::vector<std::string> parts;
  for (const auto& [value, bits] : cells_by_value) {
    const std::string where = parts.empty() ? "" : " on " + cells_text(description.board, bits);
    parts.push_back(field_text(description, state, field, bits.front()) + where);
  }
  return join(parts, ", ");
}

// The index of the item with this name, which may have been typed in capitals.
template <typename Named>
int index_named(const std::vector<Named>& items, const std::string& name, const std::string& what) {
  auto found = std::ranges::find(items, name, &Named::name);
  if (found == items.end()) found = std::ranges::find(items, lower_case(name), &Named::name);
  if (found != items.end()) return static_cast<int>(found - items.begin());
  std::string known;
  for (const Named& item : items) known += (known.empty() ? "; it has " : ", ") + item.name;
  throw Error("this game has no " + what + " " + quote(name) + known);
}

class ClauseReader {
 public:
  explicit ClauseReader(const abi::Description& description)
      : description_(description), builder_(description) {}

  void read(const std::string& clause) {
    const std::vector<std::string> sides = split(clause, '=');
    const std::vector<std::string> words = words_of(sides.front());
    if (sides.size() == 2) {
      read_field(words, sides.back());
    } else if (sides.size() == 1 && words.size() >= 3 && lower_case(words[2]) == "on") {
      read_pieces(words);
    } else if (sides.size() == 1 && words.size() == 2) {
      read_keyword(lower_case(words[0]), words[1]);
    } else {
      throw unreadable();
    }
  }

  [[nodiscard]] const State& finish() const {
    if (!given_.contains("turn")) {
      throw Error("the position does not say whose turn it is; add `turn " + description_.players[0] + "`");
    }
    return builder_.state();
  }

 private:
  static Error unreadable() {
    return Error(
        "expected `turn PLAYER`, `OWNER PIECE on CELLS`, `NAME = VALUE`, `stage NAME`, `last PLAYER` or "
        "`moves NUMBER`, with `;` between them");
  }

  void give_once(const std::string& what) {
    if (!given_.insert(what).second) throw Error(quote(what) + " is given twice");
  }

  void read_keyword(const std::string& keyword, const std::string& value) {
    const abi::Layout& layout = description_.layout;
    give_once(keyword);
    if (keyword == "turn") {
      builder_.set_word(layout.turn, read_player(description_, value));
    } else if (keyword == "stage") {
      builder_.set_word(layout.stage, index_named(description_.stages, value, "stage"));
    } else if (keyword == "last") {
      builder_.set_word(layout.last_mover, read_player(description_, value) + 1);
    } else if (keyword == "moves") {
      const std::int64_t count = whole_number(value).value_or(-1);
      if (count < 0 || count > most_moves_made) throw Error(quote(value) + " is not a count of moves");
      builder_.set_word(layout.move_count, count);
    } else {
      throw unreadable();
    }
  }

  void read_pieces(const std::vector<std::string>& words) {
    const int neutral = static_cast<int>(description_.players.size());
    const Occupant piece{lower_case(words[0]) == "neutral" ? neutral : read_player(description_, words[0]),
                         index_named(description_.pieces, words[1], "piece")};
    for (const int bit : builder_.read_cells(join({words.begin() + 3, words.end()}, " "))) {
      builder_.put(piece, bit);
    }
  }

  void read_field(const std::vector<std::string>& words, const std::string& value) {
    const bool names_player = words.size() == 3 && lower_case(words[1]) == "as";
    if (words.size() != 1 && !names_player) throw unreadable();
    const abi::Field& field = description_.fields[index_named(description_.fields, words[0], "state")];
    if (field.scope == Scope::player) {
      for (int player = 0; player < std::ssize(description_.players); ++player) {
        if (names_player && player != read_player(description_, words[2])) continue;
        give_once(field.name + " as " + description_.players[player]);
        builder_.set_field(field, player, value);
      }
      return;
    }
    if (names_player) throw Error(quote(field.name) + " is not kept for each player");
    give_once(field.name + " =");
    if (field.scope == Scope::cell) {
      for (const std::string& part : split(value, ',')) read_per_cell(field, part);
    } else {
      builder_.set_field(field, 0, value);
    }
  }

  void read_per_cell(const abi::Field& field, const std::string& part) {
    const std::size_t on = lower_case(part).find(" on ");
    if (on == std::string::npos) {
      give_once("the usual " + field.name);
      for (const abi::Cell& cell : description_.board.cells) {
        if (!given_.contains(field.name + " on " + cell.name)) builder_.set_field(field, cell.bit, part);
      }
      return;
    }
    for (const int bit : builder_.read_cells(part.substr(on + 4))) {
      give_once(field.name + " on " + cells_text(description_.board, {bit}));
      builder_.set_field(field, bit, trimmed(part.substr(0, on)));
    }
  }

  const abi::Description& description_;
  PositionBuilder builder_;
  std::set<std::string> given_;
};

}  // namespace

std::string position_text(const abi::Description& description, const State& state) {
  const abi::Layout& layout = description.layout;
  std::vector<std::string> clauses{"turn " + description.players[turn_owner(description, state)]};
  if (description.stages.size() > 1) clauses.push_back("stage " + stage(description, state).name);

  std::map<std::pair<int, int>, std::vector<int>> armies;
  for (const abi::Cell& cell : description.board.cells) {
    if (const auto piece = occupant(description, state, cell.bit)) {
      armies[{piece->owner, piece->piece}].push_back(cell.bit);
    }
  }
  for (const auto& [army, bits] : armies) {
    clauses.push_back(player_name(description, army.first) + " " + description.pieces[army.second].name +
                      " on " + cells_text(description.board, bits));
  }

  for (const abi::Field& field : description.fields) {
    if (field.scope == Scope::player) {
      for (int player = 0; player < std::ssize(description.players); ++player) {
        clauses.push_back(field.name + " as " + description.players[player] + " = " +
                          field_text(description, state, field, player));
      }
    } else if (field.scope == Scope::cell) {
      clauses.push_back(field.name + " = " + per_cell_text(description, state, field));
    } else {
      clauses.push_back(field.name + " = " + field_text(description, state, field, 0));
    }
  }

  if (layout.last_mover != abi::absent && state[layout.last_mover] != 0) {
    clauses.push_back("last " + description.players[state[layout.last_mover] - 1]);
  }
  if (layout.move_count != abi::absent && state[layout.move_count] != 0) {
    clauses.push_back("moves " + std::to_string(state[layout.move_count]));
  }
  return join(clauses, "; ");
}

State read_position(const abi::Description& description, std::string_view text) {
  std::string clean = plain(text);
  std::ranges::replace(clean, '\n', ';');
  const bool is_general = clean.find(';') != std::string::npos || lower_case(clean).starts_with("turn ");
  if (!is_general && !description.notation.empty()) return read_notation(description, clean);

  ClauseReader reader(description);
  for (const std::string& clause : split(clean, ';')) {
    try {
      if (!clause.empty()) reader.read(clause);
    } catch (const Error& error) {
      throw Error("in " + quote(clause) + ": " + error.what());
    }
  }
  return reader.finish();
}

}  // namespace gamec::game
