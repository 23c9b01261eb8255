// The built-in names that put things in order, or count their ways.

#include "base/limits.h"
#include "elaborate/built_ins.h"
#include "elaborate/lists.h"
#include "i18n/tr.h"

namespace gamec::elaborate {
namespace {

Value in_order(const Call& call) {
  const Term* cells = call.cells(0);
  const Value& way = call.arguments[1];
  const bool is_compass = way.type == Type::directions && way.members->size() == 1 &&
                          guard_of(call.job, way.members->front())->is_true() &&
                          Range{0, 7}.contains(way.members->front().index);
  if (!is_compass) fail_type(call.job, way, tr("one compass direction"));
  constexpr std::array eastward = {0, 1, 1, 1, 0, -1, -1, -1};
  const int index = way.members->front().index;
  const int slant = call.board().sketch().is_triangular() ? 1 : 0;
  std::multimap<int, int> bits;
  for (const abi::Cell& cell : call.board().description().cells)
    bits.emplace((eastward[index] * ((2 * cell.column) - (slant * cell.row))) +
                     (eastward[(index + 2) % 8] * 2 * cell.row),
                 cell.bit);
  call.job.budget.spend(call.written.span, std::ssize(bits));
  Values all;
  for (const auto& [distance, bit] : bits) {
    Value one = of(Type::cells, call.terms().cells(CellSet::of(bit)));
    one.guard = call.terms().any(call.terms().intersect(cells, one.term));
    if (!one.guard->is_nothing()) all.push_back(one);
  }
  return of(Type::list, std::move(all));
}

Value nth_cell(const Call& call, const Term* wanted) {
  Terms& terms = call.terms();
  const Term* cells = call.cells(0);
  Values found;
  CellSet before;
  // The cell lies among those from which on so many have been passed.
  const CellSet& all = call.board().geometry().all;
  call.job.budget.spend(call.written.span, all.count());
  all.for_each([&](int bit) {
    found.push_back(of(Type::cells, terms.cells(CellSet::of(bit))));
    found.back().guard = terms.equal(terms.count(terms.intersect(cells, terms.cells(before))),
                                     terms.arithmetic(Operator::subtract, wanted, terms.number(1)));
    before.insert(bit);
  });
  return of(Type::cells, terms.intersect(cells, united(call.job, found).term));
}

Value nth(const Call& call) {
  Job& job = call.job;
  const Term* wanted = term(job, call.arguments[1], Type::number);
  if (call.arguments[0].is_cells()) return nth_cell(call, wanted);
  const Values all = multiset(job, call.arguments[0]);
  if (all.empty()) job.report.fail("empty-range", call.arguments[0].span, tr("this list has no members"));
  Value result = all[0].type == Type::word || all[0].type == Type::player ? all.back()
                 : all[0].type == Type::piece ? of(Type::piece, job.terms.number(-1))
                                              : nothing_like(job, all[0]);
  const Term* passed = job.terms.number(0);
  for (const Value& member : all) {
    const Term* own =
        job.terms.choice(guard_of(job, member), product(job, member.weight, job.terms.number(1), member.span),
                         job.terms.number(0));
    const Term* first = job.terms.arithmetic(Operator::add, passed, job.terms.number(1));
    passed = job.terms.arithmetic(Operator::add, passed, own);
    result = choice(job, job.terms.between(wanted, first, passed), member, result);
  }
  result.weight = nullptr;
  return result;
}

Value next_among(const Call& call) {
  Job& job = call.job;
  const Values players = multiset(job, call.arguments[0]);
  const Term* next = job.terms.number(call.context.me);
  for (int later = job.game.players() - 1; later > 0; --later) {
    const Term* seat = job.terms.number((call.context.me + later) % job.game.players());
    const Value wanted{.type = Type::player, .term = seat, .span = call.written.span};
    next = job.terms.choice(job.terms.is_zero(amount_of(job, players, wanted)), next, seat);
  }
  return of(Type::player, next);
}

Value dice(const Call& call) {
  Job& job = call.job;
  const std::int64_t count = constant(job, call.arguments[0]);
  if (count < 1) job.report.fail("empty-range", call.arguments[0].span, tr("there must be at least one die"));
  const Values faces = multiset(job, call.arguments[1]);
  std::map<std::int64_t, std::int64_t> ways = {{0, 1}};
  for (std::int64_t die = 0; die < count; ++die) {
    job.budget.spend(call.written.span, std::ssize(ways) * std::ssize(faces));
    for (const auto& [total, so_far] : std::exchange(ways, {})) {
      for (const Value& face : faces) {
        const std::int64_t weight =
            constant(job, {.type = Type::number,
                           .term = product(job, face.weight, job.terms.number(1), face.span),
                           .span = face.span});
        if ((ways[total + constant(job, face)] += so_far * weight) > limits::weight)
          call.fail("bad-weight", tr("one total of these dice comes up in more than {} ways", limits::weight),
                    tr("roll some of them apart, and add the totals"));
      }
    }
  }
  Values all;
  for (const auto& [total, weight] : ways)
    all.emplace_back(number(job, total)).weight = job.terms.number(weight);
  return of(Type::list, std::move(all));
}

}  // namespace

std::vector<BuiltIn> built_ins_of_order() {
  return {{{"in_order", translatable("cells, direction"),
            translatable("the cells as a list, in the order in which one meets them going that way")},
           in_order},
          {{"nth", translatable("cells or list, number"), translatable("that member, counted from 1")}, nth},
          {{"next_among", translatable("players"),
            translatable("the first of these to sit after me, or else me")},
           next_among},
          {{"dice", translatable("number, faces"),
            translatable("the totals of so many dice, each with its weight")},
           dice}};
}

}  // namespace gamec::elaborate
