// Runs statements whose choices are already made.
#pragma once

#include "symbolic/trace.h"

namespace gamec::symbolic {

using Statements = std::span<const model::Statement>;

// A flag that decides whether a move is legal, or what it does.
struct Condition {
  const model::Statement* statement = nullptr;
  Value flag = nullptr;
};

// The `require`s that a plan has seen to in another way.
using Cleared = std::set<const model::Statement*>;

// What is known of a script's cells.
enum class Trust : std::uint8_t {
  none,
  loose,  // they are on offer, unless a filter leaves them out
  whole
};

// Whether a plan may offer more than this, and leave it to a replay to find out.
bool may_hold_filter(const model::Term& offered);

// How a block is being run.
struct Frame {
  const Position* before = nullptr;
  const Environment* outer = nullptr;
  const Text* script = nullptr;  // the answers to its choices
  Trust trust = Trust::whole;
  Value skipped = nullptr;                       // how many cells were chosen before the script's first
  std::vector<Condition>* conditions = nullptr;  // if set, gets those of each `require`
  const Cleared* cleared = nullptr;

  [[nodiscard]] Environment environment(const Trace& trace) const { return {&trace.position, before, outer}; }
};

void replay(Context& context, Statements statements, Trace& trace, const Frame& frame);

inline Value both_yields(ir::Graph& graph, Value a, Value b) {
  return a->type == Type::integer ? graph.arithmetic(Op::greatest, a, b) : graph.unite(a, b);
}

Value shape_at(Context& context, const model::FromShapes& choice, Value index);

}  // namespace gamec::symbolic
