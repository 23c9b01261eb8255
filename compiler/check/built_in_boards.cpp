// The built-in names and operators that make boards.
#include <fmt/format.h>

#include "base/limits.h"
#include "check/elaborator.h"

namespace gamec::check {
namespace {

Value board_value(Sketch sketch) {
  return {.type = Type::board, .sketch = std::make_shared<const Sketch>(std::move(sketch))};
}

}  // namespace

const Sketch& Elaborator::sketch(const Value& value) {
  if (value.type != Type::board) fail_type(value, describe(Type::board));
  spend(value.span, std::ssize(value.sketch->points));
  return *value.sketch;
}

std::vector<Point> Elaborator::points(const Value& value, const Sketch& sketch) {
  if (value.type != Type::places) fail_type(value, "a row of cells written out, such as `a1 b2 c3`,");
  std::vector<Point> result;
  for (const ast::Name& name : value.written->names) {
    const std::optional<Point> point = sketch.point_named(name.text);
    if (!point) {
      fail("no-such-cell", name.span, fmt::format("there can be no cell {} on this board", name.text),
           fmt::format("a board has at most {0} columns and {0} rows", limits::board_side));
    }
    result.push_back(*point);
  }
  return result;
}

Sketch Elaborator::drawn(const Call& call) {
  Sketch result;
  for (const Value& argument : call.arguments) {
    for (const Value& written : argument.type == Type::list ? *argument.members : Values{argument}) {
      SketchLine line{points(written, result)};
      line.ring = line.points.size() > 3 && line.points.front() == line.points.back();
      if (line.ring) line.points.pop_back();
      if (std::set(line.points.begin(), line.points.end()).size() != line.points.size()) {
        fail("line-crosses-itself", written.span, "this line has a point twice",
             "only a ring of three or more points may end where it began; write a crossing as two lines");
      }
      spend(written.span, 1 + (std::ssize(result.lines) / 16));
      result.add_line(std::move(line));
    }
  }
  return result;
}

// A one-way direction through cells in the order written.
Value Elaborator::track(const Call& call) {
  const Value& written = call.arguments[0];
  const std::vector<Point> route = points(written, board(call.written.span));
  std::vector<model::Direction>& directions = game_.geometry.directions;
  const int added = static_cast<int>(directions.size());
  model::Direction onward{"track", std::vector(directions[0].next.size(), model::no_cell),
                          cells(written)->cells, added + 1};
  model::Direction back{"track", onward.next, onward.cells, added};
  const bool is_ring = route.size() > 2 && route.front() == route.back();
  if (onward.cells.count() != std::ssize(route) - (is_ring ? 1 : 0)) {
    fail("line-crosses-itself", written.span, "this track has a cell twice",
         "only a ring may end where it began");
  }
  const auto bit = [&](std::size_t i) {
    return std::ranges::find(description_.board.cells, written.written->names[i].text, &abi::Cell::name)->bit;
  };
  for (std::size_t i = 1; i < route.size(); ++i) back.next[onward.next[bit(i - 1)] = bit(i)] = bit(i - 1);
  const auto known =
      std::find_if(directions.begin() + first_track_, directions.end(), [&](const model::Direction& other) {
        return other.next == onward.next && other.cells == onward.cells;
      });
  if (known != directions.end()) return direction(static_cast<int>(known - directions.begin()));
  spend(call.written.span, std::ssize(onward.next));
  directions.insert(directions.end(), {onward, back});
  return direction(added);
}

Value Elaborator::board_operation(const std::string& sign, const Value& a, const Value& b) {
  Sketch result = sketch(a);
  if (sign == "or") {
    const Sketch& other = sketch(b);
    result.points.insert(other.points.begin(), other.points.end());
    for (const SketchLine& line : other.lines) result.add_line(line);
    return board_value(std::move(result));
  }
  std::set<Point> named;
  if (b.type == Type::board) {
    named = sketch(b).points;
  } else {
    const std::vector<Point> written = points(b, result);
    for (std::size_t i = 0; i < written.size(); ++i) {
      const ast::Name& name = b.written->names[i];
      if (!result.points.contains(written[i]))
        fail("no-such-cell", name.span, fmt::format("there is no cell {} on this board", name.text));
      named.insert(written[i]);
    }
  }
  std::set<Point> kept = result.points;
  std::erase_if(kept, [&](Point point) { return named.contains(point) != (sign == "and"); });
  result.keep_only(kept);
  return board_value(std::move(result));
}

void Elaborator::add_board_built_ins(std::map<std::string, BuiltIn>& table) {
  using Self = Elaborator;
  for (const auto& [name, look] :
       {std::pair("squares", abi::Look::squares), std::pair("points", abi::Look::points),
        std::pair("triangles", abi::Look::triangles), std::pair("hexagons", abi::Look::hexagons)}) {
    table[name] = {2, [look = look](Self& self, const Call& call) {
                     const auto side = [&](const Value& value) {
                       const std::int64_t length = self.constant(value);
                       if (length < 1 || length > limits::board_side) {
                         self.fail("board-size", value.span,
                                   fmt::format("a side of {} is not possible", length),
                                   fmt::format("a board has 1 to {} columns and rows", limits::board_side));
                       }
                       return static_cast<int>(length);
                     };
                     const int columns = side(call.arguments[0]);
                     const int rows = side(call.arguments[1]);
                     self.spend(call.written.span, static_cast<std::int64_t>(columns) * rows);
                     return board_value(Sketch::grid(look, columns, rows));
                   }};
  }
  table["drawn"] = {any_arity, [](Self& self, const Call& call) { return board_value(self.drawn(call)); }};
  table["hexagonal"] = {
      1, [](Self& self, const Call& call) {
        Sketch result = self.sketch(call.arguments[0]);
        const Point extent = result.extent();
        if (!result.is_triangular() || extent.row != extent.column || extent.row % 2 == 0) {
          self.fail("board-shape", call.arguments[0].span,
                    "only triangles or hexagons with two equal, odd sides can be cut to a hexagon",
                    "`hexagonal(triangles(7, 7))` has four points to a side");
        }
        std::set<Point> kept = result.points;
        std::erase_if(kept, [&](Point point) { return std::abs(point.row - point.column) > extent.row / 2; });
        result.keep_only(kept);
        return board_value(std::move(result));
      }};
  table["wrapped"] = {1, [](Self& self, const Call& call) {
                        Sketch result = self.sketch(call.arguments[0]);
                        if (!result.wrap())
                          self.fail("board-shape", call.arguments[0].span,
                                    "only a whole, regular grid can be wrapped",
                                    "wrap it first, and take cells out afterwards");
                        return board_value(std::move(result));
                      }};
  table["with_diagonals"] = {1, [](Self& self, const Call& call) {
                               Sketch result = self.sketch(call.arguments[0]);
                               if (result.is_triangular() || result.wrapped) {
                                 self.fail(
                                     "board-shape", call.arguments[0].span,
                                     "diagonals can be added only to a square grid that is not yet wrapped");
                               }
                               result.add_lines_along({1, 1});
                               result.add_lines_along({1, -1});
                               return board_value(std::move(result));
                             }};
  table["cut"] = {2, [](Self& self, const Call& call) {
                    Sketch result = self.sketch(call.arguments[0]);
                    const Value& links = call.arguments[1];
                    for (const Value& link : links.type == Type::list ? *links.members : Values{links}) {
                      const std::vector<Point> ends = self.points(link, result);
                      self.spend(link.span, std::ssize(result.points) / 16);
                      if (ends.size() != 2 || !result.cut(ends[0], ends[1])) {
                        self.fail("no-such-link", link.span,
                                  "these are not two points that follow each other on a line");
                      }
                    }
                    return board_value(std::move(result));
                  }};
  table["lettered"] = {
      2, [](Self& self, const Call& call) {
        Sketch result = self.sketch(call.arguments[0]);
        result.letters = self.text(call.arguments[1]);
        const std::set<char> different(result.letters.begin(), result.letters.end());
        if (different.size() != result.letters.size() || different.empty() || *different.begin() < 'a' ||
            *different.rbegin() > 'z' ||
            std::cmp_less(different.size() * (different.size() + 1), result.extent().column)) {
          self.fail("column-letters", call.arguments[1].span,
                    "the columns need enough different letters, from a to z");
        }
        return board_value(std::move(result));
      }};
}

}  // namespace gamec::check
