#include "elaborate/symmetries.h"

#include "board/directions.h"
#include "elaborate/boards.h"
#include "elaborate/routes.h"
#include "elaborate/values.h"
#include "i18n/tr.h"

namespace gamec::elaborate {
namespace {

struct Transformer {
  Job& job;
  board::Symmetry symmetry;
  const Span& span;
  board::Board& board = the_board(job, span);

  [[nodiscard]] int bit(int from) const {
    const board::Point point = board.point_of(from);
    const std::optional<board::Point> image =
        board::image(board.sketch(), symmetry, point, board.sketch().points);
    const std::optional<int> to = image ? board.bit_at(*image) : std::nullopt;
    if (to) return *to;
    job.report.fail("no-such-cell", span,
                    tr("turned or mirrored like this, {}{} is off the board",
                       board.sketch().column_name(point.column), point.row + 1));
  }

  [[nodiscard]] CellSet set(const CellSet& cells) const {
    CellSet image;
    job.budget.spend(span, cells.count() * (1 + (std::ssize(board.sketch().points) / 64)));
    cells.for_each([&](int from) { image.insert(bit(from)); });
    return image;
  }

  [[nodiscard]] int way(int index) const {
    if (index < std::ssize(model::compass)) {
      const std::optional<int> found =
          board::turned(board.sketch(), symmetry.mirrors ? (8 - index) % 8 : index, symmetry.degrees);
      if (!found) job.report.fail("cannot-turn", span, tr("no direction of this board lies that way"));
      return *found;
    }
    const model::Direction direction = board.direction(index);
    std::vector<std::pair<int, int>> links;
    direction.cells.for_each([&](int from) {
      if (direction.next[from] != model::no_cell) links.emplace_back(bit(from), bit(direction.next[from]));
    });
    return board.linking(links, set(direction.cells));
  }

  [[nodiscard]] Value operator()(const Value& value) const {
    if (value.type == Type::directions) return redirected(job, value, [&](int index) { return way(index); });
    if (value.type == Type::list) {
      Values all;
      for (const Value& member : *value.members) all.emplace_back((*this)(member)).guard = member.guard;
      return of(Type::list, std::move(all));
    }
    if (value.type != Type::cells && value.type != Type::places)
      fail_type(job, value, tr("a set of cells, a direction or a track"));
    const CellSet known = known_cells(job, value);
    if (value.type == Type::cells) return of(Type::cells, job.terms.cells(set(known)));
    std::vector<board::Point> route;
    for (const ast::Name& name : value.places->names)
      route.push_back(board.point_of(bit(*board.bit_of(name.text))));
    return spelt_out(job, route, board.sketch(), span);
  }
};

}  // namespace

Value transformed(Job& job, const Value& value, board::Symmetry symmetry) {
  return Transformer{job, symmetry, value.span}(value);
}

Value as_seated(Job& job, const Value& value, int seat) {
  const std::vector<int>& facings = job.draft.facings;
  const int degrees = static_cast<int>(floor_remainder(45 * (facings[seat] - facings[0]), 360));
  if (facings[seat] == abi::absent || facings[0] == abi::absent ||
      degrees % smallest_turn(the_board(job, value.span).sketch()) != 0) {
    job.report.fail(
        "no-facing", value.span, tr("`as I sit` needs to know which way each player faces"),
        tr("say so for each: `players a facing north, b facing east, …`; or write `rotated(…, DEGREES)`"));
  }
  return transformed(job, value, {degrees});
}

}  // namespace gamec::elaborate
