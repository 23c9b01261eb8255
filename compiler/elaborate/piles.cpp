#include "elaborate/piles.h"

#include "base/limits.h"
#include "elaborate/calls.h"
#include "elaborate/expressions.h"
#include "elaborate/lists.h"
#include "elaborate/slots.h"
#include "i18n/tr.h"

namespace gamec::elaborate {
namespace {

constexpr std::int64_t least_capacity = 64;

const abi::Slot& slot_at(const Job& job, int slot) { return job.description.schema.slots[slot]; }
int copy_for(const abi::Slot& slot, int player, std::size_t item) {
  return static_cast<int>(((slot.has(abi::Axis::player) ? player : 0) * slot.items.size()) + item);
}

const Term* count_in(Job& job, int slot, int player, std::size_t item) {
  return job.terms.make({model::Stored{slot, copy_for(slot_at(job, slot), player, item)},
                         Sort::number,
                         {0, slot_at(job, slot).maximum}});
}

Values contents_of(Job& job, const ast::Pile& written, int player) {
  Values all;
  for (const ast::Expression& part : written.contents)
    std::ranges::copy(multiset(job, evaluate(job, part, Context::of_kinds(player))), std::back_inserter(all));
  return all;
}

Values items_of(Job& job, const ast::Pile& written, const Values& contents) {
  if (written.items == nullptr && !contents.empty()) return contents;
  if (written.items == nullptr) return members(job, all_kinds(job));
  const auto* named = as<ast::Call>(*written.items);
  const Symbol* other = named == nullptr ? nullptr : job.use(named->name).symbol;
  if (other == nullptr || !is<ast::Pile>(*other))
    return multiset(job, evaluate(job, *written.items, Context::of_kinds(0)));
  if (!job.draft.indices.contains(other) && !job.report.diagnostics.has_errors())
    job.report.fail("not-constant", named->span, tr("what `{}` can hold is not known yet", named->name.text),
                    tr("declare that pile first"));
  return job.draft.items.at(index_of(job, *other));
}

// Returns how many things it starts with.
std::int64_t declare_pile(Job& job, const Symbol& symbol) {
  const ast::Pile& written = *as<ast::Pile>(symbol);
  abi::Slot slot{.name = symbol.name.text, .axes = {abi::Axis::item}};
  if (written.per && written.per->text != "player")
    job.report.fail("state-scope", written.per->span, tr("a pile is shared, or kept `per player`"));
  if (written.per) slot.axes.insert(slot.axes.begin(), abi::Axis::player);
  slot.secrecy = secrecy_of(job, written.seen_by, slot);
  Values contents;
  for (int player = 0; player < (written.per ? job.game.players() : 1); ++player)
    std::ranges::copy(contents_of(job, written, player), std::back_inserter(contents));
  const Values items = distinct_items(job, items_of(job, written, contents));
  if (items.empty())
    job.report.fail("empty-range", symbol.name.span, tr("this pile can hold nothing"),
                    tr("say what it holds, as in `pile hand of 1..13`"));
  for (const Value& item : items) slot.items.push_back(item_name(job, item));
  if (slot.secrecy != abi::Secrecy::open) slot.items.emplace_back(abi::unseen_item);
  if (std::set(slot.items.begin(), slot.items.end()).size() < slot.items.size())
    job.report.fail("bad-word", symbol.name.span,
                    tr("a secret pile cannot hold something called \"{}\"", abi::unseen_item));
  Value all = of(Type::list, contents);
  all.span = symbol.name.span;
  const std::int64_t size = total(job, all, true)->range.high;
  if (size > limits::number / limits::declarations)
    job.report.fail("number-too-large", symbol.name.span, tr("this pile is too large"));
  const int index = job.draft.indices[&symbol] = job.description.schema.declare(std::move(slot));
  job.draft.items[index] = items;
  return size;
}

// Keeps what may change while the pile does.
Values settled(const Emitter& emit, Values things) {
  for (Value& thing : things) {
    if (!thing.has_term()) continue;
    for (const Term** part : {&thing.term, &thing.guard, &thing.weight}) {
      if (*part != nullptr && !(*part)->is_constant()) *part = emit.keep(*part, (*part)->range);
    }
  }
  return things;
}

void check_fit(const Emitter& emit, int slot, const Values& things) {
  Job& job = emit.job;
  const Values& items = job.draft.items.at(slot);
  const std::string name = slot_at(job, slot).name;
  for (const Value& thing : things) {
    const Value typed{.type = items[0].type, .term = term(job, thing, items[0].type), .span = thing.span};
    // An empty cell's kind is nothing, which any pile can take.
    const Term* is_stray = job.terms.is_zero(amount_of(job, items, typed));
    if (typed.type == Type::piece)
      is_stray = job.terms.except(is_stray, job.terms.less(typed.term, job.terms.number(0)));
    is_stray = job.terms.intersect(guard_of(job, thing), is_stray);
    if (is_stray->is_true())
      job.report.fail("out-of-range", thing.span, tr("`{}` cannot hold this", name),
                      tr("list what it can hold after `of`"));
    emit.fault_if(is_stray, tr_later("`{}` was given something that it cannot hold", name));
  }
}

// With `only`, the counts of other items stay as they are.
void change_copy(const Emitter& emit, int slot, int player, std::optional<Operator> operation,
                 const Values& things, const Value* only) {
  Job& job = emit.job;
  const Values& items = job.draft.items.at(slot);
  const std::string name = slot_at(job, slot).name;
  const Range room = {0, slot_at(job, slot).maximum};
  for (std::size_t i = 0; i < items.size(); ++i) {
    const Term* amount = amount_of(job, things, items[i]);
    const Term* is_meant = only != nullptr ? job.terms.equal(only->term, items[i].term)
                           : operation     ? job.terms.complement(job.terms.is_zero(amount))
                                           : job.terms.flag(true);
    if (operation && things.size() == 1 && things[0].weight == nullptr) amount = job.terms.number(1);
    emit.guarded(is_meant, [&](model::Block& out) {
      const Term* count =
          operation ? job.terms.arithmetic(*operation, count_in(job, slot, player, i), amount) : amount;
      const i18n::Message what =
          operation == Operator::subtract
              ? tr_later("`{}` does not hold what was taken from it", name)
              : tr_later("`{}` holds 0 to {} of each thing, and was given more or fewer", name, room.high);
      emit.into(out).effect(
          model::Store{slot, copy_for(slot_at(job, slot), player, i), nullptr, count},
          count->range.within(room) ? abi::absent : job.draft.fault(what, emit.span, emit.context.rule));
    });
  }
}

Values pile_members(Job& job, int slot, int player) {
  Values all = job.draft.items.at(slot);
  for (std::size_t i = 0; i < all.size(); ++i) {
    all[i].weight = count_in(job, slot, player, i);
    all[i].guard = job.terms.less(job.terms.number(0), all[i].weight);
    all[i].span = {};
  }
  return all;
}

Value pile_list(Job& job, int slot, int player) {
  Value list = of(Type::list, pile_members(job, slot, player));
  if (slot_at(job, slot).secrecy != abi::Secrecy::open)
    list.last = count_in(job, slot, player, list.members->size());
  return list;
}

}  // namespace

// Things pass from pile to pile and from the board, so each has room for all of them.
void declare_piles(Job& job) {
  std::vector<const Symbol*> piles = job.symbols.all<ast::Pile>();
  std::int64_t capacity = job.game.geometry.all.count();
  for (const bool is_derived : {false, true}) {
    for (const Symbol* pile : piles) {
      if ((as<ast::Pile>(*pile)->items != nullptr) == is_derived)
        attempt([&] { capacity += declare_pile(job, *pile); });
    }
  }
  for (abi::Slot& slot : job.description.schema.slots) {
    if (slot.has(abi::Axis::item)) slot.maximum = std::max(capacity, least_capacity);
  }
}

void fill_pile(Job& job, const Symbol& pile, model::Block& out) {
  const ast::Pile& written = *as<ast::Pile>(pile);
  const int slot = index_of(job, pile);
  for (int player = 0; player < (written.per ? job.game.players() : 1); ++player) {
    const Context context = Context::of_kinds(player);
    const Emitter emit{job, out, pile.name.span, context};
    const Values contents = contents_of(job, written, player);
    check_fit(emit, slot, contents);
    change_copy(emit, slot, player, Operator::add, contents, nullptr);
  }
}

Value read_pile(Job& job, const Symbol& pile, const ast::Call& use, const Context& context) {
  need_play(job, use.span, context);
  const int slot = index_of(job, pile);
  if (use.arguments.empty()) return pile_list(job, slot, context.me);
  check_arity(job, use, 1,
              tr("`{}` is what the pile holds, and `{}(THING)` how many it holds of that", use.name.text,
                 use.name.text));
  Value wanted = evaluate(job, use.arguments[0], context);
  const Term* count = job.terms.number(0);
  for (const Value& item : pile_members(job, slot, context.me))
    count = job.terms.choice(job.terms.equal(term(job, wanted, item.type), item.term), item.weight, count);
  return of(Type::number, count);
}

void change_pile(const Emitter& emit, const ast::Place& place, std::optional<Operator> operation,
                 const Value& operand) {
  Job& job = emit.job;
  const int slot = index_of(job, *job.use(place.call.name).symbol);
  const bool is_of_one = !place.call.arguments.empty();
  Values things =
      is_of_one ? Values{evaluate(job, place.call.arguments[0], emit.context)} : multiset(job, operand);
  if (is_of_one) {
    check_arity(job, place.call, 1);
    things[0].weight = term(job, operand, Type::number);
  }
  things = settled(emit, std::move(things));
  check_fit(emit, slot, things);
  if (operation != Operator::subtract && !things.empty()) conceal_if_secret(emit, slot);
  for_each_holder(emit, place, slot, [&](int player, model::Block& out) {
    change_copy(emit.into(out), slot, player, operation, things, is_of_one ? things.data() : nullptr);
  });
}

void hide_pile(const Emitter& emit, int slot, int player) {
  Job& job = emit.job;
  const std::size_t items = job.draft.items.at(slot).size();
  Value list = pile_list(job, slot, player);
  list.span = emit.span;
  const Term* size = job.terms.arithmetic(Operator::least, total(job, list, true),
                                          job.terms.number(slot_at(job, slot).maximum));
  emit.effect(model::Store{slot, copy_for(slot_at(job, slot), player, items), nullptr, size});
  for (std::size_t i = 0; i < items; ++i)
    emit.effect(model::Store{slot, copy_for(slot_at(job, slot), player, i), nullptr, job.terms.number(0)});
}

}  // namespace gamec::elaborate
