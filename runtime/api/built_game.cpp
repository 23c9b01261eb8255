#include "api/built_game.h"

#include <utility>

#include "game/chance.h"

namespace gamec::api {

BuiltGame::BuiltGame(Facts facts, const gamec_engine& functions)
    : description(std::move(facts.description)),
      engine(functions),
      actions(description, facts.numbering),
      planes(description, facts.numbering.in_parts) {
  for (const std::string& player : description.players) player_names_.push_back(player.c_str());
  if (!description.board.is_absent) {
    for (const abi::Piece& piece : description.pieces) piece_names_.push_back(piece.name.c_str());
    for (const abi::Cell& cell : description.board.cells)
      cells_.push_back({cell.name.c_str(), cell.column, cell.row});
  }
  for (const Plane& plane : planes.all()) {
    plane_ranges_.push_back(
        {plane.name.c_str(), static_cast<float>(plane.minimum), static_cast<float>(plane.maximum)});
  }
  const auto count = [](const auto& list) { return static_cast<std::int32_t>(list.size()); };
  info_ = {.api_version = MYGAME_API_VERSION,
           .player_count = count(player_names_),
           .piece_count = count(piece_names_),
           .cell_count = count(cells_),
           .plane_count = count(planes.all()),
           .row_count = description.board.rows,
           .column_count = count(description.board.column_names),
           .action_count = actions.count(),
           .actions_in_parts = actions.in_parts(),
           .move_size = description.move_words * std::int32_t{sizeof(std::uint32_t)},
           .has_chance = game::has_chance(description),
           .has_scores = description.has_scores,
           .has_secrets = description.has_secrets,
           .id = description.about.id.c_str(),
           .players = player_names_.data(),
           .pieces = piece_names_.data(),
           .cells = cells_.data(),
           .planes = plane_ranges_.data()};
}

}  // namespace gamec::api
