// A plan says how the ways of running a block are found, and why. They stay sets for as long as possible:
// each family that comes out is a fixed beginning and a set for the last cell, and no move is in two
// families.
#pragma once

#include <optional>

#include "symbolic/phase.h"

namespace gamec::plan {

using symbolic::Decision;
using symbolic::Text;
using symbolic::Value;
using symbolic::Values;

struct Family {
  Value possible = nullptr;  // its members; a family that ends with no choice of a cell has one token member
  Value certain = nullptr;   // those known to be legal
  bool is_decided = false;   // no other member is legal, though `possible` may be cheaper to work out
  bool in_loop = false;

  Text text;                        // without the member
  Value member_at = nullptr;        // where the member goes in the text, or -1
  std::optional<int> displacement;  // if set, the cell before the member lies this far before it
  Value outline = nullptr;          // if set, the member is the first cell of a shape

  Value member = nullptr;  // the parameter that stands for it below, if any
  Value ok = nullptr;
  Value yielded = nullptr;
  Value weight = nullptr;  // of each member

  [[nodiscard]] bool is_doubtful() const { return possible != certain; }
  [[nodiscard]] Text text_with(symbolic::Context& context, Value cell) const;
};

// Only holds together the steps that one decision made.
struct Group {};
struct Guard {
  Value condition = nullptr;
};
// The body is about the first cell of `rest`, which is a parameter of the scope.
struct EachCell {
  int scope = 0;
  Value cells = nullptr;
  Value rest = nullptr;
};
// `index` is the parameter `counter`, with its range known.
struct EachIndex {
  int scope = 0;
  Value first = nullptr;
  Value last = nullptr;
  Value counter = nullptr;
  Value index = nullptr;
};
// The body is a function, which Deeper calls again.
struct DepthFirst {
  int scope = 0;
  Values parameters;
  Values arguments;
};
struct Deeper {
  int scope = 0;
  Values arguments;
};

struct Step;
using Plan = std::vector<Step>;

struct Step {
  using Form = std::variant<Family, Group, Guard, EachCell, EachIndex, DepthFirst, Deeper>;
  Form form;
  std::optional<Decision> decision;
  Plan body;
};

void for_each_step(const Plan& plan, const std::function<void(const Step&)>& visit);

// Adds the decisions that fell back on something, or made a loop.
void add_slow_steps(const Plan& plan, std::vector<Decision>& decisions);

// How a random move is drawn from a plan.
struct Sampling {
  bool from_sets = false;   // some families are counted, and one member is picked by its number
  bool from_loops = false;  // loops keep one of the families that pass by
  bool retries = false;     // the move may prove illegal, and then another is drawn
  bool strikes = false;     // such a move can be one of the sets, and is then struck out of it
};
Sampling sampling_of(const Plan& plan);

}  // namespace gamec::plan
