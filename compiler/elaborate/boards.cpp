#include "elaborate/boards.h"

#include "base/limits.h"
#include "elaborate/values.h"
#include "i18n/tr.h"
#include "interpret/evaluator.h"
#include "model/free_variables.h"
#include "model/parts.h"

namespace gamec::elaborate {

using board::Point;
using board::Sketch;

const Sketch& sketch(Job& job, const Value& value) {
  if (value.type != Type::board) fail_type(job, value, Type::board);
  job.budget.spend(value.span, std::ssize(value.sketch->points));
  return *value.sketch;
}

std::vector<Point> points(Job& job, const Value& value, const Sketch& sketch) {
  if (value.type != Type::places)
    fail_type(job, value, tr("a row of cells written out, such as `a1 b2 c3`,"));
  std::vector<Point> result;
  for (const ast::Name& name : value.places->names) {
    const std::optional<Point> point = sketch.point_named(name.text);
    if (!point) {
      job.report.fail(
          "no-such-cell", name.span, tr("there can be no cell {} on this board", name.text),
          tr("a board has at most {} columns and {} rows", limits::board_side, limits::board_side));
    }
    result.push_back(*point);
  }
  return result;
}

std::vector<std::pair<int, std::string>> marks(Job& job, const ast::Picture& picture,
                                               const board::IsMark& is_mark) {
  the_board(job, picture.span);
  job.budget.spend(picture.span, std::ranges::count(picture.text, '\n') + (std::ssize(picture.text) / 4));
  board::Marks found = board::read_picture(job.description, picture.text, picture.span, is_mark);
  if (found.mistake) job.report.fail(std::move(*found.mistake));
  return std::move(found.by_bit);
}

Value joined_boards(Job& job, const Value& a, const Value& b) {
  Sketch result = sketch(job, a);
  const Sketch& other = sketch(job, b);
  result.points.insert(other.points.begin(), other.points.end());
  for (const board::SketchLine& line : other.lines) result.add_line(line);
  return of(std::move(result));
}

CellSet known_cells(Job& job, const Value& value) {
  using namespace model;
  const Term* wanted = cells(job, value);
  if (wanted->is_constant()) return wanted->cells();
  bool is_known = free_variables(*wanted).empty();
  Traversal traversal;
  traversal.on_term = [&](const Term& part) {
    return is_known = is_known && !is<Stored, Owned, OfKind, Occupied, TurnOwner, Stage, LastMover, Blocked,
                                      Times, LookAhead, Elsewhen>(part);
  };
  traversal.visit(*wanted);
  if (!is_known)
    job.report.fail("not-constant", value.span,
                    tr("this must be known before the game starts, but it can change in play"));
  job.game.geometry = job.draft.board->geometry();
  const interpret::Position nowhere(job.game);
  interpret::Observer observer{.patience = limits::setup_work};
  try {
    return interpret::Evaluator(job.game, nullptr, &observer).cells(wanted, {&nowhere});
  } catch (const interpret::Observer::OutOfPatience&) {
    job.report.fail("setup-too-long", value.span,
                    tr("working this out takes more than {} steps", limits::setup_work));
  }
}

Value spelt_out(Job& job, const std::vector<Point>& route, const Sketch& sketch, const Span& span) {
  const auto written = std::make_shared<ast::Cells>();
  job.budget.spend(span, std::ssize(route));
  for (const Point point : route)
    written->names.push_back({sketch.column_name(point.column) + std::to_string(point.row + 1), span});
  job.draft.spelt_out.push_back(written);
  return {.type = Type::places, .places = written.get(), .span = span};
}

Value run_of_cells(Job& job, const Value& first, const Value& last) {
  const Sketch plain;
  const Sketch& lattice = job.draft.board ? job.draft.board->sketch() : plain;
  std::vector<Point> route = points(job, first, lattice);
  const std::vector<Point> after = points(job, last, lattice);
  const Point way = after.front() - route.back();
  const int steps = std::max(std::abs(way.row), std::abs(way.column));
  if (steps == 0 || way.row % steps != 0 || way.column % steps != 0)
    job.report.fail("no-such-link", last.span, tr("these two cells are not on one row, column or diagonal"),
                    tr("for a block of cells, write `rows(1, 3) and columns(1, 3)`"));
  for (int step = 1; step < steps; ++step)
    route.push_back(route.back() + Point{way.row / steps, way.column / steps});
  route.insert(route.end(), after.begin(), after.end());
  return spelt_out(job, route, lattice, first.span);
}

namespace {

// Stands in for the board that is played on, for as long as it lives.
class TrialBoard {
 public:
  TrialBoard(Job& job, const Sketch& drawn)
      : job_(job), real_(std::exchange(job.draft.board, board::Board(drawn))) {
    announce();
  }
  TrialBoard(const TrialBoard&) = delete;
  TrialBoard& operator=(const TrialBoard&) = delete;
  ~TrialBoard() {
    job_.draft.board = std::move(real_);
    announce();
  }

 private:
  void announce() {
    job_.draft.clusters.clear();
    job_.draft.placings.clear();
    if (!job_.draft.board) return;
    job_.game.geometry = job_.draft.board->geometry();
    job_.description.board = job_.draft.board->description();
  }

  Job& job_;
  std::optional<board::Board> real_;
};

}  // namespace

Value cut_board(Job& job, Connective connective, const Value& whole, const std::function<Value()>& cells) {
  Sketch result = sketch(job, whole);
  if (result.points.empty()) return whole;
  const TrialBoard trial(job, result);
  const Value b = cells();
  std::set<Point> named;
  if (b.type == Type::board) {
    named = sketch(job, b).points;
  } else if (b.type != Type::places) {
    known_cells(job, b).for_each([&](int bit) { named.insert(job.draft.board->point_of(bit)); });
  } else {
    const std::vector<Point> written = points(job, b, result);
    for (std::size_t i = 0; i < written.size(); ++i) {
      const ast::Name& name = b.places->names[i];
      if (!result.points.contains(written[i]))
        job.report.fail("no-such-cell", name.span, tr("there is no cell {} on this board", name.text));
      named.insert(written[i]);
    }
  }
  std::set<Point> kept = result.points;
  std::erase_if(kept,
                [&](Point point) { return named.contains(point) != (connective == Connective::intersect); });
  result.keep_only(kept);
  return of(std::move(result));
}

}  // namespace gamec::elaborate
