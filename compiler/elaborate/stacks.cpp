#include "elaborate/stacks.h"

#include "base/limits.h"
#include "elaborate/effects.h"
#include "elaborate/expressions.h"
#include "elaborate/lists.h"
#include "i18n/tr.h"

namespace gamec::elaborate {

void declare_stacks(Job& job, const Symbol& symbol) {
  the_board(job, symbol.name.span);
  const Value written = evaluate(job, *as<ast::Stacks>(symbol)->height, {});
  const std::int64_t height = constant(job, written);
  if (height < 2 || height > limits::stack_height)
    job.report.fail("stack-height", written.span,
                    tr("stacks can be from 2 to {} pieces high", limits::stack_height));
  job.description.schema.shape.depths = static_cast<int>(height) - 1;
  const auto add = [&](std::string name, abi::Axis axis) {
    while (job.symbols.find(Space::value, name) != nullptr) name += '_';
    return job.draft.add_slot(
        {.name = std::move(name), .domain = abi::Domain::cells, .axes = {axis, abi::Axis::depth}});
  };
  job.description.stacks = {add("stacked", abi::Axis::kind), add("stacked_by", abi::Axis::player)};
  job.draft.has_neutral = may_have_neutral(job);
}

Stacks::Stacks(Job& job, const Span& use)
    : deepest(job.description.schema.shape.depths),
      job_(job),
      terms_(job.terms),
      kinds_(static_cast<int>(job.description.pieces.size())) {
  if (!has_stacks(job))
    job.report.fail("no-stacks", use, tr("in this game a cell holds only one piece"),
                    tr("declare `stacks up to 8`, or as many as a cell can hold"));
}

const Term* Stacks::layer(int index, int level) const {
  const int kind = index - job_.game.players();
  if (level > deepest) return terms_.cells({});
  if (level == 0)
    return kind < 0 ? terms_.some_cells(model::Owned{index}) : terms_.some_cells(model::OfKind{kind});
  const abi::Stacks& slots = job_.description.stacks;
  return terms_.some_cells(model::Stored{kind < 0 ? slots.owners : slots.kinds,
                                         ((kind < 0 ? index : kind) * deepest) + level - 1});
}

void Stacks::store(const Emitter& emit, int index, int level, const Term* cells) const {
  const auto& place = std::get<model::Stored>(layer(index, level)->form);
  emit.effect(model::Store{place.slot, place.copy, nullptr, cells});
}

const Term* Stacks::of_kind(int kind, int level) const { return layer(job_.game.players() + kind, level); }

const Term* Stacks::owned(int owner, int level) const {
  if (owner < job_.game.players()) return layer(owner, level);
  const Term* rest = filled(level);
  for (int player = 0; player < job_.game.players(); ++player)
    rest = terms_.except(rest, layer(player, level));
  return rest;
}

const Term* Stacks::filled(int level) const {
  if (level == 0) return terms_.some_cells(model::Occupied{});
  const Term* all = terms_.cells({});
  for (int kind = 0; kind < kinds_; ++kind) all = terms_.unite(all, of_kind(kind, level));
  return all;
}

const Term* Stacks::height(const Term* cell) const {
  const Term* total = terms_.number(0);
  for (int level = 0; level <= deepest; ++level)
    total = terms_.arithmetic(
        Operator::add, total,
        terms_.choice(terms_.any(terms_.intersect(cell, filled(level))), terms_.number(1), terms_.number(0)));
  return total;
}

std::vector<const Term*> Stacks::sets_below() const {
  std::vector<const Term*> all;
  for (int level = 1; level <= deepest; ++level) {
    for (int index = 0; index < layers(); ++index) all.push_back(layer(index, level));
  }
  return all;
}

void Stacks::change_below(const Emitter& emit, const std::function<const Term*(const Term*)>& change) const {
  for (int level = 1; level <= deepest; ++level) {
    for (int index = 0; index < layers(); ++index) store(emit, index, level, change(layer(index, level)));
  }
}

void Stacks::take_level(const Emitter& emit, const Term* cells, int level, int from) const {
  for (int index = 0; index < layers(); ++index)
    store(
        emit, index, level,
        terms_.unite(terms_.except(layer(index, level), cells), terms_.intersect(layer(index, from), cells)));
}

void Stacks::need_room(const Emitter& emit, const Term* cells) const {
  emit.fault_if(terms_.any(terms_.intersect(cells, filled(deepest))),
                tr_later("a stack would be more than {} pieces high", deepest + 1));
}

void Stacks::push(const Emitter& emit, const Term* cells, const Term* owner, const Term* kind) const {
  need_room(emit, cells);
  for (int level = deepest; level > 0; --level) take_level(emit, cells, level, level - 1);
  put_top(emit, owner, kind, cells, true);
}

void Stacks::tuck(const Emitter& emit, const Term* cells, const Term* owner, const Term* kind) const {
  need_room(emit, cells);
  for (int level = deepest; level > 0; --level) {
    const Term* bottoms = terms_.except(terms_.intersect(cells, filled(level - 1)), filled(level));
    bottoms = emit.keep(bottoms, bottoms->range);
    for (int index = 0; index < layers(); ++index) {
      const Term* is_this = index < job_.game.players() ? terms_.equal(owner, index)
                                                        : terms_.equal(kind, index - job_.game.players());
      if (!is_this->is_nothing())
        store(emit, index, level,
              terms_.unite(layer(index, level), terms_.choice(is_this, bottoms, terms_.cells({}))));
    }
  }
  put_top(emit, owner, kind, terms_.except(cells, filled(0)), true);
}

void Stacks::lift(const Emitter& emit, const Term* cells, const Term* count) const {
  model::Repeat passes{.least = terms_.arithmetic(Operator::least, count, terms_.number(deepest + 1)),
                       .counts_off = true};
  const Emitter pass = emit.into(passes.body);
  pass.effect(model::Remove{cells});
  for (int owner = 0; owner < job_.game.players() + (job_.draft.has_neutral ? 1 : 0); ++owner) {
    for (int kind = 0; kind < kinds_; ++kind)
      put_top(pass, terms_.number(owner), terms_.number(kind),
              terms_.intersect(cells, terms_.intersect(owned(owner, 1), of_kind(kind, 1))), true);
  }
  for (int level = 1; level <= deepest; ++level) take_level(pass, cells, level, level + 1);
  emit.repeat(std::move(passes), emit.span);
}

// The owner or the kind of the piece that must be at some level of a cell.
const Term* Stacks::which(const Term* cell, const Term* level, bool of_owner) const {
  const int last = of_owner ? job_.game.players() - (job_.draft.has_neutral ? 0 : 1) : kinds_ - 1;
  const Term* found = terms_.number(last);
  for (int index = last; index-- > 0;) {
    const Term* set = terms_.by_number(
        level, deepest + 1, [&](int one) { return of_owner ? owned(index, one) : of_kind(index, one); });
    found = terms_.choice(terms_.any(terms_.intersect(cell, set)), terms_.number(index), found);
  }
  return found;
}

void Stacks::carry(const Emitter& emit, const Term* from, const Term* count, const Term* to,
                   bool goes_under) const {
  const Term* one = terms_.number(1);
  // A piece that goes under is lifted first, so that it may go under its own stack.
  const auto copy = [&](const Emitter& out, const Term* level) {
    const auto kept = [&](const Term* value) {
      return value->is_constant() ? value : out.keep(value, value->range);
    };
    const Term* owner = kept(which(from, level, true));
    const Term* kind = kept(which(from, level, false));
    if (goes_under) lift(out, from, one);
    goes_under ? tuck(out, to, owner, kind) : push(out, to, owner, kind);
  };
  const Term* moves = terms_.intersect(terms_.any(terms_.intersect(from, filled(0))),
                                       terms_.any(goes_under ? to : terms_.except(to, from)));
  emit.guarded(moves, [&](model::Block& block) {
    const Emitter out = emit.into(block);
    if (terms_.equal(count, one)->is_true()) {
      copy(out, terms_.number(0));
      if (!goes_under) lift(out, from, one);
      return;
    }
    const Term* pieces =
        out.keep(terms_.arithmetic(Operator::greatest,
                                   terms_.arithmetic(Operator::least, count, height(from)), terms_.number(0)),
                 {0, deepest + 1});
    const Term* level = goes_under ? terms_.number(0) : out.keep(pieces, {-1, deepest + 1});
    model::Repeat passes{.least = pieces, .counts_off = true};
    const Emitter pass = out.into(passes.body);
    if (!goes_under)
      pass.add(model::Assign{as<model::Variable>(*level)->local,
                             terms_.arithmetic(Operator::subtract, level, one)});
    copy(pass, level);
    out.repeat(std::move(passes), emit.span);
    if (!goes_under) lift(out, from, pieces);
  });
}

void Stacks::cut(const Emitter& emit, const Term* cells, const Term* height) const {
  for (int level = deepest; level >= 0; --level) {
    const Term* gone = terms_.choice(terms_.less(terms_.number(level), height), terms_.cells({}), cells);
    if (gone->is_nothing()) return;
    if (level == 0) return emit.effect(model::Remove{gone});
    for (int index = 0; index < layers(); ++index)
      store(emit, index, level, terms_.except(layer(index, level), gone));
  }
}

void Stacks::check(const Emitter& emit) const {
  for (int level = 1; level <= deepest; ++level) {
    const Term* wrong = terms_.except(filled(level), filled(level - 1));
    const Term* taken = terms_.cells({});
    for (int index = 0; index < layers(); ++index) {
      if (index == job_.game.players()) {
        wrong = terms_.unite(wrong, terms_.except(taken, filled(level)));
        if (!job_.draft.has_neutral) wrong = terms_.unite(wrong, terms_.except(filled(level), taken));
        taken = terms_.cells({});
      }
      wrong = terms_.unite(wrong, terms_.intersect(taken, layer(index, level)));
      taken = terms_.unite(taken, layer(index, level));
    }
    emit.fault_if(terms_.any(wrong), tr_later("the position is not possible: each piece of a stack needs one "
                                              "kind, one owner and a piece above it"));
  }
}

}  // namespace gamec::elaborate
