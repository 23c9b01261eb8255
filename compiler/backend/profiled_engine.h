// Native code for random games that knows which rule each of its instructions serves.
#pragma once

#include <functional>
#include <map>

#include "abi/engine.h"
#include "backend/execution.h"
#include "model/game.h"

namespace gamec::backend {

struct RuleSamples {
  // By index of the game's rules, and past those of its histories; -1 for what no rule asked for.
  std::map<int, std::int64_t> counts;
  std::multimap<int, std::pair<Span, std::string>> slow_spots;  // by the same index
};

// `play` gets the engine with these random games in place of its own, and may take about so many seconds.
RuleSamples sample_rules(const model::Game& game, const gamec_engine& engine, const Execution& execution,
                         int lanes, double seconds, const std::function<void(const gamec_engine&)>& play);

}  // namespace gamec::backend
