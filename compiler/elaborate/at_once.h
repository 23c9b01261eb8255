// Stages `by everyone`. The seats move one after another, and none sees what those before it chose.
#pragma once

#include "elaborate/emit.h"

namespace gamec::elaborate {

// The one of a move's stages that is by everyone, if any.
int stage_at_once(Job& job, const model::Move& move, const Span& span);

// `next STAGE`, which begins such a stage with the first seat.
void go_on_to(const Emitter& emit, int stage);

// Seals one owner's body of a move, and adds what follows it unless it says `next`.
void keep_seats_in_step(const Emitter& body);

}  // namespace gamec::elaborate
