// The C functions for actions, observations and batches.
#include <algorithm>

#include "api/batch.h"
#include "api/linked_game.h"

using namespace gamec;
using namespace gamec::api;

namespace {

Stepper stepper_of(const mygame_batch* batch) {
  require_argument(batch != nullptr && batch->states != nullptr && batch->random != nullptr);
  std::vector<mygame_state*> states(batch->states, batch->states + batch->count);
  std::ranges::sort(states);
  require_argument(std::ranges::count(states, nullptr) == 0 &&
                   std::ranges::adjacent_find(states) == states.end());
  for (mygame_state* state : states) state->error.clear();
  return {built_game(), *batch};
}

}  // namespace

std::int64_t mygame_legal_actions(const mygame_state* state, std::uint8_t* mask) {
  return reading(state, [&](const Table& table) {
    require_argument(mask != nullptr);
    return write_mask(table, mask);
  });
}

std::int32_t mygame_action(const mygame_state* state, const mygame_move* move) {
  return reading(state,
                 [&](const Table& table) { return action_towards(table, view_of(table.game(), move)); });
}

std::int64_t mygame_action_text(std::int32_t action, char* text, std::size_t size) {
  return guarded([&] { return hand_over(action_text(built_game(), action), text, size); });
}

int mygame_act(mygame_state* state, std::int32_t action) {
  return changing(state, [&](Table& table) -> int {
    effect_of(table, open_actions(table), action).bring_about(table);
    return MYGAME_OK;
  });
}

int mygame_observe(const mygame_state* state, std::int32_t viewer, float* planes) {
  return reading(state, [&](const Table& table) -> int {
    require_argument(planes != nullptr);
    write_planes(table, viewer, planes);
    return MYGAME_OK;
  });
}

int mygame_batch_reset(const mygame_batch* batch) {
  return guarded([&] { return stepper_of(batch).reset(); });
}

int mygame_batch_step(const mygame_batch* batch, const std::int32_t* actions) {
  return guarded([&] {
    Stepper stepper = stepper_of(batch);
    require_argument(actions != nullptr);
    return stepper.step(actions);
  });
}
