// One table as a learner meets it: its actions and its planes. Failures throw as a Table's do.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "api/table.h"

namespace gamec::api {

// Fails if the game has too many.
const Actions& numbered_actions(const BuiltGame& game);

// For each of a table's legal moves, the next action on the way to it; or no_action, if other cells have been
// chosen.
using OpenActions = std::vector<std::int32_t>;
inline constexpr std::int32_t no_action = -1;

void list_actions(const Table& table, OpenActions& open);
OpenActions open_actions(const Table& table);

// Sets the bytes of the open actions, and leaves the rest of the mask alone.
void mark_actions(std::span<const std::int32_t> open, std::uint8_t value, std::uint8_t* mask);

// Returns how many actions are legal.
std::int64_t write_mask(const Table& table, std::uint8_t* mask);

// The action that plays a legal move, or that comes next on the way to it.
std::int32_t action_towards(const Table& table, game::MoveView move);

std::string action_text(const BuiltGame& game, std::int32_t action);

// What a legal action does: it completes a move, or only chooses that move's next cell.
struct Effect {
  std::uint32_t move = 0;  // an index of the table's moves
  bool completes = false;

  void bring_about(Table& table) const;
};

Effect effect_of(const Table& table, std::span<const std::int32_t> open, std::int32_t action);

// `room` holds the state if the viewer may not see the table's own.
Sight sight_of(const Table& table, int viewer, game::State& room);
void write_planes(const Table& table, int viewer, float* out);

}  // namespace gamec::api
