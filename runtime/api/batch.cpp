#include "api/batch.h"

#include <algorithm>
#include <utility>

namespace gamec::api {
namespace {

// Clearing this many bytes of a mask at once costs as much as clearing one by its number.
constexpr std::size_t bytes_for_an_action = 32;

}  // namespace

Stepper::Stepper(const BuiltGame& game, const mygame_batch& batch, std::span<Written> written)
    : game_(game), batch_(batch), written_(written) {
  numbered_actions(game);
}

template <typename Body>
int Stepper::for_each_game(const Body& body) {
  try {
    for (at_ = 0; at_ < batch_.count; ++at_) body(batch_.states[at_]->table);
    return MYGAME_OK;
  } catch (...) {
    return status_of_exception(&batch_.states[at_]->error);
  }
}

void Stepper::clear_rewards() const {
  if (batch_.rewards != nullptr) std::fill_n(batch_.rewards, batch_.count * game_.info().player_count, 0.0F);
}

int Stepper::reset() {
  clear_rewards();
  return for_each_game([&](Table& table) {
    record().is_current = false;
    start_again(table);
    settle(table, false);
  });
}

int Stepper::step(const std::int32_t* actions) {
  std::vector<Effect> effects(batch_.count);
  const int status = for_each_game([&](const Table& table) {
    if (!record().is_current) list_actions(table, record().actions);
    effects[at_] = effect_of(table, record().actions, actions[at_]);
  });
  if (status != MYGAME_OK) return status;
  clear_rewards();
  return for_each_game([&](Table& table) {
    // A fault would leave the game ahead of its record.
    const bool is_update = std::exchange(record().is_current, false);
    if (is_update && batch_.observations != nullptr)
      game_.planes.prefetch(batch_.observations + (at_ * game_.planes.numbers()));
    effects[at_].bring_about(table);
    settle(table, is_update);
  });
}

int Stepper::show() {
  return for_each_game([&](const Table& table) { show(table, false); });
}

void Stepper::start_again(Table& table) {
  if (!start_) start_.emplace(game_, game_.description.start);
  table.copy(*start_);
  table.play_chance(batch_.random[at_]);
  if (table.over()) throw Failure{MYGAME_GAME_OVER, "the game was over before any player could act"};
}

// Brings a game to a player's decision, and writes its results.
void Stepper::settle(Table& table, bool is_update) {
  if (game_.info().has_chance != 0) table.play_chance(batch_.random[at_]);
  if (batch_.finished != nullptr) batch_.finished[at_] = table.over() ? 1 : 0;
  if (table.over()) {
    if (batch_.rewards != nullptr) table.write_rewards(batch_.rewards + (at_ * game_.info().player_count));
    start_again(table);
  }
  show(table, is_update);
}

void Stepper::show(const Table& table, bool is_update) {
  Written& written = record();
  const int player = table.player();
  if (batch_.players != nullptr) batch_.players[at_] = player;
  if (batch_.masks != nullptr) {
    const std::size_t size = game_.actions.count();
    std::uint8_t* const mask = batch_.masks + (at_ * size);
    if (is_update && written.actions.size() * bytes_for_an_action < size) {
      mark_actions(written.actions, 0, mask);
    } else {
      std::fill_n(mask, size, 0);
    }
    list_actions(table, written.actions);
    mark_actions(written.actions, 1, mask);
  } else if (!written_.empty()) {
    list_actions(table, written.actions);
  }
  if (batch_.observations != nullptr) {
    float* const planes = batch_.observations + (at_ * game_.planes.numbers());
    const Sight sight = sight_of(table, player, view_);
    if (is_update) {
      game_.planes.update({written.state, written.viewer, written.chosen}, sight, planes);
    } else {
      game_.planes.write(sight, planes);
    }
    written.state = sight.state;
    written.viewer = player;
    if (game_.actions.in_parts()) written.chosen.assign(sight.chosen.begin(), sight.chosen.end());
  }
  written.is_current = !written_.empty();
}

}  // namespace gamec::api
