#include "elaborate/effects.h"

#include "elaborate/boards.h"
#include "elaborate/expressions.h"
#include "elaborate/stacks.h"
#include "elaborate/values.h"
#include "i18n/tr.h"

namespace gamec::elaborate {
namespace {

std::vector<int> travelling_slots(const Job& job) {
  std::vector<int> found;
  for (const auto& [slot, values] : job.draft.first_values) {
    if (job.description.schema.slots[slot].travels && !values.empty()) found.push_back(slot);
  }
  return found;
}

bool are_pieces_plain(const Job& job) { return !has_stacks(job) && travelling_slots(job).empty(); }

const Term* as_it_is_now(const Emitter& emit, const Term* value) {
  return value->is_constant() ? value : emit.keep(value, value->range);
}

const Term* travelling_value(Job& job, int slot, const Term* cell) {
  const abi::Slot& stored = job.description.schema.slots[slot];
  return job.terms.make({model::Stored{slot, 0, cell},
                         stored.domain == abi::Domain::flag ? Sort::flag : Sort::number,
                         {stored.minimum, stored.maximum}});
}

// Takes away all that goes with the top pieces of some cells.
void clear_rest(const Emitter& emit, const Term* cells) {
  Job& job = emit.job;
  for (const int slot : travelling_slots(job))
    emit.effect(model::Store{slot, 0, cells, job.draft.first_values[slot][0]});
  if (has_stacks(job))
    Stacks(job, emit.span).change_below(emit, [&](const Term* set) { return job.terms.except(set, cells); });
}

void remove_all(const Emitter& emit, const Term* cells) {
  if (!are_pieces_plain(emit.job)) cells = as_it_is_now(emit, cells);
  clear_rest(emit, cells);
  emit.effect(model::Remove{cells});
}

void put(const Emitter& emit, const Term* owner, const Term* kind, const Term* cells,
         ast::Level level = ast::Level::instead) {
  Job& job = emit.job;
  if ((level == ast::Level::instead && are_pieces_plain(job)) || owner->range.low > job.game.players())
    return put_top(emit, owner, kind, cells);
  owner = as_it_is_now(emit, owner);
  kind = as_it_is_now(emit, kind);
  cells = as_it_is_now(
      emit, job.terms.choice(job.terms.less(kind, job.terms.number(0)), job.terms.cells({}), cells));
  if (level == ast::Level::onto) return Stacks(job, emit.span).push(emit, cells, owner, kind);
  if (level == ast::Level::under) return Stacks(job, emit.span).tuck(emit, cells, owner, kind);
  clear_rest(emit, cells);
  put_top(emit, owner, kind, cells);
}

// Of single cells.
void shift_rest(const Emitter& emit, const Term* from, const Term* to) {
  Job& job = emit.job;
  Terms& terms = job.terms;
  emit.guarded(terms.intersect(terms.any(from), terms.any(to)), [&](model::Block& block) {
    const Emitter out = emit.into(block);
    for (const int slot : travelling_slots(job)) {
      const Term* value = as_it_is_now(out, travelling_value(job, slot, from));
      out.effect(model::Store{slot, 0, from, job.draft.first_values[slot][0]});
      out.effect(model::Store{slot, 0, to, value});
    }
    if (!has_stacks(job)) return;
    Stacks(job, emit.span).change_below(out, [&](const Term* set) {
      return terms.unite(terms.except(set, terms.unite(from, to)),
                         terms.choice(terms.any(terms.intersect(set, from)), to, terms.cells({})));
    });
  });
}

// The cells at which each bit of a travelling value is set.
std::vector<const Term*> planes_of(Job& job, int slot, const Term* cells) {
  Terms& terms = job.terms;
  const abi::Slot stored = job.description.schema.slots[slot];
  const int local = job.draft.add_local("", Sort::cells, {1, 1});
  const Term* value = travelling_value(job, slot, terms.variable(local));
  std::vector<const Term*> planes;
  for (std::int64_t bit = 1; bit <= stored.maximum - stored.minimum; bit *= 2) {
    const Term* is_set = value;
    if (value->sort == Sort::number) {
      const Term* rest = terms.arithmetic(
          Operator::divide, terms.arithmetic(Operator::subtract, value, terms.number(stored.minimum)),
          terms.number(bit));
      is_set = terms.equal(terms.arithmetic(Operator::remainder, rest, terms.number(2)), 1);
    }
    planes.push_back(terms.some_cells(
        model::Gather{local, cells, terms.choice(is_set, terms.variable(local), terms.cells({}))}));
  }
  return planes;
}

void store_planes(const Emitter& emit, int slot, const std::vector<const Term*>& planes, const Term* cells) {
  Terms& terms = emit.job.terms;
  const abi::Slot stored = emit.job.description.schema.slots[slot];
  emit.for_each_cell(cells, emit.span, [&](const Term* cell, model::Block& out) {
    const Term* value = terms.number(stored.minimum);
    for (std::int64_t bit = 1; const Term* plane : planes)
      value = terms.arithmetic(Operator::add, value,
                               terms.choice(terms.any(terms.intersect(cell, plane)),
                                            terms.number(std::exchange(bit, 2 * bit)), terms.number(0)));
    value = terms.arithmetic(Operator::least, value, terms.number(stored.maximum));
    emit.into(out).effect(
        model::Store{slot, 0, cell, stored.domain == abi::Domain::flag ? terms.equal(value, 1) : value});
  });
}

}  // namespace

std::vector<const Term*> travelling_planes(Job& job) {
  std::vector<const Term*> all;
  for (const int slot : travelling_slots(job))
    std::ranges::copy(planes_of(job, slot, job.terms.some_cells(model::Occupied{})), std::back_inserter(all));
  return all;
}

bool may_have_neutral(const Job& job) {
  if (job.draft.is_finished) return job.draft.has_neutral;
  return std::ranges::any_of(job.symbols.references.uses, [](const auto& use) {
    return use.first->text == "neutral" || use.first->text == "owner";
  });
}

void put_top(const Emitter& emit, const Term* owner, const Term* kind, const Term* cells, bool is_stacked) {
  Job& job = emit.job;
  const int neutral = job.game.players();
  if (owner->range.low < 0)
    job.report.fail("not-a-seat", emit.span, tr("`chance` owns no pieces"),
                    tr("a piece that is nobody's is `neutral`"));
  if (owner->range.low > neutral) return;
  if (owner->range.high > neutral)
    job.report.fail("not-a-seat", emit.span,
                    tr("with these options, the owner could be a player who has no seat"));
  if (owner->range.high == neutral) {
    if (job.draft.is_finished && !job.draft.has_neutral)
      job.report.fail("not-kept", emit.span, tr("this game has no neutral pieces"));
    job.draft.has_neutral = true;
  }
  if (!emit.context.really_in(Setting::setup)) {
    const auto known = job.draft.property_values.find(kind);
    for (const Range& kinds :
         known != job.draft.property_values.end() ? known->second : std::vector{kind->range}) {
      for (auto placed = std::max<std::int64_t>(kinds.low, 0); placed <= kinds.high; ++placed)
        job.game.placed_pieces.insert(static_cast<int>(placed));
    }
  }
  // `piece_at` an empty cell is no kind, and putting that puts nothing.
  cells = job.terms.choice(job.terms.less(kind, job.terms.number(0)), job.terms.cells({}), cells);
  emit.effect(model::Put{cells, owner, kind, is_stacked});
}

void put(const Emitter& emit, const ast::Put& written) {
  Job& job = emit.job;
  Value piece = evaluate(job, *written.piece, emit.context);
  Value owner =
      written.owner != nullptr ? evaluate(job, *written.owner, emit.context) : player(job, emit.context.me);
  if (written.owner == nullptr && piece.type == Type::player && job.description.pieces.size() == 1)
    owner = std::exchange(piece, of(Type::piece, job.terms.number(0)));
  const Term* whose = term(job, owner, Type::player);
  const Term* kind = term(job, piece, Type::piece);
  put(emit, whose, kind, cells(job, evaluate(job, *written.cells, emit.context)), written.level);
}

void put_picture(const Emitter& emit, const ast::PutPicture& written) {
  Job& job = emit.job;
  std::map<std::string, std::pair<const Term*, const Term*>> legend;
  for (const auto& [mark, piece] : board::usual_legend(job.description))
    legend[mark] = {job.terms.number(piece.first), job.terms.number(piece.second)};
  for (const ast::PutPicture::Legend& entry : written.legend) {
    legend[entry.mark.text] = {term(job, evaluate(job, *entry.owner, emit.context), Type::player),
                               term(job, evaluate(job, *entry.piece, emit.context), Type::piece)};
  }
  std::map<std::string, CellSet> found;
  const auto is_mark = [&](const std::string& mark) { return mark == "." || legend.contains(mark); };
  for (const auto& [bit, mark] : marks(job, written.picture, is_mark)) found[mark].insert(bit);
  remove_all(emit, job.terms.anywhere());
  for (const auto& [mark, cells] : found) {
    if (mark != ".") put(emit, legend[mark].first, legend[mark].second, job.terms.cells(cells));
  }
}

void remove(const Emitter& emit, const Value& pieces) {
  if (pieces.type != Type::top) return remove_all(emit, cells(emit.job, pieces));
  Stacks(emit.job, pieces.span).lift(emit, as_it_is_now(emit, pieces.term), pieces.last);
}

void shift(const Emitter& emit, const Value& pieces, const Term* to, ast::Level level) {
  Job& job = emit.job;
  const Term* from = pieces.type == Type::top ? pieces.term : cells(job, pieces);
  if (from->range.low > 1 || to->range.low > 1)
    emit.job.report.fail("shift-many", emit.span,
                         tr("`shift` moves one piece to one cell, but this names several"));
  const i18n::Message too_many = tr_later("`shift` was given more than one cell");
  const bool is_whole = pieces.type != Type::top && level == ast::Level::instead;
  if (is_whole && are_pieces_plain(job)) {
    const bool may_be_several = from->range.high > 1 || to->range.high > 1;
    return emit.effect(model::Shift{from, to}, may_be_several
                                                   ? job.draft.fault(too_many, emit.span, emit.context.rule)
                                                   : abi::absent);
  }
  for (const Term** cell : {&from, &to}) {
    emit.fault_if(job.terms.less(job.terms.number(1), job.terms.count(*cell)), too_many);
    *cell = as_it_is_now(emit, job.terms.first(*cell));
  }
  if (is_whole) {
    shift_rest(emit, from, to);
    return emit.effect(model::Shift{from, to});
  }
  const Stacks stacks(job, emit.span);
  const Term* count =
      pieces.type == Type::top ? as_it_is_now(emit, pieces.last) : job.terms.number(stacks.deepest + 1);
  if (level == ast::Level::instead) {
    remove_all(emit, job.terms.choice(job.terms.any(from), job.terms.except(to, from), job.terms.cells({})));
    stacks.cut(emit, job.terms.intersect(from, to), count);
  }
  stacks.carry(emit, from, count, to, level == ast::Level::under);
}

// All is worked out before anything moves. Where two pieces come to one cell, that is a fault.
void shift_along(const Emitter& emit, const Term* cells, const Path* way) {
  Job& job = emit.job;
  Terms& terms = job.terms;
  cells = as_it_is_now(emit, terms.intersect(cells, terms.some_cells(model::Occupied{})));
  const auto moved = [&](const Term* set) {
    return as_it_is_now(emit, terms.walk(terms.intersect(set, cells), way));
  };
  const Term* landings = moved(cells);
  const int local = job.draft.add_local("", Sort::cells, {1, 1});
  const Term* ends = terms.count(terms.walk(terms.variable(local), way));
  const Term* arrivals =
      terms.choice(terms.less(terms.number(1), ends), terms.number(job.game.geometry.all.count() + 1), ends);
  if (!is<model::Step>(*way) || way->picks) {
    const Term* all = terms.make(
        {model::Gather{local, cells, arrivals}, Sort::number, arrivals->range * Range{0, cells->range.high}});
    emit.fault_if(terms.less(terms.count(landings), all),
                  tr_later("`shift … along` leads one piece to two cells, or two pieces to one"));
  }
  std::vector<const Term*> owners;
  std::vector<const Term*> kinds;
  std::vector<const Term*> below;
  std::map<int, std::vector<const Term*>> planes;
  for (int owner = 0; owner < job.game.players() + (may_have_neutral(job) ? 1 : 0); ++owner)
    owners.push_back(moved(terms.some_cells(model::Owned{owner})));
  for (int kind = 0; kind < std::ssize(job.description.pieces); ++kind)
    kinds.push_back(moved(terms.some_cells(model::OfKind{kind})));
  if (has_stacks(job))
    std::ranges::transform(Stacks(job, emit.span).sets_below(), std::back_inserter(below), moved);
  for (const int slot : travelling_slots(job))
    std::ranges::transform(planes_of(job, slot, cells), std::back_inserter(planes[slot]), moved);
  remove_all(emit, terms.unite(cells, landings));
  for (int owner = 0; owner < std::ssize(owners); ++owner) {
    for (int kind = 0; kind < std::ssize(kinds); ++kind)
      put_top(emit, terms.number(owner), terms.number(kind), terms.intersect(owners[owner], kinds[kind]));
  }
  auto arrived = below.begin();
  if (has_stacks(job))
    Stacks(job, emit.span).change_below(emit, [&](const Term* set) { return terms.unite(set, *arrived++); });
  for (const auto& [slot, bits] : planes) store_planes(emit, slot, bits, landings);
}

}  // namespace gamec::elaborate
