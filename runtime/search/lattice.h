// The board as points in rows and columns, and the ways of turning and mirroring it on to itself.
#pragma once

#include <array>
#include <compare>
#include <vector>

#include "game/state.h"

namespace gamec::search {

struct Offset {
  int column = 0;
  int row = 0;

  auto operator<=>(const Offset&) const = default;
};

// Where each cell goes, by bits. A bit that is no cell stays.
using CellMap = std::vector<int>;

struct Isometry {
  std::array<Offset, 2> axes;  // where a step to the right goes, and a step up
  CellMap cells;
  bool swaps_seats = false;  // of two players

  [[nodiscard]] Offset turned(Offset step) const {
    return {(step.column * axes[0].column) + (step.row * axes[1].column),
            (step.column * axes[0].row) + (step.row * axes[1].row)};
  }
};

class Lattice {
 public:
  static constexpr int off_board = -1;

  explicit Lattice(const abi::Board& board);

  [[nodiscard]] Offset place_of(int bit) const { return places_[bit]; }
  [[nodiscard]] int beside(int bit, Offset step) const;

  // To a cell's neighbours: along rows and columns first, and each followed by its reverse.
  [[nodiscard]] const std::vector<Offset>& steps() const { return steps_; }

  // Those that take every cell to a cell, the identity first. The rules need not respect them.
  [[nodiscard]] std::vector<Isometry> isometries() const;

 private:
  [[nodiscard]] int bit_at(Offset place) const;
  [[nodiscard]] bool fit(Isometry& isometry) const;

  std::vector<int> cells_;
  std::vector<Offset> places_;  // by bit
  std::vector<int> bits_;       // row by row
  std::vector<Offset> steps_;
  Offset size_;
  bool wrapped_;
  bool is_triangular_;
};

// Moves every set of a state. A value that names a cell, and is kept for each cell, is not changed.
game::State image_of(const abi::Description& description, const game::State& state, const CellMap& cells,
                     bool swaps_seats = false);

}  // namespace gamec::search
