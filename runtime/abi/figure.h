// What a game's decorations add to its pictures. No rule can read them.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "abi/schema.h"

namespace gamec::abi {

inline constexpr auto colour_names = std::to_array<std::string_view>(
    {"black", "white", "red", "blue", "green", "yellow", "purple", "orange", "grey", "brown"});

struct Figure {
  // clang-format off
  enum class Form : std::uint8_t {
    shade, chequer, outline, rim, pit, corners, label,
    dot, ring, cross, star, mark,
    tile, wedge,
    line, bar, arrow, arc
  };
  // clang-format on

  Form form = Form::dot;
  bool is_removed = false;  // it takes away what would be drawn there unasked
  std::string colour;       // one of colour_names, or "#rrggbb"; empty for the usual one
  int owner = absent;       // the player whose colour it has
  std::string text;

  // It is on one of these.
  std::vector<int> bits;  // in order; an arc has its two ends and then its centre
  int kind = absent;      // every piece of this kind
  int slot = absent;      // whichever cells this state holds
  int copy = 0;           // of the slot

  auto operator<=>(const Figure&) const = default;
};

}  // namespace gamec::abi
