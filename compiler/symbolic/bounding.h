// What a set or flag is at least and at most, while some parameters are unknown.
#pragma once

#include <map>

#include "ir/graph.h"

namespace gamec::symbolic {

struct Bounds {
  ir::Value low = nullptr;
  ir::Value high = nullptr;

  [[nodiscard]] bool is_exact() const { return low == high; }
  [[nodiscard]] Bounds flipped() const { return {high, low}; }
};

// For an operation that keeps order in both its operands.
template <typename Change>
Bounds each(Bounds a, Bounds b, Change change) {
  const ir::Value low = change(a.low, b.low);
  return {low, a.is_exact() && b.is_exact() ? low : change(a.high, b.high)};
}

class Bounding {
 public:
  // Each of these parameters lies between no cell and a set. Others of their scopes may be anything.
  Bounding(ir::Graph& graph, const std::vector<std::pair<ir::Value, ir::Value>>& unknowns);

  [[nodiscard]] bool varies(ir::Value value) const {
    return std::ranges::any_of(scopes_, [&](int scope) { return value->depends_on(scope); });
  }
  Bounds operator()(ir::Value value);

 private:
  Bounds anew(ir::Value value);

  ir::Graph& graph_;
  std::vector<int> scopes_;
  std::map<ir::Value, Bounds> known_;
};

}  // namespace gamec::symbolic
