// Finds the ways of running a block. They stay sets for as long as possible: each family that comes out is
// a fixed beginning and a set for the last cell, and no move is in two families.
#pragma once

#include <optional>

#include "lower/rules.h"

namespace gamec::lower {

struct Family {
  Value possible = nullptr;  // its members; a family that ends with no choice of a cell has one token member
  Value certain = nullptr;   // those known to be legal
  bool is_decided = false;   // no other member is legal, though `possible` may be cheaper to work out
  bool in_loop = false;

  Text text;                        // without the member
  Value member_at = nullptr;        // where the member goes in the text, or -1
  std::optional<int> displacement;  // if set, the cell before the member lies this far before it

  Value member = nullptr;  // the parameter that stands for it below, if any
  Value ok = nullptr;
  Value yielded = nullptr;

  [[nodiscard]] bool is_doubtful() const { return possible != certain; }
  [[nodiscard]] Text text_with(ir::Graph& graph, Value cell) const;
};

// Takes the families in turn. Whatever it adds up must be in `totals`, which the search carries round its
// loops.
class Sink {
 public:
  Sink() = default;
  Sink(const Sink&) = delete;
  Sink& operator=(const Sink&) = delete;
  virtual ~Sink() = default;

  virtual void take(const Family& family) = 0;
  virtual Value wants_more() { return nullptr; }

  Values totals;
  bool wants_least_code = false;
  bool wants_estimates = false;  // it is worth some work to make more members certain
};

// Further conditions on a whole text.
using TextTest = std::function<Value(const Text&)>;

void search(Rules& rules, const model::Block& block, const Run& start, const Course& course,
            const TextTest& test, Sink& sink);

// `possible` and `collect`.
Value look_ahead(Rules& rules, const model::Term& term, const Moment& moment, const Locals& locals);

}  // namespace gamec::lower
