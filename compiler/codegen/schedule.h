// Decides when each node is worked out. A node waits until something is sure to need it, so the costly side
// of a choice runs only if it is chosen; what does not change in a loop is worked out before it.
#pragma once

#include <span>
#include <vector>

#include "codegen/placement.h"

namespace gamec::codegen {

class Schedule {
 public:
  static constexpr int any_cost = 1 << 24;  // a budget that only loops and effects exceed

  Schedule(const ir::Graph& graph, const ir::Values& roots);

  [[nodiscard]] bool is_done(ir::Value node) const;
  void mark_done(ir::Value node);

  // What is done between these is forgotten at the end of the stretch of code that holds it.
  [[nodiscard]] std::size_t open() const { return done_order_.size(); }
  void close(std::size_t mark);

  // The nodes still to be done that these are sure to need, operands first.
  ir::Values pending(std::span<const ir::Value> roots);

  // The work of a region in turns. Every second turn is one node that the region takes over from its sides.
  std::vector<ir::Values> in_order(std::span<const ir::Value> roots, Region region);

  // Whether it can be worked out now, needed or not.
  bool is_harmless(ir::Value root);

  // What both sides of a choice are sure to need.
  ir::Values shared(std::span<const ir::Value> one, std::span<const ir::Value> other);

  // A costly node that one side is sure to need, and that the other needs whichever way its own choices go.
  // A running total is such a node; left to the sides, a chain of them would grow exponentially.
  // `shared` does not look this far: it takes a search for each node, and cheap nodes would only be spilled.
  ir::Value shared_within_choices(std::span<const ir::Value> one, std::span<const ir::Value> other);

  // Whether all that these could need takes at most so many instructions, and has no effect.
  bool is_cheap(std::span<const ir::Value> roots, int budget);

  // Whether the sides of choices have been given so many copies of their nodes that no more should be made.
  [[nodiscard]] bool is_running_away() const;

  // What to work out before a loop.
  ir::Values invariants(ir::Value loop);

  // The nodes already done that these use.
  ir::Values inputs(std::span<const ir::Value> roots);

  // A step that only this node uses and cuts down, so that the step can do without its own masks.
  [[nodiscard]] ir::Value absorbed_step(ir::Value node) const;

 private:
  void use(ir::Value node);
  template <typename Visit>
  void walk(std::span<const ir::Value> roots, Visit visit);
  [[nodiscard]] ir::Values needs(ir::Value node) const;
  bool always_needs(std::span<const ir::Value> roots, ir::Value wanted);

  ir::Values ranked_;
  std::map<Region, ir::Values> hoisted_;
  std::vector<int> uses_;
  std::vector<bool> done_;
  std::vector<int> done_order_;
  int times_done_ = 0;
  std::vector<int> ranks_;
  int last_rank_ = 0;
  std::vector<int> visits_;
  std::vector<bool> answers_;  // of always_needs, for the nodes of this visit
  int visit_ = 0;
};

}  // namespace gamec::codegen
