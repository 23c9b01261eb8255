// The same random games as native code plays, from the set IR as it is lowered.
#pragma once

#include "abi/engine.h"
#include "ir/graph.h"
#include "model/game.h"

namespace gamec::backend {

class EvaluatedPlayouts {
 public:
  // Throws ir::TooLarge as native code would.
  explicit EvaluatedPlayouts(const model::Game& game);

  // As gamec_engine::playouts.
  std::int64_t operator()(const std::uint64_t* state, std::uint64_t* history, std::uint64_t seed,
                          std::uint64_t first, std::uint64_t count, std::uint64_t budget,
                          gamec_tally* tally) const;

 private:
  ir::Graph graph_;
  ir::Entry entry_;
};

}  // namespace gamec::backend
