#include "symbolic/terms.h"

#include <unordered_map>

#include "i18n/tr.h"
#include "symbolic/history.h"
#include "symbolic/preimage.h"
#include "symbolic/walks.h"

namespace gamec::symbolic {
namespace {

using namespace model;

Op op_of(Operator operation) {
  switch (operation) {
    case Operator::add: return Op::add;
    case Operator::subtract: return Op::subtract;
    case Operator::multiply: return Op::multiply;
    case Operator::divide: return Op::divide;
    case Operator::remainder: return Op::remainder;
    case Operator::least: return Op::least;
    case Operator::greatest: break;
  }
  return Op::greatest;
}

class Reader {
 public:
  Reader(Context& context, const Environment& at, const Locals& locals)
      : context_(context), graph_(context.graph), at_(at), now_(*at.now), locals_(locals) {}

  Value value(const Term* term) {
    if (const auto known = values_.find(term); known != values_.end()) return known->second;
    const Value result = work_out(*term);
    return values_[term] = result;
  }

 private:
  Value work_out(const Term& term) {
    const abi::Schema& schema = context_.schema;
    return match(
        term, [&](const Number& it) { return in_sort(term, graph_.number(it.value)); },
        [&](const Cells& it) { return graph_.cells(it.set); },
        [&](const Variable& it) { return locals_.at(it.local); },
        [&](const Stored& it) { return stored(term, it); },
        [&](const Owned& it) { return context_.positions.owned_by(now_, it.owner); },
        [&](const OfKind& it) { return context_.positions.of_kind(now_, it.kind); },
        [&](const Occupied&) { return context_.positions.occupied(now_); },
        [&](const TurnOwner&) { return now_.words[schema.turn]; },
        [&](const Stage&) { return now_.words[schema.stage]; },
        [&](const LastMover&) { return graph_.add(now_.words[schema.last_mover], -1); },
        [&](const Blocked&) { return at_.blocked; },
        [&](const Times& it) { return times(context_, context_.game.histories[it.history], at_); },
        [&](const Logic& it) { return logic(it); },
        [&](const Arithmetic& it) {
          const Value left = value(it.left);
          return graph_.arithmetic(op_of(it.operation), left, value(it.right));
        },
        [&](const Equal& it) {
          const auto [left, right] = sides(it.left, it.right);
          return graph_.same(left, right);
        },
        [&](const Less& it) {
          const auto [left, right] = sides(it.left, it.right);
          return graph_.less(left, right);
        },
        [&](const First& it) { return graph_.first(value(it.cells)); },
        [&](const Any& it) { return context_.filters.any(value(it.cells)); },
        [&](const Count& it) { return graph_.count(value(it.cells)); },
        [&](const Conditional& it) {
          return either_side(graph_, value(it.condition),
                             [&](bool then) { return value(then ? it.then : it.otherwise); });
        },
        [&](const Walk& it) {
          return walk_from(context_, it, value(it.from), [&](const Term* part) { return value(part); });
        },
        [&](const Gather& it) { return gather(it, term.sort == Sort::cells); },
        [&](const LookAhead&) { return context_.look_ahead(context_, term, at_, locals_); },
        [&](const Elsewhen& it) { return elsewhen(it); });
  }

  Value in_sort(const Term& term, Value word) {
    return term.sort == Sort::flag ? graph_.less(graph_.number(0), word) : word;
  }

  Value stored(const Term& term, const Stored& stored) {
    const abi::Slot& slot = context_.schema.slots[stored.slot];
    if (stored.at == nullptr) return in_sort(term, now_.words[slot.offset(stored.copy)]);
    const Value cell = graph_.first(value(stored.at));
    Value bits = graph_.number(0);
    for (int plane = 0; plane < slot.planes; ++plane) {
      const Value is_set = graph_.any(graph_.intersect(cell, now_.words[slot.offset(stored.copy, plane)]));
      bits =
          graph_.add(bits, graph_.select(is_set, graph_.number(std::int64_t{1} << plane), graph_.number(0)));
    }
    return slot.holds_cells() ? graph_.cell(bits) : in_sort(term, graph_.add(bits, slot.minimum));
  }

  Value logic(const Logic& logic) {
    const Value left = value(logic.left);
    switch (logic.connective) {
      case Connective::unite: return left->is_true() ? left : graph_.unite(left, value(logic.right));
      case Connective::intersect:
        return left->is_nothing() ? left : graph_.intersect(left, value(logic.right));
      case Connective::except: break;
    }
    return left->is_nothing() ? left : graph_.except(left, value(logic.right));
  }

  Value gather(const Gather& gather, bool unites) {
    const Value over = value(gather.over);
    const auto each = [&](Value cell) {
      Locals inner = locals_;
      inner[gather.local] = cell;
      return read(context_, gather.each, at_, inner);
    };
    const Value nothing = unites ? graph_.none() : graph_.number(0);
    if (over->is_nothing()) return nothing;
    if (over->single) return graph_.select(graph_.any(over), each(graph_.member_of(over, over)), nothing);
    Preimage preimage(graph_, over);
    const Value cell = graph_.member_of(preimage.member(), over);
    const Value one = each(cell);
    if (const Value all = unites ? preimage.united(one) : preimage.summed(one)) {
      graph_.note(Strategy::gather_as_set);
      return all;
    }
    context_.fall_back(
        Strategy::gather_in_loop,
        unites ? translatable("what `every` gives or asks cannot be worked out for all its cells at once")
               : translatable("a number is added up for each cell"));
    if (!unites) return over_members(graph_, preimage.member(), over, one);
    const bool is_guarded = one->op == Op::select && one->c()->is_nothing();
    const Value hopeful = is_guarded ? preimage.of(one->a(), false).high : over;
    return graph_.lies_within(one, cell) ? context_.filters.make(hopeful, preimage.member(), graph_.any(one))
                                         : over_members(graph_, preimage.member(), hopeful, one);
  }

  // A filter is counted only as far as the comparison needs.
  std::pair<Value, Value> sides(const Term* left, const Term* right) {
    const Value a = value(left);
    const Value b = value(right);
    const Value first = context_.filters.capped(a, b);
    return {first, context_.filters.capped(b, a)};
  }

  Value elsewhen(const Elsewhen& elsewhen) {
    switch (elsewhen.when) {
      case Elsewhen::When::before_the_move:
        return read(context_, elsewhen.value, {at_.before, at_.before, &at_}, locals_);
      case Elsewhen::When::at_start: {
        const Position start = context_.positions.first_position(now_);
        return read(context_, elsewhen.value, {&start, &start, &at_}, locals_);
      }
      case Elsewhen::When::outside: break;
    }
    const Environment* found = &at_;
    for (int level = 0; level < elsewhen.levels; ++level) found = found->outer;
    return read(context_, elsewhen.value, *found, locals_);
  }

  Context& context_;
  ir::Graph& graph_;
  const Environment& at_;
  const Position& now_;
  const Locals& locals_;
  std::unordered_map<const Term*, Value> values_;
};

}  // namespace

Value read(Context& context, const Term* term, const Environment& at, const Locals& locals) {
  return Reader(context, at, locals).value(term);
}

}  // namespace gamec::symbolic
