#include "elaborate/expressions.h"

#include "elaborate/boards.h"
#include "elaborate/calls.h"
#include "elaborate/cases.h"
#include "elaborate/corners.h"
#include "elaborate/legs.h"
#include "elaborate/lists.h"
#include "elaborate/statements.h"
#include "elaborate/symmetries.h"
#include "elaborate/values.h"
#include "i18n/tr.h"

namespace gamec::elaborate {
namespace {

class Evaluator {
 public:
  Evaluator(Job& job, const Span& span, const Context& context)
      : job_(job), terms_(job.terms), span_(span), context_(context) {}

  Value operator()(const ast::Number& it) const { return number(job_, it.value); }
  Value operator()(const ast::Word& it) const { return word(job_, it.text); }
  Value operator()(const ast::Picture& it) const { return {.type = Type::picture, .picture = &it}; }
  Value operator()(const ast::Cells& it) const { return {.type = Type::places, .places = &it}; }
  Value operator()(const ast::Call& it) const { return call(job_, it, context_); }
  Value operator()(const ast::Quantified& it) const { return quantified(job_, it, context_); }
  Value operator()(const ast::Counted& it) const { return counted(job_, it, context_); }
  Value operator()(const ast::Leg& it) const { return leg(job_, it, span_, context_); }
  Value operator()(const ast::Conditional& it) const { return conditional(job_, it, context_); }
  Value operator()(const ast::Match& it) const { return matching(job_, it, context_); }

  Value operator()(const ast::List& it) const {
    Values all;
    for (const ast::Expression& member : it.members) all.push_back(evaluate(job_, member, context_));
    std::erase_if(all, [&](const Value& member) { return is_absent(job_, member); });
    return of(Type::list, std::move(all));
  }

  Value operator()(const ast::Not& it) const {
    const Value operand = value(it.operand);
    const Type type = operand.type == Type::flag ? Type::flag : Type::cells;
    return of(type, terms_.complement(term(job_, operand, type)));
  }

  Value operator()(const ast::Negation& it) const {
    return arithmetic(job_, Operator::subtract, number(job_, 0), value(it.operand), span_);
  }

  Value operator()(const ast::Arithmetic& it) const {
    const auto [a, b] = values(it.left, it.right);
    return arithmetic(job_, it.operation, a, b, span_);
  }

  Value operator()(const ast::Interval& it) const {
    const auto [a, b] = values(it.first, it.last);
    if (a.type == Type::places) return run_of_cells(job_, a, b);
    return {.type = Type::range, .term = term(job_, a, Type::number), .last = term(job_, b, Type::number)};
  }

  Value operator()(const ast::Then& it) const {
    const auto [a, b] = values(it.first, it.second);
    if (b.type == Type::corner) return of(round_corner(job_, a, b));
    return of(terms_.sequence({path(job_, a), path(job_, b)}));
  }

  Value operator()(const ast::Walk& it) const {
    const auto [a, b] = values(it.from, it.path);
    const Term* from = cells(job_, a);
    return of(Type::cells, terms_.walk(from, path(job_, b)));
  }

  Value operator()(const ast::As& it) const {
    return as_player(job_, *it.player, context_,
                     [&](const Context& seat) { return evaluate(job_, *it.value, seat); });
  }

  Value operator()(const ast::Seated& it) const {
    return as_seated(job_, evaluate(job_, *it.value, context_.as_player(0)), context_.me);
  }

  Value operator()(const ast::Weighted& it) const {
    const auto [a, b] = values(it.value, it.weight);
    return weighted(job_, a, b);
  }

  Value operator()(const ast::Logic& it) const {
    const bool unites = it.connective == Connective::unite;
    const Value a = value(it.left);
    // As with `if`, what an option rules out is not written out, so it may name cells that are not there.
    if (a.type == Type::flag && a.term->is_constant() && a.term->is_true() == unites) return a;
    if (a.type == Type::board && !unites)
      return cut_board(job_, it.connective, a, [&] { return value(it.right); });
    const Value b =
        evaluate(job_, *it.right, a.type == Type::flag ? context_.given(a.term, !unites) : context_);
    if (unites) {
      const auto* inner = as<ast::Logic>(*it.right);
      if (inner != nullptr && inner->connective == Connective::except && !it.right->bracketed) {
        job_.report.warn("or-with-except", it.right->span,
                         tr("`except` applies only to this part, not to what comes before `or`"),
                         tr("add brackets to show which is meant"));
      }
      return either(job_, a, b);
    }
    if (a.type == Type::directions) return directions_left(it.connective, a, b);
    const Type type = a.type == Type::flag ? Type::flag : Type::cells;
    const Term* left = term(job_, a, type);
    return of(type, terms_.logic(it.connective, left, term(job_, b, type)));
  }

  Value operator()(const ast::Comparison& it) const {
    const std::pair<Value, Value> sides = values(it.left, it.right);
    const auto is_less = [&](bool swapped) {
      const Term* left = term(job_, sides.first, Type::number);
      const Term* right = term(job_, sides.second, Type::number);
      return swapped ? terms_.less(right, left) : terms_.less(left, right);
    };
    const Term* result = nullptr;
    switch (it.relation) {
      case ast::Relation::equal: result = equal(job_, sides.first, sides.second); break;
      case ast::Relation::unequal: result = terms_.complement(equal(job_, sides.first, sides.second)); break;
      case ast::Relation::less: result = is_less(false); break;
      case ast::Relation::greater: result = is_less(true); break;
      case ast::Relation::at_least: result = terms_.complement(is_less(false)); break;
      case ast::Relation::at_most: result = terms_.complement(is_less(true)); break;
      case ast::Relation::within: result = lies_within(sides.first, sides.second); break;
    }
    return of(Type::flag, result);
  }

  Value operator()(const ast::Every& it) const {
    Values all;
    const bool is_gathered = gather(it, 0, context_, terms_.flag(true), all);
    const bool stays_list = all.empty() || all[0].type == Type::number ||
                            (it.give != nullptr && is<ast::Weighted>(*it.give)) ||
                            (it.give == nullptr && all[0].type != Type::directions && !is_gathered);
    return stays_list ? of(Type::list, std::move(all)) : united(job_, all);
  }

  Value operator()(const ast::Possible& it) const {
    return look_ahead(Type::flag, [&](Context& inner, model::Block& out) {
      it.call ? perform(job_, *it.call, inner, out, true) : write_block(job_, it.block, inner, out);
    });
  }

  Value operator()(const ast::Collect& it) const {
    return look_ahead(Type::cells,
                      [&](Context& inner, model::Block& out) { write_block(job_, it.block, inner, out); });
  }

 private:
  [[nodiscard]] Value value(const ast::Operand& operand) const { return evaluate(job_, *operand, context_); }
  [[nodiscard]] std::pair<Value, Value> values(const ast::Operand& a, const ast::Operand& b) const {
    return {value(a), value(b)};
  }

  [[nodiscard]] Value directions_left(Connective connective, const Value& a, const Value& b) const {
    if (b.type != Type::directions) fail_type(job_, b, Type::directions);
    Values kept;
    for (Value member : *a.members) {
      const auto same = std::ranges::find(*b.members, member.index, &Value::index);
      const Term* in_both = same == b.members->end() ? terms_.flag(false) : guard_of(job_, *same);
      member.guard = terms_.logic(connective, guard_of(job_, member), in_both);
      if (!member.guard->is_nothing()) kept.push_back(member);
    }
    return of(Type::directions, std::move(kept));
  }

  [[nodiscard]] const Term* lies_within(const Value& a, const Value& b) const {
    if (b.type == Type::range) return terms_.between(term(job_, a, Type::number), b.term, b.last);
    if (b.type == Type::list && a.has_term() && a.type != Type::cells) {
      const Term* result = terms_.flag(false);
      for (const Value& member : members(job_, b))
        result = terms_.unite(result, terms_.intersect(guard_of(job_, member), equal(job_, a, member)));
      return result;
    }
    const Term* inner = cells(job_, a);
    return terms_.complement(terms_.any(terms_.except(inner, cells(job_, b))));
  }

  // Adds the results to `out`, each with the condition under which it counts. A binder that goes through a
  // set of cells gives one result for all of them; returns whether the first result is of that sort.
  bool gather(const ast::Every& every, std::size_t at, const Context& context, const Term* guard,
              Values& out) const {
    if (at == every.binders.size()) {
      if (every.where != nullptr)
        guard = terms_.intersect(guard, term(job_, evaluate(job_, *every.where, context), Type::flag));
      if (guard->is_nothing()) return false;
      const std::string& first = every.binders[0].name.text;
      if (every.give != nullptr) {
        out.push_back(evaluate(job_, *every.give, context.given(guard, true)));
      } else {
        out.push_back(first == "me" ? player(job_, context.me) : context.find(first)->value);
      }
      out.back().guard = guard;
      return false;
    }
    const ast::Name& name = every.binders[at].name;
    const Value domain = evaluate(job_, *every.binders[at].domain, context);
    if (!domain.is_cells()) {
      bool is_gathered = false;
      for (const Value& member : members(job_, domain)) {
        Context inner = context;
        bind_member(job_, inner, name, member);
        const std::size_t earlier = out.size();
        is_gathered |= gather(every, at + 1, inner, terms_.intersect(guard, guard_of(job_, member)), out);
        for (Value& result : std::span(out).subspan(earlier))
          result.weight = product(job_, result.weight, member.weight, span_);
      }
      return is_gathered;
    }
    const Term* over = cells(job_, domain);
    const int local = job_.draft.add_local(name.text, Sort::cells, {1, 1});
    Context inner = context;
    bind_member(job_, inner, name, {.type = Type::cells, .term = terms_.variable(local), .span = name.span});
    Values results;
    gather(every, at + 1, inner, terms_.flag(true), results);
    const bool adds = !results.empty() && results[0].type == Type::number;
    Value list = of(Type::list, std::move(results));
    list.span = span_;
    const Term* each = adds ? total(job_, list, false) : cells(job_, list);
    const Range range =
        adds ? each->range * Range{0, over->range.high} : Range{0, job_.game.geometry.all.count()};
    check_range(job_, range, span_);
    out.push_back({.type = adds ? Type::number : Type::cells,
                   .term = terms_.make({model::Gather{local, over, each}, each->sort, range}),
                   .guard = guard,
                   .span = span_});
    return out.size() == 1;
  }

  [[nodiscard]] Value look_ahead(Type type, const std::function<void(Context&, model::Block&)>& write) const {
    need_play(job_, span_, context_);
    Context inner = context_.elsewhen();
    inner.looking_ahead = true;
    inner.collecting = type == Type::cells;
    model::Block block;
    const std::size_t errors = job_.report.diagnostics.error_count();
    write(inner, block);
    if (job_.report.diagnostics.error_count() > errors) throw Abandoned();
    job_.budget.check_ways(block, span_);
    return of(type, terms_.look_ahead(inner.collecting ? Sort::cells : Sort::flag, std::move(block)));
  }

  Job& job_;
  Terms& terms_;
  const Span& span_;
  const Context& context_;
};

}  // namespace

Value evaluate(Job& job, const ast::Expression& expression, const Context& context) {
  job.budget.spend(expression.span);
  const Budget::Nesting nesting(job.budget, expression.span, translatable("expressions"));
  Value value = match(expression, Evaluator(job, expression.span, context));
  if (value.type == Type::broken) throw Abandoned();
  value.span = expression.span;
  value.guard = nullptr;
  job.budget.check_size(value);
  if (job.watch) job.watch(expression, value);
  return value;
}

Value as_player(Job& job, const ast::Expression& who, const Context& context,
                const std::function<Value(const Context&)>& each) {
  const Term* seat = term(job, evaluate(job, who, context), Type::player);
  if (!seat->range.within({0, job.game.players() - 1})) {
    job.report.fail("not-a-seat", who.span,
                    seat->range.high > job.game.players()
                        ? tr("with these options that player has no seat")
                        : tr("`as` needs one of the players, not `chance` or `neutral`"));
  }
  Value result = each(context.as_player(static_cast<int>(seat->range.high)));
  for (auto other = static_cast<int>(seat->range.high); other-- > seat->range.low;)
    result = choice(job, job.terms.equal(seat, other), each(context.as_player(other)), result);
  return result;
}

void bind_member(Job& job, Context& context, const ast::Name& name, Value member) {
  member.weight = nullptr;
  if (name.text != "me") return context.bind(name.text, member);
  context.me = static_cast<int>(constant(job, member, Type::player));
  if (context.me < 0 || context.me >= job.game.players()) {
    job.report.fail("not-a-seat", member.span,
                    tr("`me` must be one of the players, not `chance` or `neutral`"));
  }
}

}  // namespace gamec::elaborate
