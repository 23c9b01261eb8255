#include "cli/json_play.h"

#include "cli/console.h"
#include "cli/json.h"
#include "game/error.h"
#include "repl/input.h"

namespace gamec::cli {
namespace {

Json board_json(const abi::Description& description, const game::State& state) {
  Json::Members board;
  for (const abi::Cell& cell : description.board.cells) {
    const auto piece = game::occupant(description, state, cell.bit);
    if (!piece) continue;
    const bool is_neutral = piece->owner == std::ssize(description.players);
    board.emplace_back(cell.name,
                       Json::object({{"owner", is_neutral ? Json() : description.players[piece->owner]},
                                     {"piece", description.pieces[piece->piece].name}}));
  }
  return Json::object(board);
}

std::vector<std::string> cell_names(const abi::Board& board, const std::vector<int>& bits) {
  std::vector<std::string> names;
  names.reserve(bits.size());
  for (const int bit : bits) names.push_back(game::find_cell(board, bit)->name);
  return names;
}

// `which` is a player or a cell's bit, as the field's scope needs.
Json value_json(const abi::Description& description, const game::State& state, const abi::Field& field,
                int which) {
  const int offset = game::field_offset(description, field, which);
  if (field.type == abi::Field::Type::cells) {
    return cell_names(description.board, game::bits_of(description, state, offset));
  }
  if (field.type == abi::Field::Type::cell) {
    const std::string name = game::field_text(description, state, field, which);
    return name == "nowhere" ? Json() : name;
  }
  const std::int64_t value = field.scope == abi::Field::Scope::cell
                                 ? game::value_at(description, state, field, which)
                                 : static_cast<std::int64_t>(state[offset]);
  return field.type == abi::Field::Type::flag ? Json(value != 0) : Json(value);
}

Json field_json(const abi::Description& description, const game::State& state, const abi::Field& field) {
  if (field.scope == abi::Field::Scope::game) return value_json(description, state, field, 0);
  Json::Members values;
  if (field.scope == abi::Field::Scope::player) {
    for (int player = 0; player < std::ssize(description.players); ++player) {
      values.emplace_back(description.players[player], value_json(description, state, field, player));
    }
  } else {
    for (const abi::Cell& cell : description.board.cells) {
      if (game::value_at(description, state, field, cell.bit) == 0) continue;
      values.emplace_back(cell.name, value_json(description, state, field, cell.bit));
    }
  }
  return Json::object(values);
}

Json position_json(const repl::Session& session, const repl::Reply& reply) {
  const game::Match& match = session.match();
  const abi::Description& description = match.description();
  const game::State shown = match.view(session.viewer());

  std::vector<std::string> moves;
  for (const game::Move& move : session.visible_moves()) moves.push_back(match.text(move));
  Json winners;
  Json end;
  if (const auto& verdict = match.verdict()) {
    std::vector<std::string> names;
    for (const int player : verdict->winners) names.push_back(description.players[player]);
    winners = names;
    end = description.ends[verdict->end].name;
  }
  Json::Members fields;
  for (const abi::Field& field : description.fields) {
    fields.emplace_back(field.name, field_json(description, shown, field));
  }
  Json::Members scores;
  for (const std::int64_t score : match.scores(session.viewer())) {
    scores.emplace_back(description.players[scores.size()], score);
  }

  Json::Members members{
      {"player", match.over() ? Json() : game::player_name(description, match.decider())},
      {"moves", moves},
      {"board", board_json(description, shown)},
      {"winners", winners},
      {"end", end},
      {"stage", game::stage(description, shown).name},
      {"last_move", match.past().empty() ? Json() : match.text_seen(match.past().back(), session.viewer())},
      {"state", Json::object(fields)}};
  if (description.has_scores) members.emplace_back("scores", Json::object(scores));
  if (!reply.text.empty()) members.emplace_back("message", reply.text);
  if (!reply.marks.empty()) members.emplace_back("marks", cell_names(description.board, reply.marks));
  return Json::object(members);
}

}  // namespace

void play_in_json(repl::Session& session) {
  print_line(position_json(session, {}).text());
  flush_output();
  repl::Reply reply;
  while (!reply.quit) {
    try {
      const std::optional<std::string> line = repl::read_plain_line();
      if (!line) return;
      reply = session.execute(*line);
      print_line(position_json(session, reply).text());
    } catch (const game::Error& error) {
      print_line(Json::object({{"error", error.what()}}).text());
    }
    flush_output();
  }
}

}  // namespace gamec::cli
