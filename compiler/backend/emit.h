// A game's whole engine as text or an object file.
#pragma once

#include "backend/execution.h"
#include "model/game.h"

namespace gamec::backend {

enum class Output : std::uint8_t { set_ir, llvm, assembly, object };

struct Emitted {
  std::string code;
  std::size_t stack = 0;        // the most that any function but `perft` takes
  std::size_t perft_stack = 0;  // for each move of its depth
};

// The functions are named `prefix` + "begin" and so on.
Emitted emit(const model::Game& game, Output output, const Execution& execution, const std::string& prefix);

// How moves are found, counted and drawn, and whether random games run in lanes, with the reasons.
std::string plan_text(const model::Game& game, const Execution& execution);

// The CPU whose code runs on any machine of this one's family.
std::string portable_cpu();

// "LLVM 19.1.7" and the features of this CPU that generated code uses.
std::string version();

}  // namespace gamec::backend
