#include "backend/interpreted_engine.h"

#include "interpret/interpreter.h"
#include "ir/budget.h"

namespace gamec::backend {

InterpretedEngine::InterpretedEngine(const model::Game& game)
    : table{this,
            forward<&gamec_engine::begin>,
            forward<&gamec_engine::moves>,
            forward<&gamec_engine::judge>,
            forward<&gamec_engine::apply>,
            forward<&gamec_engine::view>,
            forward<&gamec_engine::scores>,
            play_out,
            forward<&gamec_engine::perft>,
            forward<&gamec_engine::admit>},
      game_(game),
      plain_(interpret::engine(game)) {}

template <auto function, typename... Arguments>
std::int64_t InterpretedEngine::forward(const void* context, Arguments... arguments) {
  const gamec_engine& plain = static_cast<const InterpretedEngine*>(context)->plain_;
  return (plain.*function)(plain.context, arguments...);
}

void InterpretedEngine::lower_playouts() const try {
  playouts_.emplace(game_, lower::Function::playouts);
} catch (const ir::TooLarge&) {
  return;  // there are no native games to match
}

std::int64_t InterpretedEngine::play_out(const void* context, const std::uint64_t* state,
                                         std::uint64_t* history, std::uint64_t seed, std::uint64_t first,
                                         std::uint64_t count, std::uint64_t budget, gamec_tally* tally) {
  const auto& self = *static_cast<const InterpretedEngine*>(context);
  std::call_once(self.is_lowered_, [&] { self.lower_playouts(); });
  return self.playouts_
             ? (*self.playouts_)(state, history, seed, first, count, budget, tally)
             : forward<&gamec_engine::playouts>(context, state, history, seed, first, count, budget, tally);
}

}  // namespace gamec::backend
