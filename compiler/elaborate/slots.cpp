#include "elaborate/slots.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/limits.h"
#include "elaborate/expressions.h"
#include "elaborate/lists.h"
#include "elaborate/piles.h"
#include "elaborate/values.h"
#include "i18n/tr.h"

namespace gamec::elaborate {
namespace {

Type type_of(const abi::Slot& slot) {
  switch (slot.domain) {
    case abi::Domain::flag: return Type::flag;
    case abi::Domain::cell:
    case abi::Domain::cells: return Type::cells;
    case abi::Domain::number:
    case abi::Domain::enumeration: break;
  }
  return Type::number;
}

abi::Domain domain_of(ast::State::Type type) {
  switch (type) {
    case ast::State::Type::flag: return abi::Domain::flag;
    case ast::State::Type::cell: return abi::Domain::cell;
    case ast::State::Type::cells: return abi::Domain::cells;
    case ast::State::Type::number: break;
  }
  return abi::Domain::number;
}

// Of its number, or of the size of its set.
Range range_of(const Job& job, const abi::Slot& slot) {
  if (!slot.holds_cells()) return {slot.minimum, slot.maximum};
  return {0, slot.domain == abi::Domain::cell ? 1 : job.game.geometry.all.count()};
}

int copy_of(const abi::Slot& slot, int me) { return slot.has(abi::Axis::player) ? me : 0; }

// Returns the values of an enumeration.
Values read_domain(Job& job, const Value& values, abi::Slot& slot) {
  if (values.type == Type::list && !values.members->empty()) {
    Values listed = multiset(job, values);
    if (listed[0].type == Type::piece) listed.insert(listed.begin(), of(Type::piece, job.terms.number(-1)));
    Values items = distinct_items(job, listed);
    slot.domain = abi::Domain::enumeration;
    for (const Value& item : items) slot.names.push_back(item_name(job, item));
    return items;
  }
  if (values.type != Type::range)
    fail_type(job, values, tr("a range such as `0..9`, a list, or `flag`, `cell` or `cells`,"));
  slot.minimum = values.term->range.low;
  slot.maximum = values.last->range.high;
  if (slot.minimum > slot.maximum)
    job.report.fail("empty-range", values.span, tr("this range has no numbers"));
  if (slot.minimum < -limits::number || slot.maximum > limits::number)
    job.report.fail("number-too-large", values.span, tr("this range is too large"));
  return {};
}

void read_axis(Job& job, const ast::Name& per, abi::Slot& slot) {
  slot.travels = per.text == "piece";
  slot.axes = {per.text == "player" ? abi::Axis::player : abi::Axis::cell};
  if (slot.travels && job.description.stacks.kinds != abi::absent)
    job.report.fail("state-scope", per.span, tr("pieces in stacks cannot have state of their own"),
                    tr("make each value a kind of piece"));
  if (per.text != "player" &&
      (slot.travels ? slot.holds_cells() : per.text != "cell" || slot.domain == abi::Domain::cells)) {
    job.report.fail(
        "state-scope", per.span,
        tr("state is kept `per player`, `per cell` unless it is `cells`, or `per piece` unless it "
           "is `cell` or `cells`"));
  }
}

const Term* index_among_items(const Emitter& emit, int slot, const Value& value) {
  Job& job = emit.job;
  const Values& items = job.draft.items.at(slot);
  const Value typed{.type = items[0].type, .term = term(job, value, items[0].type), .span = value.span};
  std::vector<const Term*> values;
  for (const Value& item : items) values.push_back(item.term);
  if (are_consecutive(values) &&
      typed.term->range.within({values.front()->number(), values.back()->number()}))
    return job.terms.arithmetic(Operator::subtract, typed.term, values.front());
  const Term* is_stray = job.terms.is_zero(amount_of(job, items, typed));
  const abi::Slot& stored = job.description.schema.slots[slot];
  const std::string names = fmt::format("{}", fmt::join(stored.names, ", "));
  if (is_stray->is_true())
    job.report.fail("out-of-range", value.span,
                    tr("`{}` holds one of {}, and this never fits", stored.name, names));
  emit.fault_if(is_stray, tr_later("`{}` holds one of {}, and was given something else", stored.name, names));
  const Term* index = job.terms.number(0);
  for (std::int64_t i = 1; i < std::ssize(items); ++i)
    index = job.terms.choice(job.terms.equal(typed.term, items[i].term), job.terms.number(i), index);
  return index;
}

// A view shows that anyway, so to set it gives nothing away.
bool is_first_value(Job& job, int slot, int me, const Term* value) {
  const std::vector<const Term*>& firsts = job.draft.first_values[slot];
  const int copy = copy_of(job.description.schema.slots[slot], me);
  return copy < std::ssize(firsts) && job.terms.equal(value, firsts[copy])->is_true();
}

}  // namespace

void declare_state(Job& job, const Symbol& symbol) {
  const ast::State& written = *as<ast::State>(symbol);
  abi::Slot slot{.name = symbol.name.text, .domain = domain_of(written.type)};
  Values items;
  if (written.range != nullptr)
    items = read_domain(job, evaluate(job, *written.range, Context::of_kinds(0)), slot);
  if (written.per) read_axis(job, *written.per, slot);
  slot.secrecy = secrecy_of(job, written.seen_by, slot);
  const int index = job.draft.indices[&symbol] = job.description.schema.declare(std::move(slot));
  if (!items.empty()) job.draft.items[index] = items;
}

void write_first_value(Job& job, const Symbol& symbol, model::Block& out) {
  if (!job.draft.indices.contains(&symbol)) return;
  const int index = job.draft.indices.at(&symbol);
  const abi::Slot slot = job.description.schema.slots[index];
  for (int me = 0; me < (slot.has(abi::Axis::player) ? job.game.players() : 1); ++me) {
    const Context context =
        slot.domain == abi::Domain::enumeration ? Context::of_kinds(me) : Context::of(Setting::constant, me);
    attempt([&] {
      write_slot(job, index, me, slot.has(abi::Axis::cell) ? job.terms.cells(job.game.geometry.all) : nullptr,
                 evaluate(job, *as<ast::State>(symbol)->initial, context), context, out);
      job.draft.first_values[index].push_back(as_effect<model::Store>(out.back())->value);
    });
  }
}

Value read_slot(Job& job, int slot, int me, const Term* at) {
  const abi::Slot& stored = job.description.schema.slots[slot];
  const Type type = type_of(stored);
  const Term* read =
      job.terms.make({model::Stored{slot, copy_of(stored, me), at}, sort_of(type), range_of(job, stored)});
  if (stored.domain != abi::Domain::enumeration) return of(type, read);
  const Values& items = job.draft.items.at(slot);
  std::vector<const Term*> values;
  for (const Value& item : items) values.push_back(item.term);
  Value result = of(items[0].type, selected(job, read, values));
  if (result.type == Type::word) result.members = std::make_shared<const Values>(items);
  return result;
}

void write_slot(Job& job, int slot, int me, const Term* at, const Value& value, const Context& context,
                model::Block& out) {
  const abi::Slot& stored = job.description.schema.slots[slot];
  const Emitter emit{job, out, value.span, context};
  const Term* made = stored.domain == abi::Domain::enumeration ? index_among_items(emit, slot, value)
                                                               : term(job, value, type_of(stored));
  const Range allowed = range_of(job, stored);
  int fault = abi::absent;
  if (made->sort != Sort::flag && !made->range.within(allowed)) {
    const std::string range = fmt::format("{}..{}", allowed.low, allowed.high);
    if (made->range.low > allowed.high || made->range.high < allowed.low) {
      job.report.fail("out-of-range", value.span,
                      stored.holds_cells() ? tr("`{}` holds one cell, and this never fits", stored.name)
                                           : tr("`{}` holds {}, and this never fits", stored.name, range));
    }
    fault = job.draft.fault(
        stored.holds_cells()
            ? tr_later("`{}` holds one cell, and was given a value that does not fit", stored.name)
            : tr_later("`{}` holds {}, and was given a value that does not fit", stored.name, range),
        value.span, context.rule);
  }
  if (!is_first_value(job, slot, me, made)) conceal_if_secret(emit, slot);
  emit.effect(model::Store{slot, copy_of(stored, me), at, made}, fault);
}

void for_each_holder(const Emitter& emit, const ast::Place& place, int slot,
                     const std::function<void(int, model::Block&)>& write) {
  Job& job = emit.job;
  if (place.player == nullptr) return write(emit.context.me, emit.out);
  if (!job.description.schema.slots[slot].has(abi::Axis::player)) {
    job.report.fail("cannot-assign", place.span, tr("`{}` is the same for all players", place.call.name.text),
                    tr("declare it `per player`"));
  }
  const Term* who = term(job, evaluate(job, *place.player, emit.context), Type::player);
  if (!who->is_constant()) who = emit.keep(who, who->range);
  for (int seat = 0; seat < job.game.players(); ++seat)
    emit.guarded(job.terms.equal(who, seat), [&](model::Block& out) { write(seat, out); });
}

abi::Secrecy secrecy_of(Job& job, const std::optional<ast::Name>& seen_by, const abi::Slot& slot) {
  if (!seen_by) return abi::Secrecy::open;
  job.description.has_secrets = true;
  if (seen_by->text == "nobody") return abi::Secrecy::seen_by_nobody;
  if (seen_by->text == "owner" && (slot.has(abi::Axis::player) || slot.has(abi::Axis::cell)))
    return abi::Secrecy::seen_by_owner;
  job.report.fail(
      "state-scope", seen_by->span,
      tr("a secret is `seen by nobody`, or `seen by owner` if it is kept per player, piece or cell"));
}

void conceal_if_secret(const Emitter& emit, int slot) {
  const Context& context = emit.context;
  const bool may_be_move = context.really_in(Setting::move) || context.really_in(Setting::setup) ||
                           context.really_in(Setting::turn);
  if (may_be_move && emit.job.description.schema.slots[slot].secrecy != abi::Secrecy::open)
    emit.effect(model::Conceal{});
}

void hide_secrets(const Emitter& emit) {
  Job& job = emit.job;
  const int viewer = emit.context.me;
  for (int index = 0; index < std::ssize(job.description.schema.slots); ++index) {
    const abi::Slot& slot = job.description.schema.slots[index];
    if (slot.secrecy == abi::Secrecy::open) continue;
    const bool shows_own = slot.secrecy == abi::Secrecy::seen_by_owner;
    const Term* at = nullptr;
    if (slot.has(abi::Axis::cell))
      at =
          shows_own ? job.terms.complement(job.terms.some_cells(model::Owned{viewer})) : job.terms.anywhere();
    for (int player = 0; player < (slot.has(abi::Axis::player) ? job.game.players() : 1); ++player) {
      if (shows_own && at == nullptr && player == viewer) continue;
      if (slot.has(abi::Axis::item)) {
        hide_pile(emit, index, player);
      } else if (player < std::ssize(job.draft.first_values[index])) {
        emit.effect(model::Store{index, player, at, job.draft.first_values[index][player]});
      }
    }
  }
}

}  // namespace gamec::elaborate
