// A position as a stack of boards of numbers, for programs that learn.
#pragma once

#include <cstdint>
#include <functional>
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
  // Writes rows * columns numbers, from the bottom row up. Places that are not cells are left alone.
  std::function<void(const Sight&, float*)> fill;
};

// The description must outlive them.
std::vector<Plane> planes_of(const abi::Description& description, bool moves_in_parts);

std::size_t plane_size(const abi::Description& description);

}  // namespace gamec::api
