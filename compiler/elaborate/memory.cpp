#include "elaborate/memory.h"

#include "base/limits.h"
#include "elaborate/slots.h"
#include "i18n/tr.h"
#include "model/parts.h"

namespace gamec::elaborate {
namespace {

Value remembered(Job& job, int& index, const abi::Slot& slot, const Span& use) {
  if (index == abi::absent && job.draft.is_finished)
    job.report.fail("not-kept", use, tr("no rule reads `{}`, so it is not kept", slot.name));
  if (index == abi::absent) index = job.draft.add_slot(slot);
  return read_slot(job, index, 0, nullptr);
}

// A concealed move leaves no trace.
void keep_last_move(Job& job, model::Block& body, const model::NamedRule& rule) {
  Terms& terms = job.terms;
  const Context context;
  bool conceals = false;
  for_each_statement(body, [&](const model::Statement& statement) {
    conceals = conceals || as_effect<model::Conceal>(statement) != nullptr;
  });
  model::Block whole;
  const Emitter emit{job, whole, rule.span, context};
  const Term* chosen = emit.keep(terms.cells({}), {0, job.game.geometry.all.count()});
  if (!conceals) {
    after_each_cell(emit, body, [&](const Emitter& after, const Term* cell) {
      after.add(model::Assign{as<model::Variable>(*chosen)->local, terms.unite(chosen, cell)});
    });
  }
  std::ranges::move(body, std::back_inserter(whole));
  emit.effect(model::Store{job.draft.last_move, 0, nullptr, chosen});
  body = std::move(whole);
}

}  // namespace

Value last_move(Job& job, const Span& use) {
  return remembered(job, job.draft.last_move, {.name = "last_move", .domain = abi::Domain::cells}, use);
}

Value turn_number(Job& job, const Span& use) {
  return remembered(job, job.draft.turn_number, {.name = "turn_number", .maximum = limits::number}, use);
}

void keep_memories(Job& job) {
  Terms& terms = job.terms;
  for (int owner = 0; owner < job.game.players(); ++owner) {
    for (model::Move& move : job.game.moves) {
      const bool is_by_chance = job.description.stages[move.stages[0]].deciders[owner] == abi::chance;
      if (job.draft.last_move != abi::absent && !is_by_chance)
        keep_last_move(job, move.bodies[owner], job.game.rules[move.rule]);
    }
    if (job.draft.turn_number == abi::absent) continue;
    const Term* next = terms.arithmetic(Operator::add, turn_number(job, {}).term, terms.number(1));
    const model::Store store{job.draft.turn_number, 0, nullptr,
                             terms.arithmetic(Operator::least, next, terms.number(limits::number))};
    model::Block& block = job.game.before_turn[owner];
    block.insert(block.begin(), {model::Effect{store}, job.symbols.title});
  }
}

}  // namespace gamec::elaborate
