// The elements that pictures are written in.
#pragma once

#include <cmath>
#include <limits>
#include <string>
#include <string_view>
#include <vector>

namespace gamec::draw {

struct Point {
  double x = 0;
  double y = 0;

  Point operator+(Point other) const { return {x + other.x, y + other.y}; }
  Point operator-(Point other) const { return {x - other.x, y - other.y}; }
  Point operator*(double factor) const { return {x * factor, y * factor}; }
  [[nodiscard]] double length() const { return std::hypot(x, y); }
  [[nodiscard]] Point unit() const { return length() < 1e-9 ? *this : *this * (1 / length()); }
};

// The part of the plane that has been drawn on.
struct Extent {
  Point least{std::numeric_limits<double>::max(), std::numeric_limits<double>::max()};
  Point most{std::numeric_limits<double>::lowest(), std::numeric_limits<double>::lowest()};

  // Its sides stay at whole numbers.
  void include(Point point, double margin);
  [[nodiscard]] Point size() const { return most - least; }
};

struct Picture {
  std::string body;
  Extent extent;
};

inline constexpr std::string_view board_ink = "#4a3418";
inline constexpr std::string_view piece_ink = "#1d1d1f";

// Text that stays text in SVG or HTML, in content and in attributes alike.
std::string escaped(std::string_view text);

// A name of the rules, as a person would write it.
std::string spoken(std::string name);

// In ems, and generously, since the font is the reader's.
double text_width(std::string_view text);

// "x y", rounded to a tenth.
std::string svg_text(Point point);

std::string fill(std::string_view colour);
std::string stroke(std::string_view colour, double width);
std::string pen(std::string_view colour, double width);  // a stroke with round ends, and no fill

std::string circle(Point centre, double radius, std::string_view attributes);
std::string rectangle(Point centre, Point size, double rounding, std::string_view attributes);
std::string path(std::string_view data, std::string_view attributes);
std::string through(const std::vector<Point>& points);  // the data of a path
std::string writing(Point centre, std::string_view text, double size, std::string_view attributes);
std::string moved(Point by, std::string_view body, double scale = 1);

// Every document starts with "<svg ", and its first tag ends so.
inline constexpr std::string_view svg_signature =
    R"( font-family="sans-serif" text-anchor="middle" role="img")";

// It may also stand inside HTML: it has no styles, ids or scripts.
std::string document(const Picture& picture);

}  // namespace gamec::draw
