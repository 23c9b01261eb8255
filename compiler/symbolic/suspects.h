// Finds the cells that a move must touch to change a condition, by walking its paths back from their goal:
// the pieces that may be pinned, and the cells on which a check could be stopped.
#pragma once

#include <optional>

#include "symbolic/preimage.h"

namespace gamec::symbolic {

// A cell that the move chooses: a parameter, and a set in which it lies.
struct Touch {
  ir::Value cell = nullptr;
  ir::Value within = nullptr;
};

// If `given` holds, and no touch is among its cells, the flag has the value that was asked about.
struct Suspects {
  ir::Value given = nullptr;
  ir::Values cells;  // for each touch
};

// Rules that ask about the same unknown cells come to the same flags, which are then traced only once.
class Suspicions {
 public:
  explicit Suspicions(ir::Graph& graph) : graph_(graph) {}

  Preimage& unknown_cell(ir::Value within, bool is_last) {
    return cells_.try_emplace({within, is_last}, graph_, within).first->second;
  }

  // Nothing unless the flag is made of steps and rays, and a move matters to it only by where they pass.
  const std::optional<Suspects>& of(const std::vector<Touch>& touches, ir::Value flag, bool value);

 private:
  ir::Graph& graph_;
  std::map<std::pair<ir::Value, bool>, Preimage> cells_;
  std::map<std::tuple<ir::Value, bool, ir::Value, ir::Value>, std::optional<Suspects>> known_;
};

}  // namespace gamec::symbolic
