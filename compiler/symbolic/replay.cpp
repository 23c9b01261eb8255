#include "symbolic/replay.h"

#include "abi/engine.h"
#include "base/costs.h"
#include "i18n/tr.h"
#include "symbolic/terms.h"

namespace gamec::symbolic {
namespace {

using namespace model;

// Runs one statement.
struct Replay {
  Context& context;
  const Statement& statement;
  Trace& trace;
  const Frame& frame;
  const Choose* just_chosen = nullptr;  // a cell, with nothing but `require`s since
  ir::Graph& graph = context.graph;

  void run() {
    match(
        statement, [&](const Choose& it) { choose(it); },
        [&](const Say& it) {
          trace.text.label = graph.number(it.label);
          if (frame.script != nullptr)
            trace.ok = graph.intersect(graph.equal(frame.script->label, trace.text.label), trace.ok);
        },
        [&](const Require& it) {
          const bool is_cleared = frame.cleared != nullptr && frame.cleared->contains(&statement);
          const bool teaches = just_chosen != nullptr && it.condition->size <= costs::largest_lesson;
          if (is_cleared && !teaches) return;
          const Value holds = term(it.condition);
          if (teaches) learn(trace.locals.at(just_chosen->local), holds);
          if (is_cleared) return;
          if (frame.conditions != nullptr) frame.conditions->push_back({&statement, holds});
          trace.ok = graph.intersect(trace.ok, holds);
        },
        [&](const Assign& it) {
          const Value value = checked(term(it.value), context.game.locals[it.local].range);
          trace.locals[it.local] = value;
        },
        [&](const Effect& it) { carry_out(it); },
        [&](const Branch& it) {
          branch(
              context, term(it.condition), trace, [&](Trace& side) { replay(context, it.then, side, frame); },
              [&](Trace& side) { replay(context, it.otherwise, side, frame); });
        },
        [&](const Repeat& it) { repeat(it); });
  }

  Value term(const Term* written) { return read(context, written, frame.environment(trace), trace.locals); }

  // So `choose x in A require x in B` tells the graph as much as `choose x in A and B`.
  void learn(Value& cell, Value flag) {
    if (flag->op == Op::intersect) {
      for (const Value part : flag->operands) learn(cell, part);
      return;
    }
    const bool denies = flag->op == Op::except && flag->a()->is_true();
    const Value asked = denies ? flag->b() : flag;
    if (asked->op != Op::any || (asked->a()->op != Op::intersect && asked->a()->op != Op::except)) return;
    const Value set = asked->a();
    if (!set->a()->single || ir::bare(set->a()) != ir::bare(cell)) return;
    cell = graph.member_of(cell, denies == (set->op == Op::except) ? set->b() : graph.complement(set->b()));
  }

  Value script_cell(Value index) {
    Value cell = graph.none();
    for (auto i = std::ssize(frame.script->cells); i-- > 0;)
      cell = graph.select(graph.equal(index, i), frame.script->cells[i], cell);
    return cell;
  }

  // What the script chooses, and whether that is on offer.
  struct Answer {
    Value chosen = nullptr;
    Value fits = nullptr;
  };

  void choose(const Choose& choice) {
    const auto [chosen, fits] =
        match(choice, [&](const auto& from) { return answer(from, context.game.locals[choice.local]); });
    trace.locals[choice.local] = chosen;
    trace.ok = graph.intersect(trace.ok, fits);
  }

  // The formula of a long union of paths would crowd out all that is known of the move's effects.
  Value simplified(Value offered) {
    if (offered->cost < costs::costliest_offer || offered->single) return offered;
    return graph.intersect(context.positions.coarsened(trace.position, offered), graph.cells(offered->bound));
  }

  Answer answer(const FromCells& from, const Local& /*local*/) {
    const Value offered = term(from.cells);
    const Value cell =
        script_cell(frame.skipped == nullptr ? trace.cursor
                                             : graph.arithmetic(Op::subtract, trace.cursor, frame.skipped));
    const bool is_known =
        frame.trust == Trust::whole || (frame.trust == Trust::loose && !may_hold_filter(*from.cells));
    const Value fits = !is_known || offered->is_nothing() || cell->is_nothing()
                           ? context.filters.holds(offered, cell)
                           : graph.flag(true);
    // What a plan has said of a cell is closer, or simpler.
    const bool is_placed = frame.trust == Trust::whole && cell->op == Op::assume && cell->nonempty;
    const Value chosen =
        is_placed ? cell : graph.member_of(cell, simplified(context.filters.loosened(offered)));
    trace.write_cell(graph, chosen);
    return {chosen, fits};
  }

  Answer answer(const FromShapes& from, const Local& /*local*/) {
    const Values& cells = frame.script->cells;
    Value chosen = graph.none();
    for (int i = 0; i < std::ssize(cells); ++i) {
      chosen = graph.unite(chosen,
                           graph.select(graph.less(graph.number(i), trace.cursor), graph.none(), cells[i]));
      trace.text.cells[i] = cells[i];
    }
    const Value before = std::exchange(trace.cursor, graph.number(std::ssize(cells)));
    if (from.shapes->empty() || frame.trust != Trust::none)
      return {chosen, graph.flag(!from.shapes->empty())};
    Value fits = graph.flag(false);
    Value index = graph.number(0);
    Variables::of(fits, index).repeat(graph, graph.new_scope(), [&] {
      fits = graph.same(chosen, shape_at(context, from, index));
      index = graph.add(index, 1);
      return graph.except(graph.less(index, graph.number(std::ssize(*from.shapes))), fits);
    });
    // A shape's cells are written in board order.
    for (int i = 1; i < std::ssize(cells); ++i) {
      const auto bit = [&](int at) { return graph.make(Op::bit, Type::integer, {cells[at]}); };
      const Value in_order =
          graph.unite(graph.complement(graph.any(cells[i])), graph.less(bit(i - 1), bit(i)));
      fits = graph.intersect(graph.unite(graph.less(graph.number(i - 1), before), in_order), fits);
    }
    return {chosen, fits};
  }

  Answer answer(const FromNumbers& from, const Local& local) {
    const Value number = graph.add(trace.text.label = frame.script->label, -GAMEC_LABEL_ZERO);
    const Value fits = graph.complement(
        graph.unite(graph.less(number, term(from.first)), graph.less(term(from.last), number)));
    return {clamped(number, local.range), fits};
  }

  Answer answer(const FromLabels& from, const Local& local) {
    const Value label = trace.text.label = frame.script->label;
    Value fits = graph.flag(false);
    Value chosen = graph.number(from.labels[0].value);
    for (auto first = from.labels.begin(), last = first; first != from.labels.end(); first = ++last) {
      while (last + 1 != from.labels.end() && last[1].label == last->label + 1 &&
             last[1].value == last->value + 1)
        ++last;
      // A short run stays a choice of constants, whose comparisons fold.
      if (last - first < std::ssize(from.labels) / 4 || from.labels.size() <= costs::most_unrolled_labels)
        last = first;
      const Value index = graph.add(label, -std::int64_t{first->label});
      const Value is_in_run = first == last ? graph.equal(label, first->label)
                                            : graph.except(graph.less(index, graph.number(last - first + 1)),
                                                           graph.less(index, graph.number(0)));
      fits = graph.unite(fits, is_in_run);
      chosen = graph.select(is_in_run, clamped(graph.add(index, first->value), {first->value, last->value}),
                            chosen);
    }
    return {local.sort == Sort::flag ? graph.less(graph.number(0), chosen) : chosen, fits};
  }

  Value clamped(Value value, Range range) {
    return graph.arithmetic(Op::least, graph.arithmetic(Op::greatest, value, range.low), range.high);
  }

  void fault_if(Value condition) {
    trace.fault = graph.select(condition, graph.number(GAMEC_FIRST_FAULT - statement.fault), trace.fault);
  }

  Value checked(Value value, Range range) {
    if (statement.fault == abi::absent) return value;
    fault_if(
        graph.unite(graph.less(value, graph.number(range.low)), graph.less(graph.number(range.high), value)));
    return clamped(value, range);
  }

  Value one_cell(Value cells) {
    const Value first = graph.first(cells);
    if (statement.fault != abi::absent) fault_if(graph.any(graph.except(cells, first)));
    return first;
  }

  void carry_out(const Effect& effect) {
    Position& position = trace.position;
    match(
        effect,
        [&](const Put& it) {
          const Value cells = term(it.cells);
          const Value owner = term(it.owner);
          context.positions.put(position, cells, owner, term(it.kind));
        },
        [&](const Remove& it) { context.positions.remove(position, term(it.cells)); },
        [&](const Shift& it) {
          const Value from = one_cell(term(it.from));
          context.positions.shift(position, from, one_cell(term(it.to)));
        },
        [&](const Store& it) { store(it); },
        [&](const NextStage& it) { trace.next_stage = graph.number(it.stage); },
        [&](const NextTurn& it) { trace.next_turn = term(it.player); },
        [&](const Forget& it) {
          if (const History& history = context.game.histories[it.history]; history.is_read)
            position.words[context.schema.history_starts[history.index]] =
                position.words[context.schema.history_size];
        },
        [&](const Conceal&) { trace.concealed = graph.flag(true); },
        [&](const Weigh& it) { trace.weight = graph.arithmetic(Op::multiply, trace.weight, term(it.times)); },
        [&](const Yield& it) { trace.yielded = both_yields(graph, trace.yielded, term(it.value)); });
  }

  void store(const Store& store) {
    const abi::Slot& slot = context.schema.slots[store.slot];
    Value value = term(store.value);
    if (slot.domain == abi::Domain::cell) value = one_cell(value);
    if (slot.domain == abi::Domain::flag) value = graph.as_integer(value);
    if (slot.domain == abi::Domain::number) value = checked(value, {slot.minimum, slot.maximum});
    if (store.at == nullptr) {
      trace.position.words[slot.offset(store.copy)] = value;
      return;
    }
    const Value at = term(store.at);
    const Value bits = slot.holds_cells() ? graph.code(value) : graph.add(value, -slot.minimum);
    for (int plane = 0; plane < slot.planes; ++plane) {
      Value& cells = trace.position.words[slot.offset(store.copy, plane)];
      const Value is_set =
          graph.less(graph.number(0), graph.arithmetic(Op::bit_and, bits, std::int64_t{1} << plane));
      cells = graph.unite(graph.except(cells, at), graph.select(is_set, at, graph.none()));
    }
  }

  void repeat(const Repeat& loop) {
    const bool is_fixed = loop.most == nullptr;
    const Value least = term(loop.least);
    const Value most = is_fixed ? least : term(loop.most);
    if (is_fixed && least->is_constant() && least->immediate <= costs::most_unrolled_passes) {
      graph.note(Strategy::unrolled_repeat);
      for (std::int64_t i = 0; i < least->immediate; ++i) replay(context, loop.body, trace, frame);
      return;
    }
    // Over a range, there is a pass for as long as the script has cells.
    const auto wants_pass = [&](const Trace& now, Value passes) {
      const Value allowed = graph.intersect(now.ok, graph.less(passes, most));
      return is_fixed ? allowed : graph.intersect(allowed, graph.any(script_cell(now.cursor)));
    };
    const auto pass = [&](Trace now) {
      const Trace before = now;
      replay(context, loop.body, now, frame);
      if (now.ok->is_nothing()) now = before, now.ok = graph.flag(false);
      return std::vector{now};
    };
    context.fall_back(Strategy::looped_repeat,
                      loop.counts_off
                          ? translatable("a `for` runs its statements cell by cell")
                          : translatable("the passes are too many to write out, or depend on the position"));
    const Carried carried = carry(context, trace, pass);
    const Trace ended = pass(carried.trace)[0];
    Values parameters = carried.parameters;
    Values firsts = carried.of(trace);
    Values nexts = carried.of(ended);
    // A pass that changes nothing would be followed by more of the same.
    Value changed = graph.flag(loop.counts_off || !is_fixed);
    const Values before = carried.of(carried.trace);
    for (std::size_t i = 0; i < nexts.size(); ++i)
      changed = graph.unite(changed, graph.complement(graph.same(before[i], nexts[i])));
    const Value passes = parameters.emplace_back(graph.parameter(carried.scope, Type::integer));
    const Value no_passes = firsts.emplace_back(graph.number(0));
    const Value one_more = nexts.emplace_back(graph.add(passes, 1));
    const Values looped = graph.loop(carried.scope, parameters, firsts, nexts,
                                     graph.intersect(wants_pass(ended, one_more), changed));
    const Values results = graph.branch(wants_pass(trace, no_passes), looped, firsts);
    const Variables all = trace.variables(trace);
    for (std::size_t i = 0; i < carried.slots.size(); ++i) all[carried.slots[i]] = results[i];
    if (!carried.slots.empty() && carried.slots[0] == 0) context.positions.assume_layers(trace.position);
    const Value made = results.back();
    if (statement.fault != abi::absent) fault_if(graph.equal(made, most));
    if (!is_fixed)
      trace.ok = graph.except(trace.ok, graph.unite(graph.less(made, least), graph.less(most, made)));
  }
};

}  // namespace

void replay(Context& context, Statements statements, Trace& trace, const Frame& frame) {
  const Span outside = context.place;
  const Choose* just_chosen = nullptr;
  for (const Statement& statement : statements) {
    if (trace.ok->is_nothing()) break;
    context.place = statement.span;
    const ir::Attribution attribution(context.graph, statement.rule);
    Replay{context, statement, trace, frame, just_chosen}.run();
    if (!is<Require>(statement))
      just_chosen = as_choice<FromCells>(statement) != nullptr ? as<Choose>(statement) : nullptr;
  }
  context.place = outside;
}

bool may_hold_filter(const Term& offered) {
  if (const auto* logic = as<Logic>(offered))
    return may_hold_filter(*logic->left) || may_hold_filter(*logic->right);
  return is<Gather, Variable>(offered) && offered.range.high > 1;
}

Value shape_at(Context& context, const FromShapes& choice, Value index) {
  ir::Graph& graph = context.graph;
  if (!context.shape_tables.contains(choice.shapes)) {
    std::vector<std::uint64_t> words;
    for (const CellSet& shape : *choice.shapes) {
      for (int i = 0; i < graph.words(); ++i) words.push_back(shape.word(i));
    }
    context.shape_tables[choice.shapes] = graph.add_table(std::move(words));
  }
  return graph.make(Op::lookup, Type::set, {index}, context.shape_tables.at(choice.shapes));
}

}  // namespace gamec::symbolic
