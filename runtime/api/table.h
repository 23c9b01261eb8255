// One game in play. Unlike game::Match it keeps no past to undo and does not sort its moves, so once its
// lists have grown it plays and is copied without allocating.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "api/built_game.h"
#include "api/status.h"
#include "game/history.h"
#include "game/move.h"
#include "game/state.h"

namespace gamec::api {

// Whatever fails throws Failure and leaves the table as it was.
class Table {
 public:
  Table(const BuiltGame& game, game::State position);

  // Unlike assignment, it changes nothing if memory runs out.
  void copy(const Table& other);

  [[nodiscard]] const BuiltGame& game() const { return *game_; }
  [[nodiscard]] const game::State& state() const { return state_; }
  [[nodiscard]] const game::History& history() const { return history_; }
  [[nodiscard]] bool over() const { return verdict_ != 0; }
  [[nodiscard]] int winners() const { return static_cast<int>(verdict_ & GAMEC_VERDICT_WINNERS); }
  [[nodiscard]] int player() const;  // or MYGAME_CHANCE, or MYGAME_NOBODY
  [[nodiscard]] bool was_concealed() const { return concealed_; }
  [[nodiscard]] game::State view(int viewer) const;
  void write_rewards(float* rewards) const;

  [[nodiscard]] std::size_t move_count() const { return move_count_; }
  [[nodiscard]] game::MoveView move(std::size_t index) const {
    const std::size_t words = game_->description.move_words;
    return {moves_.data() + (index * words), words};
  }

  // The legal move with the same text.
  [[nodiscard]] game::MoveView legal(game::MoveView wanted) const;
  [[nodiscard]] game::MoveView legal(const char* text) const;

  void play(const std::uint32_t* legal_move);
  std::int64_t play_chance(std::uint64_t& random);

  // The cells chosen so far of a move that is being made in parts.
  [[nodiscard]] std::span<const std::uint32_t> chosen() const { return chosen_; }
  [[nodiscard]] bool is_under_way(game::MoveView legal_move) const;
  void choose(std::uint32_t cell) { chosen_.push_back(cell); }

 private:
  void look_ahead();
  void require_playing() const;

  const BuiltGame* game_;
  game::State state_;
  game::State before_;  // to go back to after a fault
  game::History history_;
  std::vector<std::uint32_t> moves_;  // its size is the room for them
  std::size_t move_count_ = 0;
  std::int64_t verdict_ = 0;
  bool concealed_ = false;
  std::vector<std::uint32_t> chosen_;
};

// Scatters the bits of a number, as SplitMix64 does.
std::uint64_t mixed(std::uint64_t number);

// A caller's move. Throws unless its cells and its word exist.
game::MoveView view_of(const mygame_move* move);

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
