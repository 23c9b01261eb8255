// A position as a stack of boards of numbers, for programs that learn.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "abi/description.h"
#include "game/state.h"

namespace gamec::api {

// What one viewer has before them.
struct Sight {
  const game::State& state;
  int viewer;                             // a player, or negative for the referee
  std::span<const std::uint32_t> chosen;  // the cells of a move that is being made in parts
};

struct Plane {
  std::string name;
  std::int64_t minimum = 0;
  std::int64_t maximum = 1;
};

// Each plane is rows * columns numbers, from the bottom row up. The description must outlive them.
class Planes {
 public:
  Planes(const abi::Description& description, bool moves_in_parts);

  [[nodiscard]] const std::vector<Plane>& all() const { return all_; }
  [[nodiscard]] std::size_t numbers() const { return all_.size() * board_.size(); }

  void write(const Sight& sight, float* out) const;
  // The same where `out` holds an earlier sight, of which a move changes little.
  void update(const Sight& before, const Sight& sight, float* out) const;
  // Starts to fetch the planes that most moves rewrite whole, so that the wait overlaps the move.
  void prefetch(const float* out) const;

 private:
  // The sorts of plane. Each starts so many numbers into the stack.

  // 1 at the cells that are in both sets.
  struct Marks {
    std::size_t start;
    int first;
    int second;
  };
  // The same at every cell: a word of the state, or else the viewer.
  struct Level {
    std::size_t start;
    int word;
    std::optional<std::int64_t> wanted;  // then it shows only whether the value is this

    [[nodiscard]] std::int64_t in(const Sight& sight) const;
  };
  // Made from a slot's value at each cell.
  struct Relief {
    std::size_t start;
    const abi::Slot* slot;
    int copy;
    std::function<std::int64_t(std::int64_t)> shown;
  };

  std::size_t add(std::string name, std::int64_t minimum = 0, std::int64_t maximum = 1);
  void add_pieces();
  void add_slot(const abi::Slot& slot, int copy);
  void add_value(Plane plane, const abi::Slot& slot, int copy, std::optional<std::int64_t> wanted);

  template <typename Value>
  void set_cells(float* plane, int word, std::uint64_t bits, const Value& value) const;
  void fill(float* plane, std::int64_t value) const;
  void redraw(const Relief& relief, const game::State& state, int word, std::uint64_t bits, float* out) const;
  void mark_chosen(std::span<const std::uint32_t> chosen, float value, float* out) const;

  const abi::Description& description_;
  std::vector<float> board_;           // 1 at each cell
  std::vector<std::uint64_t> cells_;   // as a set
  std::vector<std::uint32_t> places_;  // in a plane, for each bit
  std::vector<Plane> all_;
  std::vector<Marks> marks_;
  std::vector<Level> levels_;
  std::vector<Relief> reliefs_;
  std::size_t viewers_start_ = 0;  // the planes of the turn follow them
  std::optional<std::size_t> board_start_;
  std::optional<std::size_t> chosen_start_;
};

}  // namespace gamec::api
