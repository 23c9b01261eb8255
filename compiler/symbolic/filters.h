// The sets that `every … where` has to find cell by cell. Most questions about one need not try every cell.
#pragma once

#include <map>

#include "ir/graph.h"

namespace gamec::symbolic {

// Adds up a set, a flag or a number over the cells that a parameter runs through, until `is_enough`.
ir::Value over_members(ir::Graph& graph, ir::Value member, ir::Value members, ir::Value each,
                       const std::function<ir::Value(ir::Value total)>& is_enough = {},
                       ir::Op of_numbers = ir::Op::add);

class Filters {
 public:
  explicit Filters(ir::Graph& graph) : graph_(graph) {}

  // The candidates for which a flag on the parameter `member` holds.
  ir::Value make(ir::Value candidates, ir::Value member, ir::Value flag);

  bool is_within(ir::Value set);      // some filter is a part of it
  ir::Value loosened(ir::Value set);  // all that it could hold, without trying any cell
  ir::Value any(ir::Value set);
  ir::Value holds(ir::Value set, ir::Value cell);

  // The same as a number as far as a comparison with `enough` can tell.
  ir::Value capped(ir::Value number, ir::Value enough);

 private:
  struct Filter {
    ir::Value candidates = nullptr;
    ir::Value member = nullptr;
    ir::Value flag = nullptr;
  };

  ir::Graph& graph_;
  std::map<ir::Value, Filter> filters_;
  std::map<ir::Value, bool> within_;
};

}  // namespace gamec::symbolic
