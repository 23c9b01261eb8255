#include "backend/evaluated_function.h"

#include "backend/native.h"
#include "ir/rewrite.h"

namespace gamec::backend {

EvaluatedFunction::EvaluatedFunction(const model::Game& game, lower::Function function)
    : graph_(game.geometry.all, game.geometry.words) {
  with_deep_stack([&] {
    // Rewriting leaves out what loops carry and nothing reads.
    entry_ = ir::Rewriter::apply(graph_, lower::lower(game, function, lower::Aim::speed, graph_),
                                 [](ir::Value, ir::Rewriter&) { return nullptr; });
  });
}

}  // namespace gamec::backend
