// A straight leg from one cell sees only its own line. What a move has done to that cell, or along the other
// lines from it, is of no concern to the leg.
#pragma once

#include <map>
#include <optional>

#include "ir/graph.h"

namespace gamec::symbolic {

class SightLine {
 public:
  SightLine(ir::Graph& graph, ir::Value cell, int relation)
      : graph_(graph), cell_(cell), relation_(relation) {}

  // A set that is the same along the line, without the parts that lie elsewhere.
  ir::Value seen(ir::Value set);

 private:
  std::optional<int> line_of(ir::Value set);  // the relation of a ray from the cell that holds the set
  bool never_meets(int other);

  ir::Graph& graph_;
  ir::Value cell_;
  int relation_;
  std::map<ir::Value, ir::Value> seen_;
  std::map<ir::Value, std::optional<int>> lines_;
  std::map<int, bool> apart_;
};

}  // namespace gamec::symbolic
