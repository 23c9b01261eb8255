#include "elaborate/kept_variables.h"

#include <fmt/format.h>

#include "base/limits.h"
#include "i18n/tr.h"
#include "model/free_variables.h"
#include "model/parts.h"

namespace gamec::elaborate {

// Stages share the slots of variables that are alike.
KeptVariables::Slots KeptVariables::slots_for(const std::set<int>& locals, int stage, const Span& span) {
  Slots slots;
  std::map<std::string, int> taken;
  for (const int index : locals) {
    const model::Local& local = job_.game.locals[index];
    if (!local.range.within({-limits::number, limits::number}))
      job_.report.fail("number-too-large", span,
                       tr("a number that is worked out before this is too large to be kept until after it"),
                       tr("bound it with `min` and `max`"));
    abi::Slot wanted{.name = local.name.empty() ? "kept" : "kept_" + local.name, .is_kept_variable = true};
    if (local.sort == Sort::flag) wanted.domain = abi::Domain::flag;
    if (local.sort == Sort::cells)
      wanted.domain = local.range.high <= 1 ? abi::Domain::cell : abi::Domain::cells;
    const std::string sort = fmt::format("{} {}", wanted.name, static_cast<int>(wanted.domain));
    const auto [known, is_new] = job_.kept.try_emplace(fmt::format("{} {}", sort, taken[sort]++));
    if (is_new) known->second = job_.draft.add_slot(wanted);
    abi::Slot& slot = job_.description.schema.slots[slots[index] = known->second];
    if (local.sort == Sort::number)
      std::tie(slot.minimum, slot.maximum) =
          std::pair(std::min(slot.minimum, local.range.low), std::max(slot.maximum, local.range.high));
  }
  return by_stage_[stage] = slots;
}

void KeptVariables::put_away(const Emitter& emit, const Slots& slots) const {
  for (const auto& [local, slot] : slots)
    emit.effect(model::Store{slot, 0, nullptr, job_.terms.variable(local)});
}

void KeptVariables::clear(const Emitter& emit, int local, int slot) const {
  Terms& terms = job_.terms;
  const Sort sort = job_.game.locals[local].sort;
  emit.effect(model::Store{slot, 0, nullptr,
                           sort == Sort::cells  ? terms.cells({})
                           : sort == Sort::flag ? terms.flag(false)
                                                : terms.number(0)});
}

void KeptVariables::take_out(const Emitter& emit, const Slots& slots) const {
  Terms& terms = job_.terms;
  for (const auto& [index, slot] : slots) {
    const model::Local local = job_.game.locals[index];
    const Term* value =
        terms.make({model::Stored{slot}, local.sort,
                    local.sort == Sort::number ? Range{-limits::number, limits::number} : local.range});
    // A position that is given as text may hold anything that the slot can.
    if (local.sort == Sort::number)
      value = terms.arithmetic(Operator::least,
                               terms.arithmetic(Operator::greatest, value, terms.number(local.range.low)),
                               terms.number(local.range.high));
    emit.add(model::Assign{index, value});
    clear(emit, index, slot);
  }
}

void KeptVariables::note(const model::Statement& statement, std::vector<const Term*> conditions) {
  const model::Parts parts = parts_of(statement);
  conditions.insert(conditions.end(), parts.terms.begin(), parts.terms.end());
  if (const auto* assign = as<model::Assign>(statement))
    std::ranges::copy(conditions, std::back_inserter(sources_[assign->local]));
  for (const model::Block* block : parts.blocks) {
    for (const model::Statement& inner : *block) note(inner, conditions);
  }
}

void KeptVariables::conceal(const std::vector<int>& chosen, int decider) {
  for (const int local : chosen) concealed_[local] = decider;
}

// A `view` may hide anything on the board or in the state.
bool KeptVariables::reads_secret(const Term& term, int viewer) const {
  const bool has_view = job_.symbols.find(Space::rule, "view") != nullptr;
  bool found = false;
  model::Traversal traversal;
  traversal.on_term = [&](const Term& part) {
    found = found ||
            (has_view && is<model::Stored, model::Owned, model::OfKind, model::Occupied, model::Times>(part));
    if (const auto* stored = as<model::Stored>(part)) {
      const abi::Slot& slot = job_.description.schema.slots[stored->slot];
      const int holder = stored->copy / std::max<int>(1, static_cast<int>(slot.items.size()));
      const bool is_own =
          slot.secrecy == abi::Secrecy::seen_by_owner && slot.has(abi::Axis::player) && holder == viewer;
      found = found || (slot.secrecy != abi::Secrecy::open && !is_own);
    }
    return !found;
  };
  traversal.visit(term);
  return found;
}

bool KeptVariables::is_hidden(int local, int viewer, std::set<int>& seen) const {
  if (!seen.insert(local).second) return false;
  if (concealed_.contains(local) && concealed_.at(local) != viewer) return true;
  return sources_.contains(local) && std::ranges::any_of(sources_.at(local), [&](const Term* source) {
           return reads_secret(*source, viewer) ||
                  std::ranges::any_of(free_variables(*source),
                                      [&](int other) { return is_hidden(other, viewer, seen); });
         });
}

void KeptVariables::hide() {
  Terms& terms = job_.terms;
  for (int viewer = 0; viewer < job_.game.players(); ++viewer) {
    const Context context = Context::of(Setting::view, viewer);
    const Emitter emit{job_, job_.draft.hidings[viewer], job_.symbols.title, context};
    for (const auto& [stage, slots] : by_stage_) {
      const Term* is_now =
          terms.intersect(terms.equal(terms.stage(), stage), terms.equal(terms.turn_owner(), owner_));
      for (const auto& [local, slot] : slots) {
        std::set<int> seen;
        if (is_hidden(local, viewer, seen))
          emit.guarded(is_now, std::bind_front([&](int one, int place,
                                                   model::Block& out) { clear(emit.into(out), one, place); },
                                               local, slot));
      }
    }
  }
}

}  // namespace gamec::elaborate
