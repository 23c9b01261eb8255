#include "elaborate/variables.h"

#include "base/limits.h"
#include "elaborate/calls.h"
#include "elaborate/expressions.h"
#include "elaborate/piles.h"
#include "elaborate/slots.h"
#include "elaborate/values.h"
#include "i18n/tr.h"

namespace gamec::elaborate {
namespace {

// A value that cannot change needs no place of its own.
Value fixed(const Emitter& emit, Value value, const std::string& name = {}) {
  if (!value.has_term() || value.term->is_constant()) return value;
  const auto* variable = as<model::Variable>(*value.term);
  if (variable == nullptr || emit.job.game.locals[variable->local].changes)
    value.term = emit.at(value.span).keep(value.term, value.term->range, name);
  return value;
}

// All that a variable may come to hold.
Range widest(const Job& job, const Value& first) {
  if (first.type == Type::cells) return {0, job.game.geometry.all.count()};
  if (first.type == Type::number) return first.term->range.joined({-limits::number, limits::number});
  if (first.type == Type::player) return first.term->range.joined({0, job.game.players() - 1});
  if (first.type == Type::piece) return {-1, std::ssize(job.description.pieces) - 1};
  return first.type == Type::flag ? Range{0, 1} : first.term->range;
}

Value changed(const Emitter& emit, std::optional<Operator> operation, const Value& old,
              const Value& operand) {
  if (!operation) return operand;
  Job& job = emit.job;
  if (old.type != Type::number && old.type != Type::cells)
    fail_type(job, old, tr("a number or a set of cells"));
  const Connective connective = operation == Operator::add ? Connective::unite : Connective::except;
  Value result = old.type == Type::cells
                     ? of(old.type, job.terms.logic(connective, old.term, cells(job, operand)))
                     : arithmetic(job, *operation, old, operand, emit.span);
  result.span = emit.span;
  return result;
}

void assign_variable(const Emitter& emit, const ast::Assign& written, const Binding& binding,
                     const Value& old, const Value& operand) {
  Job& job = emit.job;
  if (binding.look_depth != emit.context.look_depth) {
    job.report.fail("cannot-assign", written.place.call.span,
                    tr("`{}` belongs to the rule outside, and looking ahead changes nothing", binding.name),
                    tr("make a copy here with `let`"));
  }
  const Term* value = term(job, changed(emit, written.operation, old, operand), old.type);
  const bool may_not_fit =
      value->sort == Sort::number && !value->range.within(job.game.locals[binding.local].range);
  emit.add(model::Assign{binding.local, value},
           may_not_fit ? job.draft.fault(tr_later("`{}` was given a value that does not fit", binding.name),
                                         emit.span, emit.context.rule)
                       : abi::absent);
}

void assign_state(const Emitter& emit, const ast::Assign& written, int slot, const Value& old,
                  const Value& operand) {
  Job& job = emit.job;
  const Context& context = emit.context;
  const ast::Call& named = written.place.call;
  const Term* at = named.arguments.empty() ? nullptr : cells(job, evaluate(job, named.arguments[0], context));
  if (written.place.player != nullptr) {
    const Value value = changed(emit, written.operation, old, operand);
    return for_each_holder(emit, written.place, slot, [&](int seat, model::Block& out) {
      write_slot(job, slot, seat, nullptr, value, context, out);
    });
  }
  if (at == nullptr || at->range.high <= 1 || !written.operation)
    return write_slot(job, slot, context.me, at, changed(emit, written.operation, old, operand), context,
                      emit.out);
  // Each cell has a value of its own to add to.
  const Value amount = fixed(emit, operand);
  emit.for_each_cell(at, emit.span, [&](const Term* cell, model::Block& out) {
    Value own = read_slot(job, slot, context.me, cell);
    own.span = old.span;
    write_slot(job, slot, context.me, cell, changed(emit, written.operation, own, amount), context, out);
  });
}

}  // namespace

void let(Job& job, const ast::Name& name, Value value, Context& context, model::Block& out) {
  if (name.text == "me")
    job.report.fail("not-a-seat", name.span, tr("`me` cannot be given a value"),
                    tr("write `for me in (PLAYER, …)`, or use `as`"));
  if (context.variable_count() >= limits::variables)
    job.budget.exhaust("too-many-variables", name.span,
                       tr("there are more than {} variables here", limits::variables));
  const Emitter emit{job, out, value.span, context};
  if (!job.changes(name) || !(value.has_term() || value.type == Type::places))
    return context.bind(name.text, fixed(emit, std::move(value), name.text));
  if (value.type == Type::places)
    value = {.type = Type::cells, .term = cells(job, value), .span = value.span};
  value.term = emit.keep(value.term, widest(job, value), name.text);
  const int local = as<model::Variable>(*value.term)->local;
  job.game.locals[local].changes = true;
  context.bind(name.text, std::move(value), local);
}

bool is_pile(Job& job, const ast::Call& named, const Context& context) {
  const resolve::Use& use = job.use(named.name);
  return use.symbol != nullptr && is<ast::Pile>(*use.symbol) &&
         !(use.may_be_variable && context.find(named.name.text) != nullptr);
}

void assign(const Emitter& emit, const ast::Assign& written) {
  Job& job = emit.job;
  const Context& context = emit.context;
  const Value operand = evaluate(job, *written.value, context);
  if (is_pile(job, written.place.call, context))
    return change_pile(emit, written.place, written.operation, operand);
  const auto read = [&](const Context& seat) {
    Value value = call(job, written.place.call, seat);
    if (value.type == Type::broken) throw Abandoned();
    value.span = written.place.span;
    job.game.sole_reads.erase(value.term);  // several cells may be written at once
    return value;
  };
  const Value old =
      written.place.player != nullptr ? as_player(job, *written.place.player, context, read) : read(context);

  const resolve::Use& use = job.use(written.place.call.name);
  const Binding* binding = use.may_be_variable ? context.find(written.place.call.name.text) : nullptr;
  if (binding != nullptr && binding->local != abi::absent && written.place.player == nullptr &&
      old.type != Type::word)
    return assign_variable(emit, written, *binding, old, operand);
  if (binding != nullptr || use.symbol == nullptr || !is<ast::State>(*use.symbol)) {
    job.report.fail("cannot-assign", written.place.call.span,
                    tr("`{}` cannot be changed", written.place.call.name.text),
                    tr("only a `state` or `pile`, or a number, condition or cells named by `let`, can"));
  }
  assign_state(emit, written, index_of(job, *use.symbol), old, operand);
}

}  // namespace gamec::elaborate
