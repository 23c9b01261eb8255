#include "elaborate/calls.h"

#include "elaborate/built_ins.h"
#include "elaborate/expressions.h"
#include "elaborate/options.h"
#include "elaborate/piles.h"
#include "elaborate/properties.h"
#include "elaborate/slots.h"
#include "elaborate/variables.h"
#include "i18n/tr.h"

namespace gamec::elaborate {
namespace {

Value variable(Job& job, const Binding& binding, const Context& context) {
  Value value = binding.value;
  if (value.has_term() && binding.look_depth < context.look_depth) {
    value.term = job.terms.elsewhen(model::Elsewhen::When::outside, value.term,
                                    context.look_depth - binding.look_depth);
  }
  return value;
}

Value built_in(Job& job, const BuiltIn& row, const ast::Call& written, const Context& context) {
  using Arguments = resolve::BuiltIn::Arguments;
  const resolve::BuiltIn& signature = row.signature;
  if (signature.arguments != Arguments::any_number && written.arguments.size() != signature.arity()) {
    check_arity(job, written, signature.arity(),
                signature.arity() == 0 ? tr_as("a built-in name and its meaning", "`{}` is {}",
                                               signature.name, translated(signature.doc))
                                       : tr("`{}({})` is {}", signature.name,
                                            translated(signature.parameters), translated(signature.doc)));
  }
  Call made{job, written, context};
  if (signature.arguments == Arguments::values || signature.arguments == Arguments::any_number) {
    for (const ast::Expression& argument : written.arguments)
      made.arguments.push_back(evaluate(job, argument, context));
  }
  return row.make(made);
}

Value declared(Job& job, const Symbol& symbol, const ast::Call& use, const Context& context) {
  const auto expanded = [&](const ast::Operand& value, const Context& inner) {
    const Reporter::Expansion expansion(job.report, symbol, use.span);
    return evaluate(job, *value, inner);
  };
  const auto inside = [&] { return enter(job, symbol, use, context, nullptr); };
  const auto has_no_value = [&](const std::string& hint) -> Value {
    job.report.fail("wrong-type", use.span, tr("what this replaces has no value"), hint);
  };
  using namespace ast;
  return match(
      symbol, [&](const OneOf<Define, Board> auto& it) { return expanded(it.value, inside()); },
      [&](const Region& it) { return expanded(it.cells, inside()); },
      [&](const End& it) { return expanded(it.condition, context); },
      [&](const Extend& it) {
        const Context inner = inside();
        const Reporter::Expansion expansion(job.report, symbol, use.span);
        Value old = declared(job, *symbol.inherited, {{"inherited"}, {}, symbol.name.span}, inner);
        if (old.type == Type::broken) throw Abandoned();
        old.span = symbol.name.span;
        return either(job, old, evaluate(job, *it.addition, inner));
      },
      [&](const Option&) {
        check_arity(job, use, 0);
        return option(job, symbol);
      },
      [&](const Piece&) {
        check_arity(job, use, 0);
        if (!context.names_kinds) need_play(job, use.span, context);
        return of(Type::piece, job.terms.number(index_of(job, symbol)));
      },
      [&](const State&) {
        need_play(job, use.span, context);
        const int slot = index_of(job, symbol);
        const bool per_cell = job.description.schema.slots[slot].has(abi::Axis::cell);
        check_arity(job, use, per_cell ? 1 : 0);
        const Value value = read_slot(
            job, slot, context.me, per_cell ? cells(job, evaluate(job, use.arguments[0], context)) : nullptr);
        if (per_cell && is<model::Stored>(*value.term)) job.game.sole_reads[value.term] = use.span;
        return value;
      },
      [&](const Pile&) { return read_pile(job, symbol, use, context); },
      [&](const OneOf<Action, Move, Setup, View, Rule> auto&) {
        return has_no_value(tr("`do inherited` runs the replaced statements"));
      },
      [&](const OneOf<Players, Teams, ast::Stacks, History, Notation, Stage, Decoration, Limit> auto&) {
        return has_no_value(tr("write out the parts of it that should stay"));
      });
}

}  // namespace

void check_arity(Job& job, const ast::Call& use, std::size_t wanted, std::string hint) {
  if (use.arguments.size() == wanted) return;
  const auto amount = [](std::size_t count) {
    return count == 0 ? tr_as("no values in brackets", "nothing")
                      : tr_n("{} value", "{} values", count, count);
  };
  job.report.fail("wrong-argument-count", use.span,
                  tr("`{}` takes {} in brackets, but is given {}", use.name.text, amount(wanted),
                     amount(use.arguments.size())),
                  std::move(hint));
}

int index_of(Job& job, const Symbol& symbol) {
  if (!job.draft.indices.contains(&symbol)) throw Abandoned();
  return job.draft.indices.at(&symbol);
}

int index_of(Job& job, Space space, const ast::Name& name) {
  const Symbol* symbol = job.use(name).symbol;
  if (symbol != nullptr && symbol->space() == space) return index_of(job, *symbol);
  if (space == Space::stage && name.text == "main") return 0;
  job.report.diagnostics.add(job.symbols.unknown(space, name));
  throw Abandoned();
}

Value call(Job& job, const ast::Call& written, const Context& context) {
  const std::string& name = written.name.text;
  const resolve::Use& use = job.use(written.name);
  if (use.is_property) return property(job, written, context);
  if (const Binding* binding = use.may_be_variable ? context.find(name) : nullptr) {
    check_arity(job, written, 0);
    return variable(job, *binding, context);
  }
  const auto seat_among = [&](const std::vector<std::string>& seats, int first) -> std::optional<Value> {
    const auto found = std::ranges::find(seats, name);
    if (!use.may_be_player || found == seats.end()) return std::nullopt;
    check_arity(job, written, 0);
    return player(job, first + static_cast<int>(found - seats.begin()));
  };
  if (std::optional<Value> seat = seat_among(job.description.players, 0)) return *seat;
  if (use.symbol != nullptr) return declared(job, *use.symbol, written, context);
  if (use.built_in != abi::absent) return built_in(job, built_ins()[use.built_in], written, context);
  if (std::optional<Value> seat = seat_among(job.draft.absent_seats, job.game.players() + 1)) return *seat;

  if (job.symbols.properties.contains(name))
    check_arity(job, written, 1,
                tr("`{}(KIND)` is that property of a kind, or of the piece on a cell", name));
  std::vector<std::string> others;
  for (const resolve::BuiltIn& one : built_in_signatures()) others.emplace_back(one.name);
  for (const auto& more : {job.description.players, context.variables()})
    others.insert(others.end(), more.begin(), more.end());
  job.report.fail(job.symbols.unknown(Space::value, written.name, others));
}

Context enter(Job& job, const Symbol& symbol, const ast::Call& use, const Context& context,
              model::Block* out) {
  const std::span<const ast::Name> parameters = symbol.parameters();
  Context inner = context;
  if (use.name.text == "inherited" && use.arguments.empty() && !parameters.empty()) return inner;
  check_arity(job, use, parameters.size());
  inner.scope = nullptr;
  for (std::size_t i = 0; i < parameters.size(); ++i) {
    Value argument = evaluate(job, use.arguments[i], context);
    if (out != nullptr) {
      let(job, parameters[i], std::move(argument), inner, *out);
    } else {
      inner.bind(parameters[i].text, std::move(argument));
    }
  }
  return inner;
}

}  // namespace gamec::elaborate
