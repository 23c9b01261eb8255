#include "elaborate/emit.h"

#include "base/limits.h"
#include "elaborate/wholesale.h"
#include "i18n/tr.h"
#include "model/parts.h"

namespace gamec::elaborate {

void Emitter::add(model::Statement::Form form, int fault) const {
  job.budget.spend(span);
  model::Statement made{std::move(form), span, context.rule, fault};
  made.chooses = is<model::Choose>(made);
  for (const model::Block* block : parts_of(made).blocks)
    made.chooses = made.chooses || std::ranges::any_of(*block, &model::Statement::chooses);
  if (is<model::Choose, model::Require>(made) && context.look_depth == 0) {
    made.cases = std::exchange(job.cases.found, {});
    job.cases.locals = static_cast<int>(job.game.locals.size());
  }
  out.push_back(std::move(made));
}

const Term* Emitter::keep(const Term* value, Range range, const std::string& name) const {
  const int local = job.draft.add_local(name, value->sort, range);
  add(model::Assign{local, value});
  return job.terms.variable(local);
}

void Emitter::guarded(const Term* condition, const std::function<void(model::Block&)>& body) const {
  if (condition->is_nothing()) return;
  if (condition->is_true()) return body(out);
  model::Branch branch{condition};
  body(branch.then);
  add(std::move(branch));
}

void Emitter::fault_if(const Term* condition, const i18n::Message& cause) const {
  if (condition->is_nothing()) return;
  add(model::Assign{job.draft.add_local("", Sort::number, {0, 0}),
                    job.terms.choice(condition, job.terms.number(1), job.terms.number(0))},
      job.draft.fault(cause, span, context.rule));
}

void Emitter::repeat(model::Repeat repeat, const Span& loop, int fault) const {
  if (repeat.most_passes() > limits::repetitions) {
    job.report.fail("too-many-passes", loop, tr("this can be more than {}", limits::repetitions),
                    tr("bound it with `min`"));
  }
  if (repeat.most != nullptr &&
      (repeat.body.empty() || as_choice<model::FromCells>(repeat.body[0]) == nullptr)) {
    job.report.fail("repeat-without-choice", loop,
                    tr("a `repeat` over a range must begin by choosing a cell"),
                    tr("the move's text then shows how many passes were made"));
  }
  at(loop).add(std::move(repeat), fault);
}

void Emitter::for_each_cell(const Term* cells, const Span& loop,
                            const std::function<void(const Term*, model::Block&)>& body) const {
  const Term* rest = keep(cells, {0, cells->range.high});
  model::Repeat passes{.least = job.terms.count(rest), .counts_off = true};
  const Emitter pass = into(passes.body);
  const Term* cell = pass.keep(job.terms.first(rest), {0, 1});
  pass.add(model::Assign{as<model::Variable>(*rest)->local, job.terms.except(rest, cell)});
  const std::size_t counting = passes.body.size();
  body(cell, passes.body);
  if (!write_wholesale(*this, std::span(passes.body).subspan(counting), cell, rest))
    repeat(std::move(passes), loop);
}

void after_each(const Emitter& emit, model::Block& block,
                const std::function<void(const model::Statement&, const Emitter&)>& write) {
  for (model::Statement& statement : std::exchange(block, {})) {
    if (auto* branch = std::get_if<model::Branch>(&statement.form)) {
      after_each(emit, branch->then, write);
      after_each(emit, branch->otherwise, write);
    }
    if (auto* loop = std::get_if<model::Repeat>(&statement.form)) after_each(emit, loop->body, write);
    model::Block added;
    write(statement, emit.into(added));
    block.push_back(std::move(statement));
    std::ranges::move(added, std::back_inserter(block));
  }
}

void after_each_cell(const Emitter& emit, model::Block& block,
                     const std::function<void(const Emitter&, const Term*)>& write) {
  after_each(emit, block, [&](const model::Statement& statement, const Emitter& after) {
    const auto* choice = as<model::Choose>(statement);
    if (choice != nullptr && is<model::FromCells, model::FromShapes>(*choice))
      write(after, emit.job.terms.variable(choice->local));
  });
}

}  // namespace gamec::elaborate
