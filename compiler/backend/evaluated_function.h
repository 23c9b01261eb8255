// A function of the engine, run from the set IR as it is lowered. Its random games are those of native code.
#pragma once

#include <array>

#include "ir/evaluate.h"
#include "lower/lower.h"

namespace gamec::backend {

class EvaluatedFunction {
 public:
  // Throws ir::TooLarge as native code would.
  EvaluatedFunction(const model::Game& game, lower::Function function);

  // As in gamec_engine, without the context.
  template <typename... Arguments>
  std::int64_t operator()(Arguments... arguments) const {
    return ir::evaluate(graph_, entry_, std::array{std::uint64_t{0}, word_of(arguments)...});
  }

 private:
  static std::uint64_t word_of(const void* pointer) { return reinterpret_cast<std::uint64_t>(pointer); }
  static std::uint64_t word_of(std::uint64_t number) { return number; }

  ir::Graph graph_;
  ir::Entry entry_;
};

}  // namespace gamec::backend
