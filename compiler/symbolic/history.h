// Histories hold whole keys, so a repetition is never a guess. abi/history.h describes their index.
#pragma once

#include "symbolic/context.h"

namespace gamec::symbolic {

Value times(Context& context, const model::History& history, const Environment& at);
void record(Context& context, Position& position, Value wanted);
Value has_room(Context& context, const Position& position, Value entries);

// The origins of nodes are the rules, and after them the histories.
int origin_of_history(const model::Game& game, const model::History& history);

}  // namespace gamec::symbolic
