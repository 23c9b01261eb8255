// Runs the set IR without compiling it. It knows none of the operations that only a pass makes.
#pragma once

#include <memory>

#include "ir/graph.h"

namespace gamec::ir {

// A node is worked out when it is first needed. One evaluator serves one thread.
class Evaluator {
 public:
  // The inputs stand for whatever `run` is given, and what they are made of is not looked at.
  Evaluator(const Graph& graph, const Values& inputs, const Values& outputs);
  Evaluator(const Evaluator&) = delete;
  Evaluator& operator=(const Evaluator&) = delete;
  ~Evaluator();

  // Takes the words of each input in turn, and gives those of the last output: one, or a set's. It throws
  // TooLarge once it has made more passes of loops than `patience`, in all its runs together.
  std::span<const std::uint64_t> run(std::span<const std::uint64_t> words);

  std::int64_t patience = std::numeric_limits<std::int64_t>::max();

 private:
  class Machine;
  std::unique_ptr<Machine> machine_;
};

std::int64_t evaluate(const Graph& graph, const Entry& entry, std::span<const std::uint64_t> arguments);

}  // namespace gamec::ir
