#include "search/lattice.h"

#include <algorithm>
#include <limits>
#include <numeric>

namespace gamec::search {

Lattice::Lattice(const abi::Board& board)
    : steps_{{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, 1}, {-1, -1}},
      wrapped_(board.wrapped),
      is_triangular_(board.look == abi::Look::triangles || board.look == abi::Look::hexagons) {
  if (!is_triangular_) steps_.insert(steps_.end(), {{-1, 1}, {1, -1}});
  for (const abi::Cell& cell : board.cells) {
    cells_.push_back(cell.bit);
    places_.resize(std::max<std::size_t>(places_.size(), cell.bit + 1));
    places_[cell.bit] = {cell.column, cell.row};
    size_ = {std::max(size_.column, cell.column + 1), std::max(size_.row, cell.row + 1)};
  }
  bits_.assign(size_.column * size_.row, off_board);
  for (const abi::Cell& cell : board.cells) bits_[(cell.row * size_.column) + cell.column] = cell.bit;
}

int Lattice::bit_at(Offset place) const {
  const bool is_inside =
      place.column >= 0 && place.column < size_.column && place.row >= 0 && place.row < size_.row;
  return is_inside ? bits_[(place.row * size_.column) + place.column] : off_board;
}

int Lattice::beside(int bit, Offset step) const {
  const Offset place{places_[bit].column + step.column, places_[bit].row + step.row};
  const auto wrap = [](int value, int size) { return ((value % size) + size) % size; };
  return bit_at(wrapped_ ? Offset{wrap(place.column, size_.column), wrap(place.row, size_.row)} : place);
}

// Slides the turned board until its least column and row are the board's own.
bool Lattice::fit(Isometry& isometry) const {
  constexpr int far = std::numeric_limits<int>::max();
  const auto least = [](Offset one, Offset other) {
    return Offset{std::min(one.column, other.column), std::min(one.row, other.row)};
  };
  Offset corner{far, far};
  Offset turned_corner = corner;
  for (const int bit : cells_) {
    corner = least(corner, places_[bit]);
    turned_corner = least(turned_corner, isometry.turned(places_[bit]));
  }
  isometry.cells.resize(places_.size());
  std::iota(isometry.cells.begin(), isometry.cells.end(), 0);
  return std::ranges::all_of(cells_, [&](int bit) {
    const Offset place = isometry.turned(places_[bit]);
    isometry.cells[bit] = bit_at(
        {place.column - turned_corner.column + corner.column, place.row - turned_corner.row + corner.row});
    return isometry.cells[bit] != off_board;
  });
}

std::vector<Isometry> Lattice::isometries() const {
  const Isometry turn{{Offset{is_triangular_ ? 1 : 0, 1}, Offset{-1, 0}}};
  std::vector<Isometry> found;
  for (std::array axes : {std::array{Offset{1, 0}, Offset{0, 1}}, std::array{Offset{0, 1}, Offset{1, 0}}}) {
    for (int turns = 0; turns < (is_triangular_ ? 6 : 4); ++turns) {
      if (Isometry next{axes}; fit(next) && std::ranges::count(found, next.cells, &Isometry::cells) == 0)
        found.push_back(std::move(next));
      axes = {turn.turned(axes[0]), turn.turned(axes[1])};
    }
  }
  return found;
}

game::State image_of(const abi::Description& description, const game::State& state, const CellMap& cells,
                     bool swaps_seats) {
  const abi::Schema& schema = description.schema;
  game::State image = state;
  for (const abi::Slot& slot : schema.slots) {
    const abi::Axis seats = slot.has(abi::Axis::owner) ? abi::Axis::owner : abi::Axis::player;
    for (int copy = 0; copy < slot.copies; ++copy) {
      const int seat = swaps_seats && slot.has(seats) ? schema.coordinate(slot, copy, seats) : 2;
      const int to = seat < 2 ? copy + ((1 - (2 * seat)) * schema.stride(slot, seats)) : copy;
      if (!slot.is_sets()) image[slot.offset(to)] = state[slot.offset(copy)];
      for (int plane = 0; plane < slot.planes && slot.is_sets(); ++plane) {
        for (const abi::Cell& cell : description.board.cells) {
          abi::set_bit(image, slot.offset(to, plane), cells[cell.bit],
                       abi::has_bit(state, slot.offset(copy, plane), cell.bit));
        }
      }
    }
  }
  if (swaps_seats) image[schema.turn] ^= 1;
  if (swaps_seats && schema.last_mover != abi::absent && state[schema.last_mover] != 0)
    image[schema.last_mover] ^= 3;
  return image;
}

}  // namespace gamec::search
