#include "elaborate/at_once.h"

#include "elaborate/statements.h"
#include "i18n/tr.h"
#include "model/parts.h"

namespace gamec::elaborate {
namespace {

bool is_next(const model::Statement& statement) {
  return as_effect<model::NextStage>(statement) != nullptr ||
         as_effect<model::NextTurn>(statement) != nullptr;
}

// Whether the body, once run, has said `next`.
const Term* watch_for_next(const Emitter& body) {
  Terms& terms = body.job.terms;
  bool may_say = false;
  for_each_statement(body.out, [&](const model::Statement& one) { may_say = may_say || is_next(one); });
  if (!may_say) return terms.flag(false);
  model::Block rest = std::exchange(body.out, {});
  const Term* has_said = body.keep(terms.flag(false), {0, 1});
  after_each(body, rest, [&](const model::Statement& one, const Emitter& after) {
    if (is_next(one)) after.add(model::Assign{as<model::Variable>(*has_said)->local, terms.flag(true)});
  });
  std::ranges::move(rest, std::back_inserter(body.out));
  return has_said;
}

// What is said is never concealed, so it becomes a choice of one word.
void conceal_words(Job& job, model::Block& block) {
  for (model::Statement& statement : block) {
    if (auto* loop = std::get_if<model::Repeat>(&statement.form)) conceal_words(job, loop->body);
    if (auto* branch = std::get_if<model::Branch>(&statement.form)) {
      conceal_words(job, branch->then);
      conceal_words(job, branch->otherwise);
    }
    if (const auto* say = as<model::Say>(statement))
      statement.form =
          model::Choose{model::FromLabels{{{0, say->label}}}, job.draft.add_local("", Sort::number, {0, 0})};
    model::for_each_statement({&statement, 1}, [&](const model::Statement& inner) {
      statement.chooses = statement.chooses || is<model::Choose>(inner);
    });
  }
}

// The states that the body sets. It may change nothing else that another seat could see.
std::set<int> own_states(const Emitter& body) {
  Job& job = body.job;
  std::set<int> slots;
  for_each_statement(body.out, [&](const model::Statement& statement) {
    const auto refuse = [&](const std::string& what) {
      job.report.fail("at-once", statement.span, tr("everyone moves at once here, so {}", what),
                      tr("keep the choice in a state `per player`, and act on it in `rule NAME after {}`",
                         job.description.stages[body.context.at_once].name));
    };
    if (const auto* choice = as<model::Choose>(statement);
        choice != nullptr && job.deciders.contains(choice->local))
      refuse(tr("nobody else can decide in the middle of a move"));
    if (const auto* effect = as<model::Effect>(statement);
        effect != nullptr && is<model::Put, model::Remove, model::Shift>(*effect))
      refuse(tr("a move cannot change the board yet"));
    const auto* store = as_effect<model::Store>(statement);
    if (store == nullptr) return;
    const abi::Slot& slot = job.description.schema.slots[store->slot];
    if (!slot.has(abi::Axis::player) ||
        store->copy / std::max<int>(1, static_cast<int>(slot.items.size())) != body.context.me)
      refuse(tr("a move can change only its own player's state"));
    if (slot.secrecy != abi::Secrecy::open) return;
    if (slot.has(abi::Axis::item)) refuse(tr("a move cannot change a pile that the others see"));
    slots.insert(store->slot);
  });
  return slots;
}

void hide_from_others(const Emitter& body, const std::set<int>& slots, bool may_move_again) {
  Job& job = body.job;
  Terms& terms = job.terms;
  const int seat = body.context.me;
  const Term* has_chosen =
      terms.intersect(terms.equal(terms.stage(), body.context.at_once),
                      terms.less(terms.number(may_move_again ? seat - 1 : seat), terms.turn_owner()));
  for (int viewer = 0; viewer < job.game.players(); ++viewer) {
    if (viewer == seat || slots.empty()) continue;
    body.into(job.draft.hidings[viewer]).guarded(has_chosen, [&](model::Block& out) {
      for (const int slot : slots) {
        if (seat < std::ssize(job.draft.first_values[slot]))
          body.into(out).effect(model::Store{slot, seat, nullptr, job.draft.first_values[slot][seat]});
      }
    });
  }
}

}  // namespace

int stage_at_once(Job& job, const model::Move& move, const Span& span) {
  for (const int stage : move.stages) {
    if (!job.draft.stages_at_once.contains(stage)) continue;
    if (move.stages.size() == 1) return stage;
    job.report.fail("at-once", span,
                    tr("everyone moves at once in `{}`, so its moves cannot be those of another stage",
                       job.description.stages[stage].name),
                    tr("write two moves, and put what they share in an `action`"));
  }
  return abi::absent;
}

void go_on_to(const Emitter& emit, int stage) {
  Job& job = emit.job;
  if (job.draft.stages_at_once.contains(stage) && emit.context.at_once != stage) {
    if (emit.context.really_in(Setting::turn))
      job.report.fail("at-once", emit.span,
                      tr("each seat has a turn in this stage, so a turn cannot begin it"),
                      tr("write this in `setup`, in a move, or in a rule after one"));
    emit.effect(model::NextTurn{job.terms.number(0)});
  }
  emit.effect(model::NextStage{stage});
}

void keep_seats_in_step(const Emitter& body) {
  Job& job = body.job;
  const int stage = body.context.at_once;
  const bool is_main_at_once = job.draft.stages_at_once.contains(0);
  if (stage == abi::absent && !is_main_at_once) return;
  const Term* has_said_next = watch_for_next(body);
  if (stage != abi::absent) {
    hide_from_others(body, own_states(body), !has_said_next->is_nothing());
    conceal_words(job, body.out);
    body.effect(model::Conceal{});
  }
  body.guarded(job.terms.complement(has_said_next), [&](model::Block& out) {
    const int following = stage == abi::absent ? 0 : (body.context.me + 1) % job.game.players();
    if (following != 0 || stage == abi::absent) {
      body.into(out).effect(model::NextTurn{job.terms.number(following)});
      return body.into(out).effect(model::NextStage{std::max(stage, 0)});
    }
    const std::string& name = job.description.stages[stage].name;
    if (job.symbols.find(Space::rule, name) == nullptr)
      write_attached(job, ast::Side::after, name, Context::of(Setting::move, body.context.me), out);
  });
}

}  // namespace gamec::elaborate
