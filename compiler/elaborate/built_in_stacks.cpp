// The built-in names for stacks.
#include "elaborate/built_ins.h"
#include "elaborate/calls.h"
#include "elaborate/stacks.h"
#include "i18n/tr.h"

namespace gamec::elaborate {
namespace {

Stacks stacks_of(const Call& call) {
  call.need_play();
  return {call.job, call.written.span};
}

// The set for the level that an argument counts from 1.
const Term* at_level(const Call& call, const Stacks& stacks, const std::function<const Term*(int)>& set) {
  const Term* number = term(call.job, call.arguments[0], Type::number);
  return call.terms().by_number(call.terms().arithmetic(Operator::subtract, number, call.terms().number(1)),
                                stacks.deepest + 1, set);
}

Value height(const Call& call) {
  const Term* at = call.terms().first(call.cells(0));
  if (!at->is_constant()) call.job.game.sole_reads[at] = call.written.span;
  return of(Type::number, stacks_of(call).height(at));
}

Value as_high_as(const Call& call) {
  const Stacks stacks = stacks_of(call);
  Terms& terms = call.terms();
  const Term* wanted = at_level(call, stacks, [&](int level) { return stacks.filled(level); });
  return of(Type::cells,
            terms.choice(terms.less(call.arguments[0].term, terms.number(1)), terms.anywhere(), wanted));
}

Value at_depth(const Call& call) {
  const Stacks stacks = stacks_of(call);
  const Value& what = call.arguments[1];
  if (what.type != Type::player && what.type != Type::piece)
    fail_type(call.job, what, tr("a player or a kind of piece"));
  const int count = what.type == Type::player ? call.job.game.players() + 1
                                              : static_cast<int>(call.job.description.pieces.size());
  return of(Type::cells, at_level(call, stacks, [&](int level) {
              return call.terms().by_number(what.term, count, [&](int one) {
                return what.type == Type::player ? stacks.owned(one, level) : stacks.of_kind(one, level);
              });
            }));
}

Value top(const Call& call) {
  std::ignore = stacks_of(call);
  if (call.arguments.size() != 2)
    check_arity(call.job, call.written, 1, tr("a second value says how many pieces"));
  const Term* cells = call.cells(0);
  return {.type = Type::top,
          .term = cells,
          .last = call.arguments.size() == 2 ? term(call.job, call.arguments[1], Type::number)
                                             : call.terms().number(1)};
}

}  // namespace

std::vector<BuiltIn> built_ins_of_stacks() {
  return {
      {{"height", translatable("cell"), translatable("how many pieces are stacked on a cell")}, height},
      {{"as_high_as", translatable("number"), translatable("the cells that hold at least so many pieces")},
       as_high_as},
      {{"at_depth", translatable("number, owner or kind"),
        translatable("the cells where that piece from the top is such a one")},
       at_depth},
      {{"top", translatable("cells"), translatable("the uppermost pieces, for `shift` and `remove`"),
        resolve::BuiltIn::Arguments::any_number},
       top}};
}

}  // namespace gamec::elaborate
