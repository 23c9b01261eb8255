// A game's decorations, as SVG.
#pragma once

#include "draw/svg_cells.h"

namespace gamec::draw {

// In CSS. `usual` is for a figure that names no colour.
std::string_view colour_of(const abi::Description& description, const abi::Figure& figure,
                           std::string_view usual);

// A dot, ring, cross, star or mark that fits within a circle. Nothing for any other form.
std::string sign(const abi::Figure& figure, Point centre, double radius, std::string_view colour);

// The board's lines are drawn between these two.
void add_washes(const Scene& scene, Picture& picture);
void add_strokes(const Scene& scene, Picture& picture);

}  // namespace gamec::draw
