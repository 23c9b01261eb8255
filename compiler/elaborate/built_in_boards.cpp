// The built-in names that make boards.

#include "base/limits.h"
#include "elaborate/boards.h"
#include "elaborate/built_ins.h"
#include "i18n/tr.h"

namespace gamec::elaborate {
namespace {

using board::Point;
using board::Sketch;

Values one_or_many(const Value& value) { return value.type == Type::list ? *value.members : Values{value}; }

BuiltIn grid(std::string_view name, std::string_view doc, abi::Look look) {
  return {{name, translatable("columns, rows"), doc}, [look](const Call& call) {
            const auto side = [&](const Value& value) {
              const std::int64_t length = constant(call.job, value);
              if (length < 1 || length > limits::board_side) {
                call.job.report.fail("board-size", value.span, tr("a side of {} is not possible", length),
                                     tr("a board has 1 to {} columns and rows", limits::board_side));
              }
              return static_cast<int>(length);
            };
            const int columns = side(call.arguments[0]);
            const int rows = side(call.arguments[1]);
            call.job.budget.spend(call.written.span, columns * rows);
            return of(Sketch::grid(look, columns, rows));
          }};
}

Value drawn(const Call& call) {
  Sketch result;
  for (const Value& argument : call.arguments) {
    for (const Value& written : one_or_many(argument)) {
      board::SketchLine line{points(call.job, written, result)};
      line.ring = line.points.size() > 3 && line.points.front() == line.points.back();
      if (line.ring) line.points.pop_back();
      if (std::set(line.points.begin(), line.points.end()).size() != line.points.size()) {
        call.job.report.fail(
            "line-crosses-itself", written.span, tr("this line has a point twice"),
            tr("only a ring of three or more points may end where it began; write a crossing as two lines"));
      }
      call.job.budget.spend(written.span, 1 + (std::ssize(result.lines) / 16));
      result.add_line(std::move(line));
    }
  }
  return of(std::move(result));
}

Value hexagonal(const Call& call) {
  Sketch result = sketch(call.job, call.arguments[0]);
  const Point extent = result.extent();
  if (!result.is_triangular() || extent.row != extent.column || extent.row % 2 == 0) {
    call.job.report.fail("board-shape", call.arguments[0].span,
                         tr("only triangles or hexagons with two equal, odd sides can be cut to a hexagon"),
                         tr("`hexagonal(triangles(7, 7))` has four points to a side"));
  }
  std::set<Point> kept = result.points;
  std::erase_if(kept, [&](Point point) { return std::abs(point.row - point.column) > extent.row / 2; });
  result.keep_only(kept);
  return of(std::move(result));
}

Value wrapped(const Call& call) {
  Sketch result = sketch(call.job, call.arguments[0]);
  if (!result.wrap()) {
    call.job.report.fail("board-shape", call.arguments[0].span,
                         tr("only a whole, regular grid can be wrapped"),
                         tr("wrap it first, and take cells out afterwards"));
  }
  return of(std::move(result));
}

Value with_diagonals(const Call& call) {
  Sketch result = sketch(call.job, call.arguments[0]);
  if (result.is_triangular() || result.wrapped) {
    call.job.report.fail("board-shape", call.arguments[0].span,
                         tr("diagonals can be added only to a square grid that is not yet wrapped"));
  }
  result.add_lines_along({1, 1});
  result.add_lines_along({1, -1});
  return of(std::move(result));
}

Value with_edges(const Call& call) {
  const Sketch& faces = sketch(call.job, call.arguments[0]);
  const Point extent = faces.extent() + faces.extent() + Point{1, 1};
  if (faces.look != abi::Look::squares || faces.wrapped || faces.has_edges ||
      std::max(extent.row, extent.column) > limits::board_side) {
    call.job.report.fail(
        "board-shape", call.arguments[0].span,
        tr("only plain squares, up to {} to a side, can be given edges", (limits::board_side - 1) / 2));
  }
  Sketch result = Sketch::grid(abi::Look::squares, extent.column, extent.row);
  std::set<Point> kept;
  for (const Point face : faces.points) {
    for (int i = 0; i < 9; ++i) kept.insert(face + face + Point{i / 3, i % 3});
  }
  result.keep_only(kept);
  result.has_edges = true;
  return of(std::move(result));
}

// Those with so many of their column and row between the squares.
BuiltIn sites(std::string_view name, std::string_view doc, int between) {
  return {{name, "", doc}, [between](const Call& call) {
            const abi::Board& board = call.board().description();
            if (!board.has_edges)
              call.fail("board-shape", tr("`{}` needs a board `with_edges`", call.written.name.text));
            CellSet found;
            for (const abi::Cell& cell : board.cells) {
              if (2 - (cell.row % 2) - (cell.column % 2) == between) found.insert(cell.bit);
            }
            return of(Type::cells, call.terms().cells(found));
          }};
}

Value cut(const Call& call) {
  Sketch result = sketch(call.job, call.arguments[0]);
  for (const Value& link : one_or_many(call.arguments[1])) {
    const std::vector<Point> ends = points(call.job, link, result);
    call.job.budget.spend(link.span, std::ssize(result.points) / 16);
    if (ends.size() != 2 || !result.cut(ends[0], ends[1]))
      call.job.report.fail("no-such-link", link.span,
                           tr("these are not two points that follow each other on a line"));
  }
  return of(std::move(result));
}

Value lettered(const Call& call) {
  Sketch result = sketch(call.job, call.arguments[0]);
  result.letters = text(call.job, call.arguments[1]);
  const std::set<char> different(result.letters.begin(), result.letters.end());
  if (different.size() != result.letters.size() || different.empty() || *different.begin() < 'a' ||
      *different.rbegin() > 'z' ||
      std::cmp_less(different.size() * (different.size() + 1), result.extent().column)) {
    call.job.report.fail("column-letters", call.arguments[1].span,
                         tr("the columns need enough different letters, from a to z"));
  }
  return of(std::move(result));
}

}  // namespace

std::vector<BuiltIn> built_ins_that_make_boards() {
  return {
      grid("squares", translatable("a board of squares, with rows, columns and diagonals"),
           abi::Look::squares),
      grid("points", translatable("a board of points, with rows and columns"), abi::Look::points),
      grid("triangles", translatable("a board of points, with lines in three directions"),
           abi::Look::triangles),
      grid("hexagons", translatable("a board of hexagons"), abi::Look::hexagons),
      {{"drawn", translatable("lines"), translatable("a board of lines that are written out"),
        resolve::BuiltIn::Arguments::any_number},
       drawn},
      {{"hexagonal", translatable("board"), translatable("the board cut to a hexagon")}, hexagonal},
      {{"wrapped", translatable("board"), translatable("the board with its opposite edges joined")}, wrapped},
      {{"with_diagonals", translatable("board"),
        translatable("the board with lines along its diagonals too")},
       with_diagonals},
      {{"with_edges", translatable("board"),
        translatable("the squares, with their edges and corners as cells too")},
       with_edges},
      sites("faces", translatable("the squares of a board with edges"), 0),
      sites("edges", translatable("the cells that lie along the sides of the squares"), 1),
      sites("corners", translatable("the cells at the corners of the squares"), 2),
      {{"cut", translatable("board, links"), translatable("the board without these links")}, cut},
      {{"lettered", translatable("board, letters"),
        translatable("the board with these letters for its columns")},
       lettered}};
}

}  // namespace gamec::elaborate
