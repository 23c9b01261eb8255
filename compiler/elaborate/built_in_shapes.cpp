// The built-in names for shapes, and for turning and mirroring.

#include "base/limits.h"
#include "elaborate/boards.h"
#include "elaborate/built_ins.h"
#include "elaborate/calls.h"
#include "elaborate/symmetries.h"
#include "i18n/tr.h"

namespace gamec::elaborate {
namespace {

board::Symmetry turn_by(const Call& call, const Value& angle) {
  const std::int64_t degrees = constant(call.job, angle);
  const int smallest = smallest_turn(call.board().sketch());
  if (degrees % smallest != 0)
    call.job.report.fail("no-such-angle", angle.span,
                         tr("this board can be turned only by a multiple of {}°", smallest));
  return {static_cast<int>(floor_remainder(degrees, 360))};
}

Value rotation(const Call& call) {
  board::Board& board = call.board();
  const CellSet part = known_cells(call.job, call.arguments[0]);
  const board::Symmetry symmetry = turn_by(call, call.arguments[1]);
  std::set<board::Point> whole;
  part.for_each([&](int bit) { whole.insert(board.point_of(bit)); });
  call.job.budget.spend(call.written.span,
                        (std::ssize(whole) * std::ssize(whole) / 64) + (64 * board.geometry().words));
  std::vector<std::pair<int, int>> links;
  for (const board::Point point : whole) {
    const std::optional<board::Point> image = board::image(board.sketch(), symmetry, point, whole);
    if (!image || !whole.contains(*image))
      call.job.report.fail("cannot-turn", call.arguments[0].span,
                           tr("turned like this, these cells do not cover the same cells"));
    links.emplace_back(*board.bit_at(point), *board.bit_at(*image));
  }
  return direction(board.linking(links, part));
}

Value placings_of(const Call& call, const Value& picture, const std::string& manner) {
  Job& job = call.job;
  if (picture.type != Type::picture) fail_type(job, picture, Type::picture);
  const board::Board& board = call.board();
  const std::pair key(picture.picture, manner);
  if (job.draft.placings.contains(key)) return job.draft.placings.at(key);
  const std::set<board::Point> shape = board::shape_in(picture.picture->text);
  if (shape.empty())
    job.report.fail("empty-shape", picture.picture->span, tr("this shape has no cells"),
                    tr("mark each cell with a letter such as `X`, and each gap with `.`"));
  std::vector<board::Symmetry> symmetries;
  for (int degrees = 0; degrees < (manner == "as drawn" ? 1 : 360);
       degrees += smallest_turn(board.sketch())) {
    symmetries.push_back({degrees});
    if (manner.empty()) symmetries.push_back({degrees, true});
  }
  job.budget.spend(call.written.span,
                   std::ssize(symmetries) * std::ssize(shape) * std::ssize(board.sketch().points) / 8);
  Values all;
  for (const std::set<board::Point>& laid : board::placings(board.sketch(), shape, symmetries)) {
    CellSet cells;
    for (const board::Point point : laid) cells.insert(*board.bit_at(point));
    all.push_back(of(Type::cells, call.terms().cells(cells)));
  }
  if (all.empty())
    job.report.fail("empty-shape", picture.picture->span, tr("this shape fits nowhere on the board"));
  return job.draft.placings[key] = of(Type::list, std::move(all));
}

Value placings(const Call& call) {
  if (call.arguments.size() != 2)
    check_arity(call.job, call.written, 1, tr(R"(a second value may be "turned" or "as drawn")"));
  const std::string manner = call.arguments.size() == 2 ? text(call.job, call.arguments[1]) : "";
  if (call.arguments.size() == 2 && manner != "turned" && manner != "as drawn")
    call.job.report.fail("no-such-word", call.arguments[1].span, tr("this is never \"{}\"", manner),
                         tr("it is one of: turned, as drawn"));
  const Value& pictures = call.arguments[0];
  if (pictures.type != Type::cases) return placings_of(call, pictures, manner);
  Values cases;
  for (const Value& one : *pictures.members)
    cases.emplace_back(placings_of(call, one, manner)).guard = one.guard;
  return of(Type::cases, std::move(cases));
}

}  // namespace

std::vector<BuiltIn> built_ins_of_shapes() {
  return {
      {{"placings", translatable("picture"),
        translatable("every way of laying a shape on the board, as a list"),
        resolve::BuiltIn::Arguments::any_number},
       placings},
      {{"rotated", translatable("value, degrees"),
        translatable("cells or directions turned clockwise about the middle of the board")},
       [](const Call& call) {
         return transformed(call.job, call.arguments[0], turn_by(call, call.arguments[1]));
       }},
      {{"mirrored", translatable("value"), translatable("cells or directions with west and east exchanged")},
       [](const Call& call) { return transformed(call.job, call.arguments[0], {.mirrors = true}); }},
      {{"rotation", translatable("cells, degrees"),
        translatable("the direction that turns these cells clockwise about their middle")},
       rotation}};
}

}  // namespace gamec::elaborate
