// The ways of running a game. A native function is compiled when it is first called, on any thread.
#pragma once

#include <map>
#include <memory>

#include "abi/engine.h"
#include "backend/execution.h"
#include "model/game.h"

namespace gamec::backend {

// The game must outlive it.
class Engines {
 public:
  explicit Engines(const model::Game& game);
  Engines(const Engines&) = delete;
  Engines& operator=(const Engines&) = delete;
  ~Engines();

  // Throws std::invalid_argument for a CPU that is unknown or has features that this machine lacks.
  const gamec_engine& engine(const Execution& execution);

  // How many games a native engine has come to play at once.
  [[nodiscard]] int lanes(const Execution& execution) const;

  // Time spent in native compilation so far.
  [[nodiscard]] double compile_milliseconds() const;

  // Each of the compiler's strategies, and whether native code has used it so far.
  [[nodiscard]] std::map<std::string, bool> strategies() const;

 private:
  struct Made;
  const model::Game& game_;
  std::unique_ptr<Made> made_;
};

}  // namespace gamec::backend
