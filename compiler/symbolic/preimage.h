// Answers a question about one cell for all cells at once, by running its paths backwards from their goal.
// Where that cannot be exact, it bounds what the cell can do to the rest of the position.
#pragma once

#include <map>
#include <optional>

#include "ir/graph.h"
#include "symbolic/bounding.h"
#include "symbolic/slices.h"

namespace gamec::symbolic {

class Preimage {
 public:
  Preimage(ir::Graph& graph, ir::Value candidates);
  Preimage(const Preimage&) = delete;
  Preimage& operator=(const Preimage&) = delete;
  ~Preimage() = default;

  // The cell that is asked about.
  [[nodiscard]] ir::Value member() const { return member_; }

  // The candidates for which a flag is sure to hold, and those for which it may. Without `estimate`, any
  // part that cannot be answered exactly counts as unknown.
  Bounds of(ir::Value flag, bool estimate);

  // Some cells, of which the candidates are just those for which a flag holds; or null.
  ir::Value exactly(ir::Value flag);

  // Why a flag has no exact answer, in a rule author's terms; empty if it has one.
  std::string_view obstacle(ir::Value flag);

  // The union of a set over all candidates, or null if that needs a loop.
  ir::Value united(ir::Value set) { return united(set, candidates_); }

  // The same for the total of a number.
  ir::Value summed(ir::Value number) { return slices_.summed(number, candidates_); }

  // For each distance, the cells of a set that lie that far from their candidate. Nothing if the set is not
  // made of steps from the member, or has more distances than `most`.
  using Displaced = std::map<int, ir::Value>;
  std::optional<Displaced> displaced(ir::Value set, std::size_t most);

  // The sets that tell candidates apart in the choices within `value`.
  ir::Values guards(ir::Value value);

  [[nodiscard]] bool varies(ir::Value value) const { return value->depends_on(scope_); }

 private:
  Bounds holding(ir::Value flag);
  Bounds meeting(ir::Value set, Bounds goal);
  Bounds meeting_anew(ir::Value set, Bounds goal);
  Bounds bounded(ir::Value set, Bounds goal);
  Bounds choosing(Bounds condition, Bounds a, Bounds b);
  Bounds everywhere_if(Bounds flag);
  ir::Value as_one_step(ir::Value set);
  Bounds remaining(ir::Value set, Bounds goal);
  ir::Value united(ir::Value set, ir::Value among);
  std::optional<Displaced> displaced_anew(ir::Value set, std::size_t most);

  ir::Graph& graph_;
  ir::Value candidates_;
  int scope_;
  ir::Value member_;
  Bounding range_;
  Slices slices_;
  bool estimate_ = false;
  std::map<std::pair<ir::Value, bool>, Bounds> holding_;
  std::map<std::tuple<ir::Value, ir::Value, ir::Value, bool>, Bounds> meeting_;
  std::map<ir::Value, int> goals_;  // how many a set has met
  std::map<std::pair<ir::Value, ir::Value>, ir::Value> united_;
  std::map<ir::Value, std::optional<Displaced>> displaced_;
};

}  // namespace gamec::symbolic
