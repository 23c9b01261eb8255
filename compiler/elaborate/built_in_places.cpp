// The built-in names for the cells and directions of the board.

#include "base/limits.h"
#include "board/directions.h"
#include "board/picture.h"
#include "elaborate/boards.h"
#include "elaborate/built_ins.h"
#include "elaborate/calls.h"
#include "elaborate/legs.h"
#include "elaborate/numbering.h"
#include "elaborate/routes.h"
#include "i18n/tr.h"

namespace gamec::elaborate {
namespace {

int facing(const Call& call) {
  std::ignore = call.board();
  const int heading = call.job.draft.facings[call.context.me];
  if (heading == abi::absent) {
    call.fail("no-facing",
              tr("`{}` depends on which way {} faces", call.written.name.text,
                 call.job.description.players[call.context.me]),
              tr("with more than two players, say so for each: `players a facing north, b facing east, …`"));
  }
  return heading;
}

enum class Strip : std::uint8_t { row, column };

// The row or column whose number, counted towards a compass point, is an argument.
const Term* strip(const Call& call, std::size_t argument, Strip kind, int towards) {
  const board::Board& board = call.board();
  Terms& terms = call.terms();
  const int count = board.strips(towards);
  const Term* wanted = term(call.job, call.arguments[argument], Type::number);
  if (wanted->is_constant() && !Range{1, count}.contains(wanted->number())) {
    call.job.report.fail("no-such-cell", call.arguments[argument].span,
                         kind == Strip::row ? tr("there is no row {} on this board", wanted->number())
                                            : tr("there is no column {} on this board", wanted->number()),
                         tr("they are numbered 1 to {}", count));
  }
  return terms.by_number(terms.arithmetic(Operator::subtract, wanted, terms.number(1)), count,
                         [&](int number) { return terms.cells(board.strip(towards, number)); });
}

Value cell(const Call& call) {
  const Term* column = strip(call, 0, Strip::column, board::east);
  return of(Type::cells, call.terms().intersect(column, strip(call, 1, Strip::row, board::north)));
}

const Values& directions(const Call& call) {
  if (call.arguments[0].type != Type::directions) fail_type(call.job, call.arguments[0], Type::directions);
  return *call.arguments[0].members;
}

std::int64_t angle_of(const Call& call, const Value& degrees) {
  const std::int64_t angle = constant(call.job, degrees);
  const board::Sketch& lattice = call.board().sketch();
  if (angle % (lattice.is_triangular() ? 30 : 45) != 0) {
    call.job.report.fail(
        "no-such-angle", degrees.span, tr("no two directions on this board are {}° apart", angle),
        lattice.is_triangular() ? tr("its lines are 60° apart") : tr("turn by a multiple of 45"));
  }
  return angle;
}

Value corner(const Call& call) {
  return {.type = Type::corner,
          .path = call.terms().step(unaimed, call.terms().anywhere()),
          .index = static_cast<int>(angle_of(call, call.arguments[0]) % 360)};
}

Value turned(const Call& call) {
  const Values& ways = directions(call);
  const std::int64_t angle = angle_of(call, call.arguments[1]);
  const board::Sketch& lattice = call.board().sketch();
  Value result = of(Type::directions, Values{});
  for (const Value& way : ways) {
    if (way.index < 0 || way.index >= std::ssize(model::compass)) {
      call.job.report.fail("cannot-turn", call.arguments[0].span, tr("only compass directions can be turned"),
                           tr("lines may bend; use `orthogonal` or `adjacent`"));
    }
    for (const std::int64_t turn : {-angle, angle}) {
      if (const std::optional<int> found = board::turned(lattice, way.index, turn)) {
        result = either(
            call.job, result,
            of(Type::directions, Values{{.type = Type::direction, .guard = way.guard, .index = *found}}));
      }
    }
  }
  return result;
}

Value alone(const Call& call) {
  call.need_play();
  std::ignore = call.board();
  Terms& terms = call.terms();
  const Term* empty = terms.complement(terms.some_cells(model::Occupied{}));
  const Path* edge = terms.step(unaimed_edge, nullptr);
  const Path* gap = terms.maybe(terms.some(terms.step(unaimed, empty)));
  std::vector<const Path*> items = {edge, gap};
  for (const Value& one : call.arguments) items.push_back(item(call.job, one));
  items.insert(items.end(), {gap, edge});
  return {.type = Type::item, .path = terms.sequence(items)};
}

Value track(const Call& call) {
  if (call.arguments.empty()) check_arity(call.job, call.written, 1);
  std::vector<int> bits;
  for (std::size_t i = 0; i < call.arguments.size(); ++i) {
    points(call.job, call.arguments[i], call.board().sketch());
    std::ignore = call.cells(i);
    for (const ast::Name& name : call.arguments[i].places->names)
      bits.push_back(*call.board().bit_of(name.text));
  }
  return track_through(call.job, bits,
                       call.arguments.size() == 1 ? call.arguments[0].span : call.written.span);
}

Value strip_of(const Call& call, int towards) {
  const board::Board& board = call.board();
  return of(Type::number, number_at(call.job, call.cells(0), [&](const abi::Cell& cell) {
              const int number = towards % board::south == board::north ? cell.row : cell.column;
              return towards < board::south ? number + 1 : board.strips(towards) - number;
            }));
}

Value clusters(const Call& call) {
  std::vector<int> ways;
  for (const Value& way : directions(call)) ways.push_back(way.index);
  const Value& sizes = call.arguments[1];
  const auto bound = [&](const Term* end) {
    return constant(call.job, sizes.type == Type::range
                                  ? Value{.type = Type::number, .term = end, .span = sizes.span}
                                  : sizes);
  };
  std::vector<std::int64_t> key = {bound(sizes.term), bound(sizes.last)};
  key.insert(key.end(), ways.begin(), ways.end());
  if (call.job.draft.clusters.contains(key)) return call.job.draft.clusters.at(key);
  const std::optional<std::vector<CellSet>> shapes = call.board().clusters(ways, key[0], key[1]);
  if (!shapes) call.fail("too-many-shapes", tr("there are more than {} such shapes", limits::shapes));
  Values all;
  for (const CellSet& shape : *shapes) all.push_back(of(Type::cells, call.terms().cells(shape)));
  return call.job.draft.clusters[key] = of(Type::list, std::move(all));
}

Value marked(const Call& call) {
  if (call.arguments[0].type != Type::picture) fail_type(call.job, call.arguments[0], Type::picture);
  const std::string wanted = "," + text(call.job, call.arguments[1]) + ",";
  CellSet found;
  for (const auto& [bit, mark] :
       marks(call.job, *call.arguments[0].picture, [](const std::string&) { return true; })) {
    if (("," + mark + ",").find(wanted) != std::string::npos) found.insert(bit);
  }
  return of(Type::cells, call.terms().cells(found));
}

Value all_lines(const Call& call) {
  Values lines;
  for (const abi::Line& line : call.board().description().lines) {
    CellSet cells;
    for (const int bit : line.bits) cells.insert(bit);
    lines.push_back(of(Type::cells, call.terms().cells(cells)));
  }
  return of(Type::list, std::move(lines));
}

Value lines(const Call& call) {
  Values ways;
  for (const int way : call.board().line_directions())
    ways.push_back({.type = Type::direction, .index = way});
  return of(Type::directions, std::move(ways));
}

}  // namespace

std::vector<BuiltIn> built_ins_of_the_board() {
  std::vector<BuiltIn> all = {
      {{"nowhere", "", translatable("no cell")},
       [](const Call& call) { return of(Type::cells, call.terms().cells({})); }},
      {{"anywhere", "", translatable("every cell")},
       [](const Call& call) { return of(Type::cells, call.terms().cells(call.board().geometry().all)); }},
      {{"first", translatable("cells"), translatable("the first of the cells, in board order")},
       [](const Call& call) { return of(Type::cells, call.terms().first(call.cells(0))); }},
      {{"row", translatable("number"), translatable("a row, counted from my side")},
       [](const Call& call) { return of(Type::cells, strip(call, 0, Strip::row, facing(call))); }},
      {{"column", translatable("number"), translatable("a column, counted from the west")},
       [](const Call& call) { return of(Type::cells, strip(call, 0, Strip::column, board::east)); }},
      {{"cell", translatable("column, row"), translatable("one cell, counted from the southwest")}, cell},
      {{"row_count", "", translatable("how many rows lie before me")},
       [](const Call& call) { return number(call.job, call.board().strips(facing(call))); }},
      {{"column_count", "", translatable("how many columns there are")},
       [](const Call& call) { return number(call.job, call.board().strips(board::east)); }},
      {{"marked", translatable("picture, mark"), translatable("the cells of a picture that bear a mark")},
       marked},
      {{"all_lines", "", translatable("the cells of each line, as a list")}, all_lines},
      {{"clusters", translatable("directions, sizes"),
        translatable("every connected shape of these sizes, as a list")},
       clusters},
      {{"here", "", translatable("the direction that stays in place")},
       [](const Call&) { return direction(model::in_place); }},
      {{"forward", "", translatable("the direction that I face")},
       [](const Call& call) { return direction(facing(call)); }},
      {{"lines", "", translatable("both ways along each of the board's lines")}, lines},
      {{"left", "", translatable("the direction to my left")},
       [](const Call& call) { return direction((facing(call) + 6) % 8); }},
      {{"right", "", translatable("the direction to my right")},
       [](const Call& call) { return direction((facing(call) + 2) % 8); }},
      {{"row_of", translatable("cell"), translatable("the number of a cell's row, counted from my side")},
       [](const Call& call) { return strip_of(call, facing(call)); }},
      {{"column_of", translatable("cell"),
        translatable("the number of a cell's column, counted from the west")},
       [](const Call& call) { return strip_of(call, board::east); }},
      {{"track", translatable("cells"), translatable("one way through cells that are written out"),
        resolve::BuiltIn::Arguments::any_number},
       track},
      {{"reversed", translatable("directions"),
        translatable("the opposite directions, or a track the other way")},
       [](const Call& call) {
         directions(call);
         return reversed(call.job, call.arguments[0]);
       }},
      {{"turned", translatable("directions, degrees"), translatable("the directions turned to either side")},
       turned},
      {{"corner", translatable("degrees"),
        translatable("after `then`, the ways that make this inner angle with the last step")},
       corner},
      {{"edge", "", translatable("in a leg, the end of its line")},
       [](const Call& call) {
         return Value{.type = Type::item, .path = call.terms().step(unaimed_edge, nullptr)};
       }},
      {{"alone", translatable("items"), translatable("in a leg, these items with nothing else on their line"),
        resolve::BuiltIn::Arguments::any_number},
       alone},
      {{"through", translatable("cells, legs"),
        translatable("the matches of straight legs that pass through one of the cells")},
       [](const Call& call) { return through(call.job, call.cells(0), call.arguments[1]); }}};
  for (int i = 0; i < std::ssize(model::compass); ++i)
    all.push_back({{model::compass[i], "", translatable("a compass direction")},
                   [i](const Call&) { return direction(i); }});
  return all;
}

}  // namespace gamec::elaborate
