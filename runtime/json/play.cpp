#include "json/play.h"

#include "game/chance.h"
#include "game/piece_stacks.h"
#include "game/piles.h"
#include "game/slot_text.h"
#include "i18n/catalogue.h"
#include "json/value.h"

namespace gamec::json {
namespace {

template <typename Named>
Value names_of(const std::vector<Named>& things) {
  Value names = Value::array();
  for (const Named& thing : things) names.push_back(thing.name);
  return names;
}

Value cell_names(const abi::Board& board, const std::vector<int>& bits) {
  Value names = Value::array();
  for (const int bit : bits) names.push_back(game::find_cell(board, bit)->name);
  return names;
}

template <typename OfPlayer>
Value by_player(const abi::Description& description, const OfPlayer& of_player) {
  Value values = Value::object();
  for (int player = 0; player < std::ssize(description.players); ++player)
    values[description.players[player]] = of_player(player);
  return values;
}

Value piece_value(const abi::Description& description, game::Occupant piece) {
  const bool is_neutral = piece.owner == std::ssize(description.players);
  return {{"owner", is_neutral ? Value() : Value(description.players[piece.owner])},
          {"piece", description.pieces[piece.piece].name}};
}

Value board_value(const abi::Description& description, const game::State& state) {
  Value board = Value::object();
  for (const abi::Cell& cell : description.board.cells) {
    const auto top = game::occupant(description, state, cell.bit);
    if (!top) continue;
    Value& entry = board[cell.name] = piece_value(description, *top);
    for (const game::Occupant piece : game::pieces_under(description, state, cell.bit))
      entry["under"].push_back(piece_value(description, piece));
  }
  return board;
}

Value odds_value(const abi::Description& description, std::span<const game::Move> moves) {
  const game::Odds odds(moves);
  Value::object_t values;
  // The texts all differ, and to look each one up would take quadratic time.
  for (std::size_t index = 0; index < moves.size(); ++index)
    values.emplace_back(game::move_text(description, moves[index]), odds.probability(index));
  return values;
}

void add_result(const game::Match& match, Value& position) {
  const abi::Description& description = match.description();
  const game::Verdict& verdict = *match.verdict();
  position["winners"] = Value::array();
  for (const int player : verdict.winners) position["winners"].push_back(description.players[player]);
  position["end"] = verdict.resigner ? "resignation" : description.ends[verdict.end].name;
  if (verdict.resigner) position["resigned"] = description.players[*verdict.resigner];
  const std::vector<std::int64_t> payoffs = match.payoffs();
  position["payoffs"] = by_player(description, [&](int player) { return payoffs[player]; });
}

Value one_value(const abi::Description& description, const game::State& state, const abi::Slot& slot,
                abi::Index at) {
  const std::int64_t value = abi::value_at(state, slot, at);
  switch (slot.domain) {
    case abi::Domain::number: break;
    case abi::Domain::flag: return value != 0;
    case abi::Domain::cell:
      return value == 0 ? Value() : Value(game::value_text(description, state, slot, at));
    case abi::Domain::cells:
      return cell_names(description.board, game::bits_of(description, state, slot.offset(at.copy)));
    case abi::Domain::enumeration: return slot.names[value];
  }
  return value;
}

// A cell is left out if its value is 0; or, for what is kept per piece, if it is empty.
Value copy_value(const abi::Description& description, const game::State& state, const abi::Slot& slot,
                 int copy) {
  if (!slot.has(abi::Axis::cell)) return one_value(description, state, slot, {copy});
  Value values = Value::object();
  for (const abi::Cell& cell : description.board.cells) {
    const abi::Index at{copy, cell.bit};
    if (slot.travels ? game::occupant(description, state, cell.bit).has_value()
                     : abi::value_at(state, slot, at) != 0)
      values[cell.name] = one_value(description, state, slot, at);
  }
  return values;
}

// Each axis of a slot is one level of objects.
Value declared_value(const abi::Description& description, const game::State& state) {
  Value slots = Value::object();
  for (const abi::Slot& slot : description.schema.declared()) {
    if (slot.is_kept_variable || game::holds_stacks(slot)) continue;
    for (int copy = 0; copy < slot.copies; ++copy) {
      if (game::counts_unseen(slot, copy) && abi::value_at(state, slot, {copy}) == 0) continue;
      Value* place = &slots[slot.name];
      for (const abi::Axis axis : slot.axes) {
        if (axis != abi::Axis::cell) place = &(*place)[game::coordinate_name(description, slot, copy, axis)];
      }
      *place = copy_value(description, state, slot, copy);
    }
  }
  return slots;
}

Value translations_of(const abi::Description& description) {
  const abi::About& about = description.about;
  Value all = Value::object();
  for (const auto& [language, summary] : about.summary.tagged) {
    if (language == i18n::english) continue;
    const i18n::Speaking speaking({language});
    Value options = Value::object();
    for (const abi::Option& option : description.options) options[option.name] = option.about.shown();
    Value names = Value::object();
    for (const auto& [name, called] : about.glossary) names[name] = called.shown();
    all[language] = {{"summary", summary},
                     {"assumed", i18n::shown(about.assumed)},
                     {"sources", i18n::shown(about.sources)},
                     {"options", options},
                     {"names", names}};
  }
  return all;
}

}  // namespace

std::string of(const abi::Description& description) {
  Value options = Value::array();
  for (const abi::Option& option : description.options) {
    options.push_back({{"name", option.name},
                       {"value", option.value},
                       {"default", option.default_value},
                       {"allowed", option.allowed},
                       {"about", option.about.shown()}});
  }
  const abi::About& about = description.about;
  return one_line(
      {{"id", about.id},
       {"names", about.names},
       {"fidelity", about.fidelity},
       {"english", about.summary.only_in("en")},
       {"chinese", about.summary.only_in("zh")},
       {"assumed", i18n::shown(about.assumed)},
       {"sources", i18n::shown(about.sources)},
       {"options", options},
       {"players", description.players},
       {"pieces", description.board.is_absent ? Value::array() : names_of(description.pieces)},
       {"cells", description.board.is_absent ? Value::array() : names_of(description.board.cells)},
       {"translations", translations_of(description)}});
}

std::string of(const abi::Description& description, const game::State& state) {
  return one_line(declared_value(description, state));
}

std::string of(const session::Session& session, const session::Reply& reply) {
  const game::Sight sight = session.sight();
  const abi::Description& description = sight.description();
  const game::State& shown = sight.state();

  Value moves = Value::array();
  for (const game::Move& move : sight.moves()) moves.push_back(game::move_text(description, move));
  Value position = {
      {"player", sight.over() ? Value() : Value(game::player_name(description, sight.decider()))},
      {"moves", std::move(moves)},
      {"board", board_value(description, shown)},
      {"winners", nullptr},
      {"end", nullptr},
      {"stage", game::stage(description, shown).name},
      {"last_move", sight.plies() == 0 ? Value() : Value(sight.text_of(sight.plies() - 1))},
      {"state", declared_value(description, shown)}};
  if (sight.over()) {
    add_result(*sight.whole(), position);
  } else if (sight.decider() == abi::chance) {
    position["odds"] = odds_value(description, sight.moves());
  }
  if (description.has_scores) {
    Value& scores = position["scores"] = Value::object();
    std::size_t player = 0;
    for (const std::int64_t score : sight.scores()) scores[description.players[player++]] = score;
  }
  if (!reply.text.empty()) position["message"] = reply.text;
  if (!reply.marks.empty()) position["marks"] = cell_names(description.board, reply.marks);
  return one_line(position);
}

std::string of(const game::Error& error) { return one_line({{"error", error.what()}}); }

}  // namespace gamec::json
