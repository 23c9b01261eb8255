// How each player's pieces look.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "abi/description.h"
#include "game/state.h"

namespace gamec::draw {

struct Colour {
  std::string_view names;  // players with one of these names get this colour
  int terminal;            // of the 256
  std::string_view css;
  bool is_light;
};

// One of abi::colour_names.
Colour named_colour(std::string_view name);

// One for each player and one for neutral pieces, all different.
std::vector<Colour> owner_colours(const abi::Description& description);

// What is written on a piece whose colour already tells its owner. Empty for a plain stone.
std::string face_of(const abi::Description& description, game::Occupant piece);

// True for a face such as ♜, which is a figure by itself and needs no disc.
bool is_figure(std::string_view face);

// A symbol for each owner and each kind, all different, for where there is no colour.
std::vector<std::vector<std::string>> plain_symbols(const abi::Description& description,
                                                    bool (*may_use)(std::string_view glyph));

}  // namespace gamec::draw
