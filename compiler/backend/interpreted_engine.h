// What `--interpret` runs: the interpreter, but with the random games that native code plays for a seed.
// Which game a seed gives follows from the way in which moves are drawn, so those are read off the set IR.
#pragma once

#include <mutex>
#include <optional>

#include "abi/engine.h"
#include "backend/evaluated_function.h"
#include "model/game.h"

namespace gamec::backend {

class InterpretedEngine {
 public:
  explicit InterpretedEngine(const model::Game& game);

  const gamec_engine table;

 private:
  template <auto function, typename... Arguments>
  static std::int64_t forward(const void* context, Arguments... arguments);
  static std::int64_t play_out(const void* context, const std::uint64_t* state, std::uint64_t* history,
                               std::uint64_t seed, std::uint64_t first, std::uint64_t count,
                               std::uint64_t budget, gamec_tally* tally);
  void lower_playouts() const;

  const model::Game& game_;
  gamec_engine plain_;
  mutable std::once_flag is_lowered_;
  mutable std::optional<EvaluatedFunction> playouts_;  // none if the rules are too large for native code
};

}  // namespace gamec::backend
