#include "backend/evaluated_playouts.h"

#include <array>

#include "backend/native.h"
#include "ir/evaluate.h"
#include "ir/rewrite.h"

namespace gamec::backend {

EvaluatedPlayouts::EvaluatedPlayouts(const model::Game& game)
    : graph_(game.geometry.all, game.geometry.words) {
  with_deep_stack([&] {
    // Rewriting leaves out what loops carry and nothing reads.
    entry_ =
        ir::Rewriter::apply(graph_, lower::lower(game, lower::Function::playouts, lower::Aim::speed, graph_),
                            [](ir::Value, ir::Rewriter&) { return nullptr; });
  });
}

std::int64_t EvaluatedPlayouts::operator()(const std::uint64_t* state, std::uint64_t* history,
                                           std::uint64_t seed, std::uint64_t first, std::uint64_t count,
                                           std::uint64_t budget, gamec_tally* tally) const {
  const auto address = [](const void* pointer) { return reinterpret_cast<std::uint64_t>(pointer); };
  const std::array arguments = {address(this), address(state), address(history), seed,
                                first,         count,          budget,           address(tally)};
  return ir::evaluate(graph_, entry_, arguments);
}

}  // namespace gamec::backend
