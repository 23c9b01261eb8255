#include "api/learning.h"

#include <algorithm>
#include <utility>

namespace gamec::api {

const Actions& numbered_actions(const BuiltGame& game) {
  const Actions& actions = game.actions;
  if (actions.count() == 0) throw Failure{MYGAME_UNAVAILABLE, "this game has too many actions to number"};
  return actions;
}

void list_actions(const Table& table, OpenActions& open) {
  const Actions& actions = numbered_actions(table.game());
  const game::MoveList& moves = table.moves();
  open.resize(moves.size());
  if (!actions.in_parts()) return actions.number_whole(moves, open.data());
  for (std::size_t i = 0; i < moves.size(); ++i)
    open[i] = table.is_under_way(moves[i]) ? actions.next(moves[i], table.chosen().size()) : no_action;
}

OpenActions open_actions(const Table& table) {
  OpenActions open;
  list_actions(table, open);
  return open;
}

void mark_actions(std::span<const std::int32_t> open, std::uint8_t value, std::uint8_t* mask) {
  for (const std::int32_t action : open) {
    if (action != no_action) mask[action] = value;
  }
}

std::int64_t write_mask(const Table& table, std::uint8_t* mask) {
  const OpenActions open = open_actions(table);
  std::fill_n(mask, table.game().actions.count(), 0);
  std::int64_t count = 0;
  for (const std::int32_t action : open) {
    if (action != no_action) count += 1 - std::exchange(mask[action], 1);
  }
  return count;
}

std::int32_t action_towards(const Table& table, game::MoveView move) {
  const game::MoveView legal = table.legal(move);
  if (!table.is_under_way(legal)) throw Failure{MYGAME_ILLEGAL_MOVE};
  return numbered_actions(table.game()).next(legal, table.chosen().size());
}

std::string action_text(const BuiltGame& game, std::int32_t action) {
  require_argument(action >= 0 && action < numbered_actions(game).count());
  const std::string meaning = game::move_text(game.description, game.actions.meaning(action));
  return meaning.empty() ? "." : meaning;
}

void Effect::bring_about(Table& table) const {
  if (completes) {
    table.play(table.moves()[move]);
  } else {
    table.choose(cells_in(table.moves()[move])[table.chosen().size()]);
  }
}

Effect effect_of(const Table& table, std::span<const std::int32_t> open, std::int32_t action) {
  if (table.over()) throw Failure{MYGAME_GAME_OVER};
  const auto first = std::find(open.begin(), open.end(), action);
  if (first == open.end() || action == no_action)
    throw Failure{MYGAME_ILLEGAL_MOVE, "action " + std::to_string(action) + " is not legal"};
  const auto index = static_cast<std::uint32_t>(first - open.begin());
  if (!table.game().actions.in_parts()) return {index, true};
  const game::MoveView move = table.moves()[index];
  const std::size_t cells_left = cells_in(move).size() - table.chosen().size();
  const bool is_last_cell =
      cells_left == 1 && move[GAMEC_MOVE_LABEL] == 0 && std::count(first, open.end(), action) == 1;
  return {index, cells_left == 0 || is_last_cell};
}

Sight sight_of(const Table& table, int viewer, game::State& room) {
  const bool is_narrowed = table.keeps_secrets_from(viewer);
  if (is_narrowed) {
    room = table.cursor().state();
    table.cursor().hide_from(viewer, room);
  }
  const bool sees_choice = !table.chosen().empty() && (viewer == MYGAME_REFEREE || viewer == table.player());
  return {is_narrowed ? room : table.cursor().state(), viewer,
          sees_choice ? table.chosen() : std::span<const std::uint32_t>()};
}

void write_planes(const Table& table, int viewer, float* out) {
  table.require_viewer(viewer);
  game::State room;
  table.game().planes.write(sight_of(table, viewer, room), out);
}

}  // namespace gamec::api
