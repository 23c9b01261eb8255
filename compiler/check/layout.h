// Decides where each part of a position lies in the state, a move and the history.
#pragma once

#include "model/game.h"

namespace gamec::check {

void lay_out_state(model::Game& game, bool has_neutral, bool keeps_last_mover);

}  // namespace gamec::check
