#include "draw/markup.h"

#include <fmt/format.h>

#include <algorithm>

#include "game/text.h"

namespace gamec::draw {
namespace {

// Adding zero turns -0 into 0.
double to_a_tenth(double value) { return (std::round(value * 10) / 10) + 0.0; }

}  // namespace

void Extent::include(Point point, double margin) {
  least = {std::min(least.x, std::floor(point.x - margin)), std::min(least.y, std::floor(point.y - margin))};
  most = {std::max(most.x, std::ceil(point.x + margin)), std::max(most.y, std::ceil(point.y + margin))};
}

std::string escaped(std::string_view text) {
  const std::string safe = game::printable(text);
  std::string result;
  for (std::string_view rest = safe; !rest.empty();) {
    const char32_t character = game::take_character(rest);
    if (std::u32string_view(U"<>&\"'").find(character) != std::u32string_view::npos) {
      result += fmt::format("&#{};", static_cast<int>(character));
    } else {
      // XML has no U+FFFE or U+FFFF.
      game::append_character(result, (character | 1) == 0xffff ? game::bad_character : character);
    }
  }
  return result;
}

std::string spoken(std::string name) {
  std::ranges::replace(name, '_', ' ');
  return name;
}

double text_width(std::string_view text) {
  constexpr char32_t first_symbol = 0x2190;
  double width = 0;
  while (!text.empty()) width += game::take_character(text) < first_symbol ? 0.6 : 1;
  return width;
}

std::string svg_text(Point point) {
  return fmt::format("{:g} {:g}", to_a_tenth(point.x), to_a_tenth(point.y));
}

std::string fill(std::string_view colour) { return fmt::format(R"( fill="{}")", colour); }

std::string stroke(std::string_view colour, double width) {
  return fmt::format(R"( stroke="{}" stroke-width="{:g}" stroke-linejoin="round")", colour,
                     to_a_tenth(width));
}

std::string pen(std::string_view colour, double width) {
  return fill("none") + stroke(colour, width) + R"( stroke-linecap="round")";
}

std::string circle(Point centre, double radius, std::string_view attributes) {
  return fmt::format(R"(<circle cx="{:g}" cy="{:g}" r="{:g}"{}/>)", to_a_tenth(centre.x),
                     to_a_tenth(centre.y), to_a_tenth(radius), attributes);
}

std::string rectangle(Point centre, Point size, double rounding, std::string_view attributes) {
  const Point corner = centre - (size * 0.5);
  return fmt::format(R"(<rect x="{:g}" y="{:g}" width="{:g}" height="{:g}" rx="{:g}"{}/>)",
                     to_a_tenth(corner.x), to_a_tenth(corner.y), to_a_tenth(size.x), to_a_tenth(size.y),
                     rounding, attributes);
}

std::string path(std::string_view data, std::string_view attributes) {
  return data.empty() ? "" : fmt::format(R"(<path d="{}"{}/>)", data, attributes);
}

std::string through(const std::vector<Point>& points) {
  std::string data;
  for (const Point point : points) data += (data.empty() ? "M" : "L") + svg_text(point);
  return data;
}

// The baseline is placed by hand, since not every viewer can centre text upright.
std::string writing(Point centre, std::string_view text, double size, std::string_view attributes) {
  if (text.empty()) return {};
  return fmt::format(R"(<text x="{:g}" y="{:g}" font-size="{:g}"{}>{}</text>)", to_a_tenth(centre.x),
                     to_a_tenth(centre.y + (0.36 * size)), to_a_tenth(size), attributes, escaped(text));
}

std::string moved(Point by, std::string_view body, double scale) {
  return fmt::format(R"svg(<g transform="translate({}){}">{}</g>)svg", svg_text(by),
                     scale == 1 ? "" : fmt::format("scale({:g})", scale), body);
}

std::string document(const Picture& picture) {
  const Point size = picture.extent.size();
  return fmt::format(
      R"(<svg xmlns="http://www.w3.org/2000/svg" viewBox="{} {}" width="{:g}" height="{:g}"{}>)"
      "\n{}</svg>\n",
      svg_text(picture.extent.least), svg_text(size), size.x, size.y, svg_signature, picture.body);
}

}  // namespace gamec::draw
