// The meaning of statements, written as plainly as possible: by trying every choice.
#pragma once

#include <optional>

#include "interpret/evaluator.h"

namespace gamec::interpret {

struct Text {
  std::uint32_t label = 0;
  std::vector<int> cells;
  auto operator<=>(const Text&) const = default;
};

// An effect, with the position that it was made in.
struct Step {
  const model::Statement* statement = nullptr;
  Position before;
};

// One way of running a block, so far.
struct Run {
  Position position;
  Text text;
  CellSet yielded;
  std::int64_t greatest_yielded = std::numeric_limits<std::int64_t>::min();
  int next_stage = abi::absent;
  int next_turn = abi::absent;
  int fault = abi::absent;
  bool concealed = false;
  std::int64_t weight = 1;
  std::vector<Step> steps;  // only for an observer that keeps them
};

// Where a run that follows a given text came to a stop.
struct Refusal {
  const model::Statement* statement = nullptr;  // null if the text and the move end at different places
  std::size_t cells_taken = 0;
  bool fits_text = false;  // all of the text was taken, and a requirement failed
  int statements_run = 0;
  CellSet cells;                     // those on offer at a choice, or those that break a requirement
  Range numbers;                     // those on offer at a choice
  std::vector<std::uint64_t> state;  // with the effects made so far
  const model::Case* arm = nullptr;  // the one of the statement's cases that applied
};

// The most that the interpreter recurses between two looks at its stack, for an expression nested to the
// limit.
inline constexpr std::size_t stack_for_a_step = std::size_t{4} << 20;

// Calls `finish` for each way of running a block to its end. False as soon as that returns false.
using Finish = std::function<bool(Run&)>;
bool for_each_run(Evaluator& terms, const model::Block& block, const Position& start, const Finish& finish,
                  const Environment* outer = nullptr);

bool is_possible(Evaluator& terms, const model::Block& block, const Position& start,
                 const Environment* outer = nullptr);

// The one run that has this text, or else why there is none.
std::optional<Run> follow(Evaluator terms, const model::Block& block, const Position& start, const Text& text,
                          Refusal* refusal = nullptr);

}  // namespace gamec::interpret
