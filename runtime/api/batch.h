// Games that are stepped together, for the C functions and for Python.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "api/learning.h"

namespace gamec::api {

// What was last written for one game of a batch.
struct Written {
  bool is_current = false;
  int viewer = 0;
  OpenActions actions;
  game::State state;
  std::vector<std::uint32_t> chosen;
};

// Each function returns a status. After a failure, the state of game `failed()` has the reason.
class Stepper {
 public:
  // A caller whose arrays and states nothing else changes keeps a Written for each game. Then only what a
  // step changes is written, which is many times less.
  Stepper(const BuiltGame& game, const mygame_batch& batch, std::span<Written> written = {});

  int reset();
  int step(const std::int32_t* actions);
  // Writes the players, masks and observations of games that are at a player's decision.
  int show();

  [[nodiscard]] std::size_t failed() const { return at_; }

 private:
  template <typename Body>
  int for_each_game(const Body& body);
  Written& record() { return written_.empty() ? passing_ : written_[at_]; }
  void clear_rewards() const;
  void start_again(Table& table);
  void settle(Table& table, bool is_update);
  void show(const Table& table, bool is_update);

  const BuiltGame& game_;
  const mygame_batch batch_;
  std::span<Written> written_;
  Written passing_;
  game::State view_;
  std::optional<Table> start_;
  std::size_t at_ = 0;
};

}  // namespace gamec::api
