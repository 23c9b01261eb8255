#include "elaborate/statements.h"

#include "base/limits.h"
#include "elaborate/at_once.h"
#include "elaborate/calls.h"
#include "elaborate/choices.h"
#include "elaborate/effects.h"
#include "elaborate/expressions.h"
#include "elaborate/preferences.h"
#include "elaborate/values.h"
#include "elaborate/variables.h"
#include "i18n/tr.h"

namespace gamec::elaborate {
namespace {

class Writer {
 public:
  Writer(Job& job, const Span& span, Context& context, model::Block& out)
      : job_(job),
        terms_(job.terms),
        span_(span),
        context_(context),
        out_(out),
        emit_{job, out, span, context} {}

  void operator()(const ast::Put& it) const { put(emit_, it); }
  void operator()(const ast::PutPicture& it) const { put_picture(emit_, it); }
  void operator()(const ast::Remove& it) const { remove(emit_, value(it.cells)); }
  void operator()(const ast::Let& it) const { let(job_, it.name, value(it.value), context_, out_); }
  void operator()(const ast::Assign& it) const { assign(emit_, it); }
  void operator()(const ast::Branch& it) const { branch(it.arms, context_, out_); }
  void operator()(const ast::Perform& it) const { perform(job_, it.call, context_, out_, false); }
  void operator()(const ast::Forget& it) const {
    emit_.effect(model::Forget{index_of(job_, Space::history, it.history)});
  }

  void operator()(const ast::Choose& it) const { choose(emit_, it, context_); }
  void operator()(const ast::Draw& it) const { draw(emit_, it, context_); }

  void operator()(const ast::Along& it) const {
    need_decision(emit_);
    const Term* start = choose_cell(emit_.at(it.start.span), it.start, cells_of(it.from), context_);
    const Term* ends = terms_.walk(start, path(job_, value(it.path)));
    shift(emit_, of(Type::cells, start), choose_cell(emit_.at(it.finish.span), it.finish, ends, context_));
  }

  void operator()(const ast::Say& it) const {
    need_decision(emit_);
    Value said = word(job_, it.word.text);
    said.span = it.word.span;
    const std::uint32_t text = label(job_, said);
    if (!context_.looking_ahead) emit_.add(model::Say{text});
  }

  // Where there is no move to make illegal, it refuses the position, as a fault in the author's words.
  void operator()(const ast::Require& it) const {
    const bool refuses_position = context_.really_in(Setting::position);
    if (!refuses_position) need_decision(emit_);
    const Term* condition = term(job_, value(it.condition), Type::flag);
    if (!refuses_position) return emit_.add(model::Require{condition});
    i18n::Text cause = span_.comment();
    if (cause.empty()) cause = job_.game.rules[context_.rule].span.comment();
    emit_.fault_if(terms_.complement(condition), cause.empty()
                                                     ? tr_later("the position breaks `{}`", span_.text())
                                                     : tr_later("the position is not possible: {}", cause));
  }

  void operator()(const ast::Shift& it) const {
    Value from = value(it.from);
    if (from.type != Type::top) from = of(Type::cells, cells(job_, from));
    shift(emit_, from, cells_of(it.to), it.level);
  }

  void operator()(const ast::ShiftAlong& it) const {
    const Term* pieces = cells_of(it.cells);
    shift_along(emit_, pieces, path(job_, value(it.path)));
  }

  void operator()(const ast::Repeat& it) const {
    Value count = it.count != nullptr ? value(it.count) : number(job_, limits::repetitions);
    if (it.count == nullptr) count.span = span_;
    if (count.type == Type::range) need_decision(emit_);
    model::Block body;
    Context inner = context_;
    const std::size_t errors = job_.report.diagnostics.error_count();
    write_block(job_, it.body, inner, body);
    if (job_.report.diagnostics.error_count() > errors) throw Abandoned();
    int fault = abi::absent;
    if (it.count == nullptr) {
      if (std::ranges::any_of(body, &model::Statement::chooses))
        job_.report.fail("not-in-a-move", span_, tr("nothing can be chosen in a `repeat until settled`"));
      fault = job_.draft.fault(tr_later("this has not settled after {} passes", limits::repetitions), span_,
                               context_.rule);
    }
    emit_.repeat({count.type == Type::range ? count.term : term(job_, count, Type::number),
                  count.type == Type::range ? count.last : nullptr, std::move(body)},
                 count.span, fault);
  }

  void operator()(const ast::ForEach& it) const {
    const Value domain = value(it.binder.domain);
    if (domain.is_cells() && it.binder.name.text != "me") {
      emit_.for_each_cell(cells(job_, domain), domain.span, [&](const Term* cell, model::Block& out) {
        pass(it, {.type = Type::cells, .term = cell, .span = domain.span}, out);
      });
    } else if (domain.type == Type::range && !(domain.term->is_constant() && domain.last->is_constant())) {
      count_up(it, domain);
    } else if (!is_absent(job_, domain)) {
      for (const Value& member : settled_members(domain))
        emit_.guarded(guard_of(job_, member),
                      [&](model::Block& out) { pass_for_each_copy(it, member, out); });
    }
  }

  void operator()(const ast::InnerRule& it) const {
    Context inner = context_;
    if (const Symbol* rule = job_.use(it.rule->name).symbol)
      write_named(job_, *rule, rule->name.span, inner, out_);
  }

  void operator()(const ast::NextStage& it) const {
    if (context_.really_in(Setting::position))
      job_.report.fail("next-out-of-place", span_, tr("a rule on positions cannot change whose move it is"));
    if (context_.really_in(Setting::view))
      job_.report.fail("next-out-of-place", span_, tr("a view cannot change whose move it is"));
    go_on_to(emit_, index_of(job_, Space::stage, it.stage));
  }

  void operator()(const ast::NextTurn& it) const {
    if (context_.really_in(Setting::view) || context_.really_in(Setting::turn) ||
        context_.really_in(Setting::position)) {
      job_.report.fail("next-out-of-place", span_, tr("the turn cannot be passed on here"),
                       tr("write `next turn` in a move, or in a rule after it"));
    }
    const Term* who = term(job_, value(it.player), Type::player);
    if (!who->range.within({0, job_.game.players() - 1})) {
      job_.report.fail("not-a-seat", it.player->span, tr("only a player can own a turn"),
                       tr("for a random event, write `stage NAME by chance` and `next NAME`"));
    }
    emit_.effect(model::NextTurn{who});
  }

  void operator()(const ast::Conceal& /*it*/) const {
    need_decision(emit_);
    job_.description.has_secrets = true;
    emit_.effect(model::Conceal{});
  }

  void operator()(const ast::Yield& it) const {
    if (!context_.collecting)
      job_.report.fail("yield-outside-collect", span_, tr("`yield` belongs inside `collect { … }`"));
    emit_.effect(model::Yield{cells_of(it.cells)});
  }

 private:
  [[nodiscard]] Value value(const ast::Operand& operand) const { return evaluate(job_, *operand, context_); }
  [[nodiscard]] const Term* cells_of(const ast::Operand& operand) const {
    return cells(job_, value(operand));
  }

  void branch(std::span<const ast::Branch::Arm> arms, const Context& context, model::Block& out) const {
    if (arms.empty()) return;
    const Budget::Nesting nesting(job_.budget, span_, translatable("conditions"));
    const Term* condition = terms_.flag(true);
    if (arms[0].condition != nullptr &&
        !attempt([&] { condition = term(job_, evaluate(job_, *arms[0].condition, context), Type::flag); }))
      condition =
          terms_.make({model::Blocked{}, Sort::flag});  // stands in, so that both branches are checked
    model::Branch made{condition};
    const bool is_settled = condition->is_constant();
    Context inner = context.given(condition, true, true);
    if (!condition->is_nothing()) write_block(job_, arms[0].body, inner, is_settled ? out : made.then);
    if (!condition->is_true())
      branch(arms.subspan(1), context.given(condition, false, true), is_settled ? out : made.otherwise);
    if (!is_settled) emit_.into(out).add(std::move(made));
  }

  void pass(const ast::ForEach& loop, const Value& member, model::Block& out) const {
    Context inner = context_;
    bind_member(job_, inner, loop.binder.name, member);
    const Term* wanted = loop.where != nullptr ? term(job_, evaluate(job_, *loop.where, inner), Type::flag)
                                               : terms_.flag(true);
    emit_.into(out).guarded(wanted, [&](model::Block& body) { write_block(job_, loop.body, inner, body); });
  }

  void pass_for_each_copy(const ast::ForEach& loop, const Value& member, model::Block& out) const {
    if (member.weight == nullptr) return pass(loop, member, out);
    model::Repeat copies{.least = member.weight};
    pass(loop, member, copies.body);
    emit_.into(out).repeat(std::move(copies), member.span);
  }

  void count_up(const ast::ForEach& loop, const Value& range) const {
    const Term* one = terms_.number(1);
    const Term* before = terms_.arithmetic(Operator::subtract, range.term, one);
    const Term* counter = emit_.keep(before, before->range.joined(range.last->range));
    model::Repeat passes{.least = terms_.arithmetic(Operator::subtract, range.last, before),
                         .counts_off = true};
    const Emitter body = emit_.into(passes.body);
    body.add(
        model::Assign{as<model::Variable>(*counter)->local, terms_.arithmetic(Operator::add, counter, one)});
    const Range values = {range.term->range.low, std::max(range.term->range.low, range.last->range.high)};
    pass(loop, {.type = Type::number, .term = body.keep(counter, values), .span = range.span}, passes.body);
    emit_.repeat(std::move(passes), range.span);
  }

  // A list is read once, so what is in it is settled before the first pass.
  [[nodiscard]] Values settled_members(const Value& domain) const {
    Values all = domain.type == Type::player ? Values{domain} : members(job_, domain);
    if (domain.type == Type::player && !domain.term->is_constant()) {
      all.clear();
      for (int seat = 0; seat < job_.game.players(); ++seat)
        all.emplace_back(player(job_, seat)).guard = terms_.equal(domain.term, seat);
    }
    const auto settle = [&](const Term*& part) {
      if (part != nullptr && !part->is_constant()) part = emit_.keep(part, part->range);
    };
    for (Value& member : all) {
      settle(member.guard);
      settle(member.weight);
      if (member.has_term()) settle(member.term);
    }
    return all;
  }

  Job& job_;
  Terms& terms_;
  const Span& span_;
  Context& context_;
  model::Block& out_;
  Emitter emit_;
};

// What a statement would have named is silently broken after its error.
void bind_broken(const ast::Statement& statement, Context& context) {
  if (const auto* let = as<ast::Let>(statement)) context.bind(let->name.text, {});
  if (const auto* draw = as<ast::Draw>(statement)) context.bind(draw->name.text, {});
  if (const auto* choice = as<ast::Choose>(statement)) {
    for (const ast::Binder& binder : choice->binders) context.bind(binder.name.text, {});
  }
  if (const auto* along = as<ast::Along>(statement)) {
    context.bind(along->start.text, {});
    context.bind(along->finish.text, {});
  }
}

}  // namespace

void write_statement(Job& job, const ast::Statement& statement, Context& context, model::Block& out) {
  match(statement, Writer(job, statement.span, context, out));
}

void write_block(Job& job, const ast::Block& block, Context& context, model::Block& out) {
  for (const ast::Statement& statement : block) {
    if (context.look_depth == 0)
      job.cases = {context.premises.get(), static_cast<int>(job.game.locals.size()), context.me};
    if (!attempt([&] { write_statement(job, statement, context, out); })) bind_broken(statement, context);
  }
}

void write_named(Job& job, const Symbol& symbol, const Span& use, Context& context, model::Block& out) {
  job.budget.spend(use);
  const Reporter::Expansion expansion(job.report, symbol, use);
  if (!symbol.from_prelude()) context.rule = job.draft.rule(symbol);
  write_attached(job, ast::Side::before, symbol.name.text, context, out);
  write_block(job, *symbol.body(), context, out);
  write_attached(job, ast::Side::after, symbol.name.text, context, out);
}

void write_attached(Job& job, ast::Side side, const std::string& target, const Context& context,
                    model::Block& out) {
  const auto rules = job.symbols.attached.find({side, target});
  if (rules == job.symbols.attached.end()) return;
  for (const Symbol* rule : rules->second) {
    job.budget.spend(rule->name.span);
    Context inner = context;
    attempt([&] { write_named(job, *rule, rule->name.span, inner, out); });
  }
}

void write_move(Job& job, const Symbol& move, const Span& use, const Context& context, model::Block& out) {
  const auto write_body = [&](Context& inner, model::Block& block) {
    inner.scope = nullptr;
    write_attached(job, ast::Side::before, "every move", inner, block);
    write_named(job, move, use, inner, block);
    const Reporter::Expansion expansion(job.report, move, use);
    write_attached(job, ast::Side::after, "every move", inner, block);
  };
  write_preferred(job, *as<ast::Move>(move), write_body, context, out);
}

void perform(Job& job, const ast::Call& call, const Context& context, model::Block& out, bool may_be_move) {
  const Symbol* symbol = job.use(call.name).symbol;
  if (symbol == nullptr) {
    job.report.diagnostics.add(job.symbols.unknown(Space::rule, call.name));
    throw Abandoned();
  }
  if (symbol->name.text != call.name.text && symbol->body() != nullptr) {  // it is `inherited`
    Context inner = call.arguments.empty() ? context : enter(job, *symbol, call, context, &out);
    const Reporter::Expansion expansion(job.report, *symbol, call.span);
    return write_block(job, *symbol->body(), inner, out);
  }
  if (is<ast::Move>(*symbol) && may_be_move) {
    check_arity(job, call, 0);
    return write_move(job, *symbol, call.span, context, out);
  }
  if (!is<ast::Action>(*symbol)) {
    job.report.fail("not-an-action", call.span,
                    may_be_move ? tr("`{}` is not an action or a move", call.name.text)
                                : tr("`{}` is not an action", call.name.text),
                    tr("put the statements to be shared in an `action`"));
  }
  Context inner = enter(job, *symbol, call, context, &out);
  write_named(job, *symbol, call.span, inner, out);
}

}  // namespace gamec::elaborate
