// Runs the back end: lowering, the passes, and code generation.
#pragma once

#include <memory>

#include "backend/execution.h"
#include "base/costs.h"
#include "codegen/codegen.h"
#include "lower/lower.h"

namespace gamec::backend {

// One function of the engine as optimised set IR.
struct Lowered {
  std::unique_ptr<ir::Graph> graph;
  codegen::Unit unit;  // quick as asked for, but never if it runs long, and always if it is huge
  bool is_huge = false;
  std::string_view why_not_in_lanes;  // of `playouts`
};

// If the function cannot run in as many lanes as asked for, it runs in one. 0 asks for as many as suit it.
Lowered lowered(const model::Game& game, lower::Function function, const Execution& execution,
                const codegen::Target& target, int lanes);

// For a caller that wants nothing but lanes: if the unit has only one, it must not be run.
Lowered lowered_for_lanes(const model::Game& game, lower::Function function, const Execution& execution,
                          const codegen::Target& target, int lanes);

// False if it is plain without lowering that `playouts` cannot run in lanes.
inline bool may_fit_lanes(const model::Game& game) {
  return game.geometry.words <= costs::most_words_in_lanes && game.description.history_entry_words == 0;
}

// The passes recurse as deep as the rules are long, which is more than a thread's usual stack allows.
void with_deep_stack(const std::function<void()>& work);

}  // namespace gamec::backend
