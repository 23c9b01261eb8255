#include "draw/svg_figures.h"

#include <fmt/format.h>

#include <algorithm>
#include <numbers>
#include <set>

#include "draw/symbols.h"

namespace gamec::draw {
namespace {

using Form = abi::Figure::Form;

constexpr std::string_view dark_square = "#c49458";
constexpr std::string_view region_colours[] = {"#3f8f4a", "#c8483c", "#3b76c4", "#8d52b0"};

std::vector<int> cells_under(const Scene& scene, const abi::Figure& figure) {
  if (figure.slot == abi::absent || figure.is_removed) return figure.bits;
  const abi::Slot& slot = scene.description.schema.slots[figure.slot];
  if (is_secret(scene, slot, {figure.copy})) return {};
  return game::bits_of(scene.description, scene.state, slot.offset(figure.copy));
}

std::string wash(const abi::Board& board, const std::vector<int>& bits, std::string_view colour) {
  // The blue of pieces would turn grey on wood.
  if (colour == named_colour("blue").css) colour = "#0a8cff";
  return path(areas_of(board, bits), fill(colour) + R"( opacity=".45")");
}

std::string region_tints(const abi::Board& board) {
  std::set<int> shaded;
  for (const abi::Figure& figure : board.figures) {
    if (figure.form == Form::shade) shaded.insert(figure.bits.begin(), figure.bits.end());
  }
  std::string result;
  for (const abi::Cell& cell : board.cells) {
    const std::optional<int> region = region_at(board, cell.bit);
    if (!region || shaded.contains(cell.bit)) continue;
    const std::string paint = fill(region_colours[*region % std::size(region_colours)]) + R"( opacity=".35")";
    result += has_lines(board) ? circle(centre_of(board, cell.bit), 0.48 * svg_step, paint)
                               : path(areas_of(board, {cell.bit}), paint);
  }
  return result;
}

// Only the angles that open towards the board.
std::string angles_at(const abi::Board& board, int bit) {
  const abi::Cell& cell = *game::find_cell(board, bit);
  std::string data;
  for (const int across : {-1, 1}) {
    if (cell.column + across < 0 || cell.column + across >= std::ssize(board.column_names)) continue;
    for (const int down : {-1, 1}) {
      const Point corner = centre_of(board, bit) + Point{3.5 * across, 3.5 * down};
      data += through({corner + Point{6.0 * across, 0}, corner, corner + Point{0, 6.0 * down}});
    }
  }
  return data;
}

std::string arrow_through(std::vector<Point> points) {
  if (points.size() < 2) return {};
  const Point way = (points.back() - points[points.size() - 2]).unit();
  const Point tip = points.back() = points.back() - (way * 12);
  points.front() = points.front() + ((points[1] - points[0]).unit() * 12);
  const Point aside = Point{-way.y, way.x} * 4;
  return through(points) + through({tip - (way * 6) + aside, tip, tip - (way * 6) - aside});
}

std::string arc_through(const std::vector<Point>& points, Extent& extent) {
  const Point from = points[0] - points[2];
  const Point to = points[1] - points[2];
  const double start = std::atan2(from.y, from.x);
  double sweep = std::atan2(to.y, to.x) - start;
  if (sweep <= 0) sweep += 2 * std::numbers::pi;
  constexpr int parts = 12;
  std::string data = "M" + svg_text(points[0]);
  for (int part = 1; part <= parts; ++part) {
    const double share = static_cast<double>(part) / parts;
    const double radius = from.length() + (share * (to.length() - from.length()));
    const double angle = start + (share * sweep);
    const Point next = points[2] + (Point{std::cos(angle), std::sin(angle)} * radius);
    data += fmt::format("A{} 0 0 1 {}", svg_text({radius, radius}), svg_text(next));
    extent.include(next, 0.3 * svg_step);
  }
  return data;
}

std::string label_amid(const abi::Board& board, const abi::Figure& figure, std::string_view colour) {
  Extent room;
  for (const int bit : figure.bits) room.include(centre_of(board, bit), 0.45 * svg_step);
  const double size = std::min(22.0, room.size().x / std::max(1.0, text_width(figure.text)));
  return writing(middle_of(board, figure.bits), figure.text, size, fill(colour));
}

std::string strokes_of(const Scene& scene, const abi::Figure& figure, Extent& extent) {
  const abi::Board& board = scene.description.board;
  const std::vector<int> bits = cells_under(scene, figure);
  const std::string_view colour = colour_of(scene.description, figure, board_ink);
  std::vector<Point> points;
  for (const int bit : bits) points.push_back(centre_of(board, bit));
  std::string result;
  switch (figure.form) {
    case Form::outline: return path(border_of(board, bits, bits), pen(colour, 3));
    case Form::rim: return path(border_of(board, bits, all_bits(board)), pen(colour, 5));
    case Form::label: return label_amid(board, figure, colour);
    case Form::line: return path(through(points), pen(colour, figure.colour.empty() ? 1.2 : 2.4));
    case Form::bar: return path(through(points), pen(colour, 4.5));
    case Form::arrow: return path(arrow_through(points), pen(colour, 1.6));
    case Form::arc: return path(arc_through(points, extent), pen(colour, figure.colour.empty() ? 1.2 : 2.4));
    case Form::corners:
      for (const int bit : bits) result += angles_at(board, bit);
      return path(result, pen(colour, 1.2));
    case Form::pit:
      for (const Point point : points)
        result += circle(point, 18.5,
                         fill(colour_of(scene.description, figure, dark_square)) + stroke(board_ink, 1.2));
      return result;
    default:
      for (const Point point : points) result += sign(figure, point, 13, colour);
      return result;
  }
}

}  // namespace

std::string_view colour_of(const abi::Description& description, const abi::Figure& figure,
                           std::string_view usual) {
  if (figure.owner != abi::absent) return owner_colours(description)[figure.owner].css;
  if (figure.colour.empty()) return usual;
  return figure.colour.starts_with('#') ? figure.colour : named_colour(figure.colour).css;
}

std::string sign(const abi::Figure& figure, Point centre, double radius, std::string_view colour) {
  std::vector<Point> points;
  switch (figure.form) {
    case Form::dot: return circle(centre, 0.3 * radius, fill(colour));
    case Form::ring: return circle(centre, radius, pen(colour, 1.8));
    case Form::cross:
      return path(through({centre + (Point{-0.7, -0.7} * radius), centre + (Point{0.7, 0.7} * radius)}) +
                      through({centre + (Point{-0.7, 0.7} * radius), centre + (Point{0.7, -0.7} * radius)}),
                  pen(colour, 1.8));
    case Form::star:
      for (int point = 0; point < 10; ++point) {
        const double angle = std::numbers::pi * point / 5;
        points.push_back(centre +
                         (Point{std::sin(angle), -std::cos(angle)} * (radius * (point % 2 == 0 ? 1 : 0.42))));
      }
      return path(through(points) + "Z", fill(colour));
    case Form::mark:
      return writing(centre, figure.text,
                     radius * std::min(1.5, 2.3 / std::max(1.0, text_width(figure.text))), fill(colour));
    default: return {};
  }
}

void add_washes(const Scene& scene, Picture& picture) {
  const abi::Board& board = scene.description.board;
  for (const abi::Figure& figure : board.figures) {
    if (figure.form != Form::chequer) continue;
    std::vector<int> dark = figure.bits;
    std::erase_if(dark, [&](int bit) {
      const abi::Cell& cell = *game::find_cell(board, bit);
      return (cell.column + cell.row) / (board.has_edges ? 2 : 1) % 2 != (board.has_edges ? 1 : 0) ||
             site_of(board, cell) != Site::face;
    });
    picture.body += path(areas_of(board, dark), fill(colour_of(scene.description, figure, dark_square)));
  }
  picture.body += region_tints(board);
  for (const abi::Figure& figure : board.figures) {
    if (figure.form == Form::shade && !figure.is_removed)
      picture.body +=
          wash(board, cells_under(scene, figure), colour_of(scene.description, figure, "#9a6a2f"));
  }
}

void add_strokes(const Scene& scene, Picture& picture) {
  for (const abi::Figure& figure : scene.description.board.figures) {
    if (!figure.is_removed && figure.kind == abi::absent)
      picture.body += strokes_of(scene, figure, picture.extent);
  }
}

}  // namespace gamec::draw
