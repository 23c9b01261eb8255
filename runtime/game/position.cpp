#include "game/position.h"

#include <algorithm>
#include <map>
#include <set>

#include "game/earlier_text.h"
#include "game/error.h"
#include "game/match.h"
#include "game/notation.h"
#include "game/piece_stacks.h"
#include "game/piles.h"
#include "game/position_builder.h"
#include "game/slot_text.h"
#include "game/text.h"

namespace gamec::game {
namespace {

// "0, 4 on a1 b1, 9 on c2": the least value, then the cells that hold another.
std::string per_cell_text(const abi::Description& description, const State& state, const abi::Slot& slot,
                          int copy) {
  std::map<std::int64_t, std::vector<int>> cells_by_value;
  for (const abi::Cell& cell : description.board.cells) {
    cells_by_value[abi::value_at(state, slot, {copy, cell.bit})].push_back(cell.bit);
  }
  std::vector<std::string> parts;
  for (const auto& [value, bits] : cells_by_value) {
    const std::string where = parts.empty() ? "" : " on " + cells_text(description.board, bits);
    parts.push_back(value_text(description, state, slot, {copy, bits.front()}) + where);
  }
  return join(parts, ", ");
}

std::string slot_value_text(const abi::Description& description, const State& state, const abi::Slot& slot,
                            int copy) {
  if (is_pile(slot)) return pile_text(state, slot, copy);
  return slot.has(abi::Axis::cell) ? per_cell_text(description, state, slot, copy)
                                   : value_text(description, state, slot, {copy});
}

// Cells with equal stacks share a clause.
void add_stack_clauses(const abi::Description& description, const State& state,
                       std::vector<std::string>& clauses) {
  std::map<std::string, std::vector<int>> cells_by_stack;
  for (const abi::Cell& cell : description.board.cells) {
    if (const std::vector<Occupant> pieces = pieces_under(description, state, cell.bit); !pieces.empty())
      cells_by_stack[stack_text(description, pieces)].push_back(cell.bit);
  }
  for (const auto& [stack, bits] : cells_by_stack)
    clauses.push_back("under " + cells_text(description.board, bits) + " = " + stack);
}

// Only a view has such things, and no game can be played from that.
void refuse_unseen_things(const abi::Description& description, const State& state) {
  for (const abi::Slot& slot : description.schema.declared()) {
    for (int copy = 0; copy < slot.copies; ++copy) {
      if (!counts_unseen(slot, copy) || abi::value_at(state, slot, {copy}) == 0) continue;
      throw Error(
          tr("{} holds unseen things, so this is one player's view and not a whole position; name them",
             quote(value_name(description, slot, copy))));
    }
  }
}

class ClauseReader {
 public:
  explicit ClauseReader(const abi::Description& description)
      : description_(description), builder_(description) {}

  void read(const std::string& clause) {
    const std::vector<std::string> sides = split(clause, '=');
    const std::vector<std::string> words = words_of(sides.front());
    if (sides.size() == 2 && words.size() == 2 && lower_case(words[0]) == "earlier") {
      const int which = index_named(description_.histories, words[1], translatable("history"));
      give_once("earlier " + description_.histories[which].name);
      earlier_[which] = sides.back();
    } else if (sides.size() == 2 && !words.empty() && lower_case(words[0]) == "under" &&
               !is_copy_text(std::span(words).subspan(1))) {
      read_stacks(words, sides.back());
    } else if (sides.size() == 2) {
      read_slot(words, sides.back());
    } else if (sides.size() == 1 && words.size() >= 3 && lower_case(words[2]) == "on") {
      read_pieces(words);
    } else if (sides.size() == 1 && words.size() == 2) {
      read_keyword(lower_case(words[0]), words[1]);
    } else {
      throw unreadable();
    }
  }

  [[nodiscard]] Position finish() {
    if (!given_.contains("turn")) {
      throw Error(tr("the position does not say whose turn it is; add `turn {}`", description_.players[0]));
    }
    for (const auto& [bit, pieces] : under_) builder_.put_under(pieces, bit);
    refuse_unseen_things(description_, builder_.state());
    Position position(builder_.state());
    for (const auto& [which, text] : earlier_) {
      const abi::History& kept = description_.histories[which];
      position.earlier.resize(description_.histories.size());
      try {
        position.earlier[which] = read_earlier(description_, kept, position.state, text);
      } catch (const Error& error) {
        throw Error(tr("in {}: {}", quote("earlier " + kept.name), error.what()));
      }
    }
    return position;
  }

 private:
  static Error unreadable() {
    return Error(
        tr("expected `turn PLAYER`, `OWNER PIECE on CELLS`, `NAME = VALUE`, `stage NAME`, `last PLAYER` or "
           "`moves NUMBER`, with `;` between them"));
  }

  void give_once(const std::string& what) {
    if (!given_.insert(what).second) throw Error(tr("{} is given twice", quote(what)));
  }

  void read_keyword(const std::string& keyword, const std::string& value) {
    const abi::Schema& schema = description_.schema;
    give_once(keyword);
    if (keyword == "turn") {
      builder_.set_word(schema.turn, read_player(description_, value));
    } else if (keyword == "stage") {
      builder_.set_word(schema.stage, index_named(description_.stages, value, translatable("stage")));
    } else if (keyword == "last") {
      builder_.set_word(schema.last_mover, read_player(description_, value) + 1);
    } else if (keyword == "moves") {
      const std::int64_t count = whole_number(value).value_or(-1);
      if (count < 0 || count > most_moves_made) throw Error(tr("{} is not a count of moves", quote(value)));
      builder_.set_word(schema.move_count, count);
    } else if (keyword == "move_number") {
      builder_.set_word(schema.move_number, read_move_number(value));
    } else {
      throw unreadable();
    }
  }

  void read_pieces(const std::vector<std::string>& words) {
    const Occupant piece = read_occupant(description_, words[0], words[1]);
    for (const int bit : read_cells(description_.board, join({words.begin() + 3, words.end()}, " "))) {
      builder_.put(piece, bit);
    }
  }

  void read_stacks(const std::vector<std::string>& words, const std::string& value) {
    const std::vector<Occupant> pieces = read_pieces_under(description_, value);
    for (const int bit : read_cells(description_.board, join({words.begin() + 1, words.end()}, " "))) {
      give_once("under " + cells_text(description_.board, {bit}));
      under_[bit] = pieces;
    }
  }

  void read_slot(std::span<const std::string> words, const std::string& value) {
    if (words.empty() || !is_copy_text(words.subspan(1))) throw unreadable();
    const std::span<const abi::Slot> slots = description_.schema.declared();
    const abi::Slot& slot = slots[index_named(slots, words[0], translatable("state"))];
    if (holds_stacks(slot)) throw Error(tr("a stack is written `under CELL = OWNER PIECE, OWNER PIECE`"));
    const std::vector<int> copies = read_copies(description_, slot, words.subspan(1));
    // `hand with pawn = 2` gives one count, and not the whole pile.
    const auto is_with = [](const std::string& word) { return lower_case(word) == "with"; };
    const bool is_whole_pile = is_pile(slot) && std::ranges::none_of(words.subspan(1), is_with);
    for (const int copy : copies) {
      const std::string name = slot.name + copy_text(description_, slot, copy);
      if (is_whole_pile) {
        if (copy % copies_in_value(slot) == 0) {
          give_once(value_name(description_, slot, copy) + " =");
          builder_.set_pile(slot, copy, value);
        }
        give_once(name);
        continue;
      }
      give_once(name == slot.name ? name + " =" : name);  // which no keyword can be taken for
      if (slot.has(abi::Axis::cell)) {
        for (const std::string& part : split(value, ',')) read_per_cell(slot, copy, name, part);
      } else {
        builder_.set_value(slot, {copy}, value);
      }
    }
  }

  void read_per_cell(const abi::Slot& slot, int copy, const std::string& name, const std::string& part) {
    const std::size_t on = lower_case(part).find(" on ");
    if (on == std::string::npos) {
      give_once(tr("the usual {}", name));
      for (const abi::Cell& cell : description_.board.cells) {
        if (!given_.contains(name + " on " + cell.name)) builder_.set_value(slot, {copy, cell.bit}, part);
      }
      return;
    }
    for (const int bit : read_cells(description_.board, part.substr(on + 4))) {
      give_once(name + " on " + cells_text(description_.board, {bit}));
      builder_.set_value(slot, {copy, bit}, trimmed(part.substr(0, on)));
    }
  }

  const abi::Description& description_;
  PositionBuilder builder_;
  std::set<std::string> given_;
  std::map<int, std::vector<Occupant>> under_;  // by bit; put there after the top pieces
  std::map<int, std::string> earlier_;  // read last, since records are told as differences from the board
};

// Whether it opens as a clause does, and not as a notation or the remarks that may follow one.
bool is_clause(const abi::Description& description, const std::string& text) {
  const std::vector<std::string> words = words_of(lower_case(text.substr(0, text.find('='))));
  if (words.empty()) return false;
  if (text.find('=') != std::string::npos) {
    return std::ranges::any_of(description.schema.declared(),
                               [&](const abi::Slot& slot) { return lower_case(slot.name) == words[0]; });
  }
  return words[0] == "turn" ||
         (words.size() > 2 && words[2] == "on" && words[1].find('"') == std::string::npos);
}

// Also says whether the text is in the game's own notation.
std::pair<Position, bool> read_either_form(const abi::Description& description, std::string_view text) {
  std::string clean = plain(text);
  std::ranges::replace(clean, '\n', ';');
  const std::vector<std::string> clauses = split(clean, ';');
  if (!description.notations.position.fields.empty() &&
      std::ranges::none_of(clauses, [&](const std::string& one) { return is_clause(description, one); }))
    return {read_notation(description, clean), true};
  ClauseReader reader(description);
  for (const std::string& clause : clauses) {
    try {
      if (!clause.empty()) reader.read(clause);
    } catch (const Error& error) {
      throw Error(tr("in {}: {}", quote(clause), error.what()));
    }
  }
  return {reader.finish(), false};
}

State admitted(const abi::Description& description, const gamec_engine& engine, State state,
               bool in_notation) {
  if (!description.checks_positions) return state;
  const std::int64_t result = engine.admit(engine.context, state.data(), nullptr, in_notation ? 1 : 0);
  if (result < 0) throw Error(failure_text(description, result));
  return state;
}

}  // namespace

std::string position_text(const abi::Description& description, const Position& position) {
  const State& state = position.state;
  const abi::Schema& schema = description.schema;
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

  add_stack_clauses(description, state, clauses);

  for (const abi::Slot& slot : schema.declared()) {
    for (int copy = 0; copy < slot.copies && !holds_stacks(slot); copy += copies_in_value(slot)) {
      const std::string value = slot_value_text(description, state, slot, copy);
      // Most positions have no move under way.
      if (slot.is_kept_variable && value == slot_value_text(description, description.start, slot, copy))
        continue;
      clauses.push_back(value_name(description, slot, copy) + " = " + value);
    }
  }

  if (schema.last_mover != abi::absent && state[schema.last_mover] != 0) {
    clauses.push_back("last " + description.players[state[schema.last_mover] - 1]);
  }
  if (schema.move_count != abi::absent && state[schema.move_count] != 0) {
    clauses.push_back("moves " + std::to_string(state[schema.move_count]));
  }
  if (schema.move_number != abi::absent && state[schema.move_number] != 0) {
    clauses.push_back("move_number " + std::to_string(state[schema.move_number] + 1));
  }
  for (std::size_t which = 0; which < position.earlier.size(); ++which) {
    const abi::History& kept = description.histories[which];
    if (position.earlier[which].empty()) continue;
    clauses.push_back("earlier " + kept.name + " = " +
                      earlier_text(description, kept, state, position.earlier[which]));
  }
  return join(clauses, "; ");
}

std::optional<std::string> own_position_text(const abi::Description& description, const gamec_engine& engine,
                                             const Position& position) try {
  for (std::size_t which = 0; which < position.earlier.size(); ++which) {
    if (description.histories[which].decides_moves && !position.earlier[which].empty()) return std::nullopt;
  }
  std::optional<std::string> text = notation_text(description, position.state);
  if (!text) return std::nullopt;
  const State meant = admitted(description, engine, position.state, false);
  const State read = read_position(description, engine, *text).state;
  if (!std::equal(meant.begin(), meant.begin() + description.schema.position_words, read.begin()))
    return std::nullopt;
  return text;
} catch (const Error&) {
  return std::nullopt;  // it would not be read back at all
}

Position read_position(const abi::Description& description, const gamec_engine& engine,
                       std::string_view text) {
  auto [position, in_notation] = read_either_form(description, text);
  position.state = admitted(description, engine, std::move(position.state), in_notation);
  return position;
}

Position read_played_position(const abi::Description& description, std::string_view text) {
  return read_either_form(description, text).first;
}

}  // namespace gamec::game
