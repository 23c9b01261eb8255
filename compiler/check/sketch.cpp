#include "check/sketch.h"

#include <map>
#include <numeric>

#include "base/limits.h"
#include "base/range.h"

namespace gamec::check {
namespace {

Point operator+(Point a, Point b) { return {a.row + b.row, a.column + b.column}; }
Point operator-(Point a, Point b) { return {a.row - b.row, a.column - b.column}; }

constexpr std::array<Point, 8> square_strides = {
    {{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}}};
constexpr std::array<Point, 8> triangular_strides = {
    {{}, {1, 1}, {0, 1}, {-1, 0}, {}, {-1, -1}, {0, -1}, {1, 0}}};
constexpr std::array<int, 8> square_bearings = {0, 45, 90, 135, 180, 225, 270, 315};
constexpr std::array<int, 8> triangular_bearings = {0, 30, 90, 150, 180, 210, 270, 330};

std::size_t link_count(const SketchLine& line) { return line.points.size() - (line.ring ? 0 : 1); }
Point link_end(const SketchLine& line, std::size_t link) {
  return line.points[(link + 1) % line.points.size()];
}

Point link_stride(const SketchLine& line, std::size_t link) {
  if (line.stride) return *line.stride;
  const Point step = link_end(line, link) - line.points[link];
  const int divisor = std::gcd(step.row, step.column);
  return {step.row / divisor, step.column / divisor};
}

std::optional<Point> straight_stride(const SketchLine& line) {
  for (std::size_t link = 1; link < link_count(line); ++link) {
    if (link_stride(line, link) != link_stride(line, 0)) return std::nullopt;
  }
  return link_stride(line, 0);
}

// Breaks the lines at every link for which `broken` holds.
template <typename Test>
void break_lines(Sketch& sketch, Test broken) {
  for (const SketchLine& line : std::exchange(sketch.lines, {})) {
    const std::size_t size = line.points.size();
    std::size_t gap = 0;
    while (gap < link_count(line) && !broken(line.points[gap], link_end(line, gap))) ++gap;
    if (gap == link_count(line)) {
      sketch.lines.push_back(line);
      continue;
    }
    SketchLine part{.stride = line.stride};
    for (std::size_t i = 0; i < size; ++i) {
      const std::size_t at = line.ring ? (gap + 1 + i) % size : i;
      part.points.push_back(line.points[at]);
      if (i + 1 == size || broken(line.points[at], link_end(line, at))) {
        if (part.points.size() > 1) sketch.lines.push_back(part);
        part.points.clear();
      }
    }
  }
}

// Where each row starts. A spare column stops a shift from carrying a cell round to the next row, so there is
// one whenever it costs no word.
struct Packing {
  int words = 1;
  int stride = 0;
  int rows_in_word = 0;  // 0 when the rows run on from word to word

  static Packing of(Point extent) {
    for (const int words : {1, 2}) {
      if (((extent.column + 1) * extent.row) - 1 <= 64 * words) return {words, extent.column + 1};
      if (extent.column * extent.row <= 64 * words) return {words, extent.column};
    }
    const auto in_words = [&](int stride) {
      const int rows = std::max(1, 64 / stride);
      return Packing{static_cast<int>(
                         std::bit_ceil(std::max(4U, static_cast<unsigned>((extent.row + rows - 1) / rows)))),
                     stride, rows};
    };
    const Packing guarded = in_words(extent.column + 1);
    return guarded.words == in_words(extent.column).words ? guarded : in_words(extent.column);
  }

  [[nodiscard]] int bit(Point point) const {
    if (rows_in_word == 0) return (point.row * stride) + point.column;
    return (point.row / rows_in_word * 64) + (point.row % rows_in_word * stride) + point.column;
  }
};

void link(model::Geometry& geometry, int direction, int from, int to) {
  model::Direction& forward = geometry.directions[direction];
  model::Direction& backward = geometry.directions[forward.reverse];
  if (forward.next[from] != model::no_cell || backward.next[to] != model::no_cell) return;
  forward.next[from] = to;
  backward.next[to] = from;
}

void add_compass(const Sketch& sketch, const Packing& packing, model::Geometry& geometry) {
  for (int i = 0; i < 8; ++i) {
    geometry.directions.push_back({std::string(model::compass[i]),
                                   std::vector(static_cast<std::size_t>(64 * geometry.words), model::no_cell),
                                   geometry.all, (i + 4) % 8});
  }
  // Where two links leave a cell the same way, the compass follows the shorter.
  const auto& strides = sketch.is_triangular() ? triangular_strides : square_strides;
  std::multimap<int, std::array<int, 3>> links;
  for (const SketchLine& line : sketch.lines) {
    for (std::size_t i = 0; i < link_count(line); ++i) {
      const auto* heading = std::ranges::find(strides, link_stride(line, i));
      if (heading == strides.end()) continue;
      const Point step = link_end(line, i) - line.points[i];
      links.insert({std::abs(step.row) + std::abs(step.column),
                    {static_cast<int>(heading - strides.begin()), packing.bit(line.points[i]),
                     packing.bit(link_end(line, i))}});
    }
  }
  for (const auto& [length, found] : links) link(geometry, found[0], found[1], found[2]);
}

// Lines share a direction if they do not meet and are parallel, or are all bent.
void add_line_classes(const Sketch& sketch, const Packing& packing, model::Geometry& geometry) {
  std::multimap<std::optional<Point>, int> classes;
  for (SketchLine line : sketch.lines) {
    std::optional<Point> stride = straight_stride(line);
    if (stride && *stride < Point{}) {
      std::ranges::reverse(line.points);
      stride = Point{} - *stride;
    }
    CellSet cells;
    for (const Point point : line.points) cells.insert(packing.bit(point));
    auto [found, last] = classes.equal_range(stride);
    while (found != last && !(geometry.directions[found->second].cells & cells).empty()) ++found;
    const int added = static_cast<int>(geometry.directions.size());
    const int index = found == last ? added : found->second;
    if (index == added) {
      classes.emplace(stride, index);
      for (const int reverse : {index + 1, index}) {
        geometry.directions.push_back(
            {"lines",
             std::vector(static_cast<std::size_t>(64 * geometry.words), model::no_cell),
             {},
             reverse});
      }
    }
    geometry.directions[index].cells |= cells;
    geometry.directions[index + 1].cells |= cells;
    for (std::size_t i = 0; i < link_count(line); ++i) {
      link(geometry, index, packing.bit(line.points[i]), packing.bit(link_end(line, i)));
    }
  }
}

}  // namespace

Sketch Sketch::grid(abi::Look look, int columns, int rows) {
  Sketch sketch{.look = look};
  for (int row = 0; row < rows; ++row) {
    for (int column = 0; column < columns; ++column) sketch.points.insert({row, column});
  }
  sketch.add_lines_along({0, 1});
  sketch.add_lines_along({1, 0});
  if (look != abi::Look::points) sketch.add_lines_along({1, 1});
  if (look == abi::Look::squares) sketch.add_lines_along({1, -1});
  return sketch;
}

Point Sketch::extent() const {
  Point result;
  for (const Point point : points) {
    result = {std::max(result.row, point.row + 1), std::max(result.column, point.column + 1)};
  }
  return result;
}

std::string Sketch::column_name(int column) const {
  const int base = static_cast<int>(letters.size());
  const std::string last(1, letters[column % base]);
  return column < base ? last : letters[(column / base) - 1] + last;
}

std::optional<Point> Sketch::point_named(const std::string& name) const {
  const std::size_t digits = name.find_first_of("123456789");
  const int row = std::stoi(name.substr(digits)) - 1;
  const int columns =
      std::min<int>(limits::board_side, static_cast<int>(letters.size() * (letters.size() + 1)));
  for (int column = 0; column < columns && row < limits::board_side; ++column) {
    if (column_name(column) == name.substr(0, digits)) return Point{row, column};
  }
  return std::nullopt;
}

void Sketch::add_line(SketchLine line) {
  points.insert(line.points.begin(), line.points.end());
  SketchLine backwards = line;
  std::ranges::reverse(backwards.points);
  const auto same = [&](const SketchLine& other) { return other == line || other == backwards; };
  if (line.points.size() > 1 && std::ranges::none_of(lines, same)) lines.push_back(std::move(line));
}

void Sketch::add_lines_along(Point stride) {
  for (const Point start : std::set(points)) {
    if (points.contains(start - stride)) continue;
    SketchLine line;
    for (Point at = start; points.contains(at); at = at + stride) line.points.push_back(at);
    add_line(std::move(line));
  }
}

void Sketch::keep_only(const std::set<Point>& kept) {
  std::erase_if(points, [&](Point point) { return !kept.contains(point); });
  break_lines(*this, [&](Point from, Point to) { return !points.contains(from) || !points.contains(to); });
}

bool Sketch::cut(Point one, Point other) {
  bool found = false;
  break_lines(*this, [&](Point from, Point to) {
    const bool is_link = (from == one && to == other) || (from == other && to == one);
    found = found || is_link;
    return is_link;
  });
  return found;
}

bool Sketch::wrap() {
  const Point size = extent();
  if (std::ssize(points) != static_cast<std::ptrdiff_t>(size.row) * size.column) return false;
  std::set<Point> strides;
  for (const SketchLine& line : lines) {
    const std::optional<Point> stride = straight_stride(line);
    if (!stride) return false;
    strides.insert(std::max(*stride, Point{} - *stride));
  }
  Sketch whole{.points = points};
  for (const Point stride : strides) whole.add_lines_along(stride);
  if (!wrapped && whole.lines.size() != lines.size()) return false;
  lines.clear();
  for (const Point stride : strides) {
    std::set<Point> seen;
    for (const Point start : points) {
      SketchLine ring{.ring = true, .stride = stride};
      for (Point at = start; seen.insert(at).second;) {
        ring.points.push_back(at);
        at = {static_cast<int>(floor_remainder(at.row + stride.row, size.row)),
              static_cast<int>(floor_remainder(at.column + stride.column, size.column))};
      }
      if (ring.points.size() > 1) lines.push_back(std::move(ring));
    }
  }
  wrapped = true;
  return true;
}

void lay_out(const Sketch& sketch, model::Geometry& geometry, abi::Board& board) {
  const Point extent = sketch.extent();
  const Packing packing = Packing::of(extent);
  geometry.words = packing.words;
  board = {.look = sketch.look, .wrapped = sketch.wrapped, .rows = extent.row};
  for (int column = 0; column < extent.column; ++column)
    board.column_names.push_back(sketch.column_name(column));
  for (const Point point : sketch.points) {
    geometry.all.insert(packing.bit(point));
    board.cells.push_back({board.column_names[point.column] + std::to_string(point.row + 1),
                           packing.bit(point), point.column, point.row});
  }
  for (const SketchLine& line : sketch.lines) {
    abi::Line& added = board.lines.emplace_back(abi::Line{.ring = line.ring});
    for (const Point point : line.points) added.bits.push_back(packing.bit(point));
  }
  add_compass(sketch, packing, geometry);
  add_line_classes(sketch, packing, geometry);
}

std::optional<int> turned(const Sketch& sketch, int direction, std::int64_t angle) {
  const auto& bearings = sketch.is_triangular() ? triangular_bearings : square_bearings;
  const auto* found = std::ranges::find(bearings, floor_remainder(bearings[direction] + angle, 360));
  return found == bearings.end() ? std::nullopt : std::optional(static_cast<int>(found - bearings.begin()));
}

}  // namespace gamec::check
