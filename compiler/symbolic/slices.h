// A number that depends on one cell, worked out for all cells at once: as a set for each of its bits.
#pragma once

#include <map>
#include <optional>

#include "ir/graph.h"

namespace gamec::symbolic {

class Preimage;

// Each function gives null if the number is too large for that, or is not made of sums and choices.
class Slices {
 public:
  Slices(Preimage& preimage, ir::Graph& graph) : preimage_(preimage), graph_(graph) {}

  ir::Value comparing(ir::Value flag);  // the cells for which a `less` or an `equal` holds
  ir::Value summed(ir::Value number, ir::Value cells);

 private:
  struct Sliced {
    std::int64_t offset = 0;
    ir::Values planes;  // from the lowest bit

    [[nodiscard]] std::int64_t most() const { return (std::int64_t{1} << planes.size()) - 1; }
  };
  using Maybe = std::optional<Sliced>;

  Maybe sliced(ir::Value number);
  Maybe sliced_anew(ir::Value number);
  Maybe tabulated(ir::Value number);
  Maybe counted(ir::Value set);
  Maybe spread(ir::Value number);
  Maybe sum(const Maybe& a, const Maybe& b);
  Maybe times(Maybe a, std::int64_t factor);
  Maybe chosen(ir::Value where, const Maybe& a, const Maybe& b);
  Maybe from_offset(const Sliced& a, std::int64_t offset);
  ir::Value compared(ir::Op op, ir::Value a, ir::Value b);
  [[nodiscard]] ir::Value plane(const Sliced& a, std::size_t index) const {
    return index < a.planes.size() ? a.planes[index] : graph_.none();
  }

  Preimage& preimage_;
  ir::Graph& graph_;
  std::map<ir::Value, Maybe> known_;
};

}  // namespace gamec::symbolic
