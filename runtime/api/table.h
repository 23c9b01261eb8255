// What a mygame_state holds: a cursor, its legal moves, and a move that is being made in parts.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "api/built_game.h"
#include "api/status.h"
#include "game/cursor.h"

namespace gamec::api {

// Whatever fails throws Failure or game::EngineFault, and leaves the table as it was.
class Table {
 public:
  Table(const BuiltGame& game, game::Position position);
  Table(const BuiltGame& game, game::Cursor cursor);

  // Unlike assignment, it changes nothing if memory runs out.
  void copy(const Table& other);

  [[nodiscard]] const BuiltGame& game() const { return *game_; }
  [[nodiscard]] const game::Cursor& cursor() const { return cursor_; }
  [[nodiscard]] const game::MoveList& moves() const { return moves_; }
  [[nodiscard]] bool over() const { return status_.over(); }
  [[nodiscard]] int winners() const { return status_.outcome() & GAMEC_VERDICT_WINNERS; }
  [[nodiscard]] int player() const;  // or MYGAME_CHANCE, or MYGAME_NOBODY
  [[nodiscard]] bool was_concealed() const { return concealed_; }
  [[nodiscard]] bool keeps_secrets_from(int viewer) const {
    return game::keeps_secrets_from(game_->description, viewer == MYGAME_REFEREE ? game::Viewer() : viewer,
                                    over());
  }
  void require_viewer(int viewer) const;
  [[nodiscard]] game::State view(int viewer) const;
  void write_rewards(float* rewards) const;

  // The legal move with the same text.
  [[nodiscard]] game::MoveView legal(game::MoveView wanted) const;
  [[nodiscard]] game::MoveView legal(const char* text) const;

  void play(game::MoveView legal_move);
  std::int64_t play_chance(std::uint64_t& random);

  // The cells chosen so far of a move that is being made in parts.
  [[nodiscard]] std::span<const std::uint32_t> chosen() const { return chosen_; }
  [[nodiscard]] bool is_under_way(game::MoveView legal_move) const;
  void choose(std::uint32_t cell) { chosen_.push_back(cell); }

 private:
  void look_ahead();
  void require_playing() const;

  const BuiltGame* game_;
  game::Cursor cursor_;
  game::State before_;  // to go back to after a fault
  game::MoveList moves_;
  game::Status status_;
  bool concealed_ = false;
  std::vector<std::uint32_t> chosen_;
};

// A caller's move. Throws unless its cells and its word exist.
game::MoveView view_of(const BuiltGame& game, const mygame_move* move);

}  // namespace gamec::api

struct mygame_state {
  gamec::api::Table table;
  std::string error;
};

namespace gamec::api {

// Each runs the body of a C function on a caller's state.
template <typename Body>
auto reading(const mygame_state* state, const Body& body) noexcept {
  return guarded([&] {
    require_argument(state != nullptr);
    return body(state->table);
  });
}

template <typename Body>
auto changing(mygame_state* state, const Body& body) noexcept -> decltype(body(state->table)) {
  if (state == nullptr) return MYGAME_BAD_ARGUMENT;
  return guarded([&] { return body(state->table); }, &state->error);
}

}  // namespace gamec::api
