#include "interpret/runner.h"

#include "abi/engine.h"
#include "game/stack.h"

namespace gamec::interpret {
namespace {

using namespace model;

// What is left to run: the end of a block, then whatever follows that block.
struct Rest {
  std::span<const Statement> statements;
  const Rest* then = nullptr;
  const Repeat* loop = nullptr;  // if set, the statements end a pass of it
  std::int64_t passes = 0;
  Range wanted;
};

struct Runner {
  Evaluator& terms;
  const Position& start;
  const Environment* outer = nullptr;
  const Finish& finish;
  const Text* script = nullptr;
  Refusal* refusal = nullptr;
  int statements_run = 0;

  [[nodiscard]] Environment environment(const Run& run) const { return {&run.position, &start, outer}; }

  bool go_on(Rest rest, Run& run) {
    const Environment at = environment(run);
    while (!rest.statements.empty()) {
      const Statement& statement = rest.statements.front();
      rest.statements = rest.statements.subspan(1);
      if (!statement.chooses) {
        if (!perform(statement, run)) return true;
        continue;
      }
      if (const auto* branch = as<Branch>(statement))
        return go_on({terms.holds(branch->condition, at) ? branch->then : branch->otherwise, &rest}, run);
      if (const auto* loop = as<Repeat>(statement)) {
        const std::int64_t least = terms.number(loop->least, at);
        const std::int64_t exactly = std::max<std::int64_t>(least, 0);
        const Range wanted =
            loop->most != nullptr ? Range{least, terms.number(loop->most, at)} : Range{exactly, exactly};
        return next_pass({{}, &rest, loop, 0, wanted}, run);
      }
      return choose(statement, rest, run);
    }
    if (rest.loop != nullptr) return next_pass(rest, run);
    if (rest.then != nullptr) return go_on(*rest.then, run);
    if (script == nullptr || *script == run.text) return finish(run);
    refuse(nullptr, run);
    return true;
  }

  bool next_pass(const Rest& loop, Run& run) {
    if (loop.wanted.contains(loop.passes)) {
      const std::size_t mark = terms.mark();
      Run stopped = run;
      if (!go_on(*loop.then, stopped)) return false;
      terms.undo_to(mark);
    }
    return loop.passes >= loop.wanted.high || game::with_stack(stack_for_a_step, [&] {
             return go_on({loop.loop->body, loop.then, loop.loop, loop.passes + 1, loop.wanted}, run);
           });
  }

  bool choose(const Statement& statement, const Rest& rest, Run& run) {
    const auto& choice = std::get<Choose>(statement.form);
    bool wants_more = true;
    bool has_tried = false;
    const auto attempt = [&](const Value& value, std::uint32_t label) {
      if (!wants_more) return;
      terms.spend(4 + (std::ssize(run.position.words) / 8));
      Text text = run.text;
      value.cells.for_each([&](int bit) { text.cells.push_back(bit); });
      if (label != 0) text.label = label;
      if (script != nullptr) {
        if (std::ranges::mismatch(text.cells, script->cells).in1 != text.cells.end() ||
            (label != 0 && label != script->label))
          return;
        if (is<FromShapes>(choice) && text.cells.size() != script->cells.size()) return;
      }
      has_tried = true;
      const std::size_t mark = terms.mark();
      Run chosen = run;
      chosen.text = std::move(text);
      terms.assign(choice.local, value);
      wants_more = game::with_stack(stack_for_a_step, [&] { return go_on(rest, chosen); });
      terms.undo_to(mark);
    };
    const Environment at = environment(run);
    match(
        choice,
        [&](const FromCells& it) {
          terms.cells(it.cells, at).for_each([&](int bit) { attempt({CellSet::of(bit)}, 0); });
        },
        [&](const FromNumbers& it) {
          const std::int64_t last = terms.number(it.last, at);
          for (std::int64_t i = terms.number(it.first, at); i <= last; ++i)
            attempt({{}, i}, static_cast<std::uint32_t>(GAMEC_LABEL_ZERO + i));
        },
        [&](const FromLabels& it) {
          for (const auto& one : it.labels) attempt({{}, one.value}, one.label);
        },
        [&](const FromShapes& it) {
          for (const CellSet& shape : *it.shapes) attempt({shape}, 0);
        });
    if (!has_tried) refuse(&statement, run);
    return wants_more;
  }

  bool perform(const Block& block, Run& run) {
    return std::ranges::all_of(block, [&](const Statement& inner) { return perform(inner, run); });
  }

  // Runs a statement that has no choice in it. False if it makes the move illegal.
  bool perform(const Statement& statement, Run& run) {
    const Environment at = environment(run);
    ++statements_run;
    terms.spend(1 + (std::ssize(run.position.words) / 8));
    return match(
        statement, [](const Choose&) -> bool { throw std::logic_error("a choice is not marked as one"); },
        [&](const Say& it) {
          run.text.label = it.label;
          return script == nullptr || script->label == it.label || refuse(&statement, run);
        },
        [&](const Require& it) {
          if (terms.holds(it.condition, at)) return true;
          if (terms.observer != nullptr && terms.observer->refused) terms.observer->refused(statement);
          return refuse(&statement, run);
        },
        [&](const Assign& it) {
          Value assigned = terms.value(it.value, at);
          if (statement.fault != abi::absent)
            fit(assigned, terms.game.locals[it.local].range, statement, run);
          terms.assign(it.local, assigned);
          return true;
        },
        [&](const Effect& it) {
          carry_out(it, statement, run);
          return true;
        },
        [&](const Branch& it) {
          return perform(terms.holds(it.condition, at) ? it.then : it.otherwise, run);
        },
        [&](const Repeat& it) {
          for (std::int64_t passes = terms.number(it.least, at); passes > 0; --passes) {
            const std::vector<std::uint64_t> before = run.position.words;
            const std::size_t mark = terms.mark();
            terms.spend(1);
            if (!perform(it.body, run)) return false;
            if (passes == 1 && statement.fault != abi::absent) run.fault = statement.fault;
            // A pass that changes nothing would only be followed by more of the same.
            if (before == run.position.words && !terms.has_changed_since(mark)) break;
          }
          return true;
        });
  }

  void carry_out(const Effect& effect, const Statement& statement, Run& run) const {
    const Environment at = environment(run);
    Position& position = run.position;
    if (terms.observer != nullptr && terms.observer->keeps_steps && outer == nullptr) {
      terms.spend(std::ssize(position.words));
      run.steps.push_back({&statement, position});
    }
    match(
        effect,
        [&](const Put& it) {
          position.put(terms.cells(it.cells, at), terms.number(it.owner, at), terms.number(it.kind, at));
        },
        [&](const Remove& it) { position.remove(terms.cells(it.cells, at)); },
        [&](const Shift& it) {
          const CellSet from = terms.cells(it.from, at);
          const CellSet to = terms.cells(it.to, at);
          if (from.count() > 1 || to.count() > 1) run.fault = statement.fault;
          if (!from.empty() && !to.empty()) position.shift(from.first(), to.first());
        },
        [&](const Store& it) { store(it, statement, run); },
        [&](const NextStage& it) { run.next_stage = it.stage; },
        [&](const NextTurn& it) { run.next_turn = static_cast<int>(terms.number(it.player, at)); },
        [&](const Forget& it) {
          const abi::Schema& schema = terms.game.schema();
          if (const History& history = terms.game.histories[it.history]; history.is_read)
            position.words[schema.history_starts[history.index]] = position.words[schema.history_size];
        },
        [&](const Conceal&) { run.concealed = true; },
        [&](const Weigh& it) { run.weight *= terms.number(it.times, at); },
        [&](const Yield& it) {
          if (it.value->sort == Sort::cells) {
            run.yielded |= terms.cells(it.value, at);
          } else {
            run.greatest_yielded = std::max(run.greatest_yielded, terms.number(it.value, at));
          }
        });
  }

  // A value that does not fit is a fault of the move. Until the move is played it counts as the nearest that
  // does.
  static void fit(Value& value, Range range, const Statement& statement, Run& run) {
    if (range.contains(value.number)) return;
    run.fault = statement.fault;
    value.number = std::clamp(value.number, range.low, range.high);
  }

  void store(const Store& store, const Statement& statement, Run& run) const {
    const abi::Slot& slot = terms.game.schema().slots[store.slot];
    Value stored = terms.value(store.value, environment(run));
    if (slot.domain == abi::Domain::number) fit(stored, {slot.minimum, slot.maximum}, statement, run);
    if (slot.domain == abi::Domain::cell && stored.cells.count() > 1) {
      run.fault = statement.fault;
      stored.cells = CellSet::of(stored.cells.first());
    }
    if (store.at != nullptr) {
      const std::int64_t bits = slot.holds_cells() ? stored.cells.first() + 1 : stored.number - slot.minimum;
      run.position.set_bits_at(slot, terms.cells(store.at, environment(run)), bits);
    } else if (slot.holds_cells()) {
      run.position.set_cells(slot.offset(store.copy), stored.cells);
    } else {
      run.position.words[slot.offset(store.copy)] = stored.number;
    }
  }

  // Keeps the refusal that came furthest. A run that fitted the whole text says more than one that wanted
  // more of it. Always false.
  bool refuse(const Statement* statement, const Run& run) const {
    if (refusal == nullptr) return false;
    const bool fits_text = statement != nullptr && is<Require>(*statement) && run.text == *script;
    if (std::pair(run.text.cells.size(), fits_text) < std::pair(refusal->cells_taken, refusal->fits_text))
      return false;
    *refusal = {statement, run.text.cells.size(), fits_text, statements_run};
    if (statement == nullptr) return false;
    const Environment at = environment(run);
    if (const auto* choice = as_choice<FromCells>(*statement))
      refusal->cells = terms.cells(choice->cells, at);
    if (const auto* choice = as_choice<FromNumbers>(*statement))
      refusal->numbers = {terms.number(choice->first, at), terms.number(choice->last, at)};
    if (const auto* require = as<Require>(*statement))
      refusal->cells = terms.culprits(require->condition, true, at);
    const auto arm = std::ranges::find_if(statement->cases, [&](const model::Case& one) {
      const bool is_its_way = is<Choose>(*statement) && !run.text.cells.empty();
      if (one.kind != abi::absent && !(is_its_way && start.of_kind(one.kind).contains(run.text.cells[0])))
        return false;
      return std::ranges::all_of(one.conditions,
                                 [&](const auto& it) { return terms.holds(it.first, at) == it.second; });
    });
    if (arm != statement->cases.end()) refusal->arm = &*arm;
    refusal->state = run.position.words;
    return false;
  }
};

}  // namespace

bool for_each_run(Evaluator& terms, const Block& block, const Position& start, const Finish& finish,
                  const Environment* outer) {
  Run run{start};
  return Runner{terms, start, outer, finish}.go_on({block}, run);
}

bool is_possible(Evaluator& terms, const Block& block, const Position& start, const Environment* outer) {
  return !for_each_run(terms, block, start, [](const Run&) { return false; }, outer);
}

std::optional<Run> follow(Evaluator terms, const Block& block, const Position& start, const Text& text,
                          Refusal* refusal) {
  std::optional<Run> result;
  const Finish keep = [&](Run& run) {
    result = std::move(run);
    return false;
  };
  Run run{start};
  Runner{terms, start, nullptr, keep, &text, refusal}.go_on({block}, run);
  return result;
}

}  // namespace gamec::interpret
