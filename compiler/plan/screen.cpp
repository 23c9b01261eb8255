#include "plan/screen.h"

#include "model/parts.h"
#include "symbolic/preimage.h"
#include "symbolic/suspects.h"

namespace gamec::plan {
namespace {

using namespace symbolic;

bool requires_after_effect(const Rest& rest) {
  bool has_effect = false;
  bool found = false;
  for (const Rest* part = &rest; part != nullptr; part = part->then) {
    model::for_each_statement(part->statements, [&](const model::Statement& statement) {
      has_effect = has_effect || is<model::Effect>(statement);
      found = found || (has_effect && is<model::Require>(statement));
    });
  }
  return found;
}

// The rest of a move, run on unknown cells and an unknown word.
struct Probe {
  Probe(const Subject& subject, const Rest& rest, Trace trace, Value starts, const std::vector<Value>& within)
      : graph(subject.context.graph),
        first(subject.context.suspicions.unknown_cell(within.front(), false)),
        last(subject.context.suspicions.unknown_cell(within.back(), true)) {
    const int scope = graph.new_scope();
    Text script{graph.parameter((starts != nullptr ? first : last).member()->scopes[0], Type::integer)};
    if (starts != nullptr) {
      touches.push_back({first.member(), within.front()});
      script.cells.push_back(graph.member_of(first.member(), starts));
    }
    touches.push_back({last.member(), within.back()});
    script.cells.push_back(graph.member_of(last.member(), within.back()));
    trace.ok = graph.flag(true);
    std::vector<Condition> conditions;
    const Frame frame{subject.frame.before, subject.frame.outer, &script,
                      Trust::whole,         trace.cursor,        &conditions};
    for (const Rest* part = &rest; part != nullptr; part = part->then)
      replay(subject.context, part->statements, trace, frame);
    // One that runs more than once is left alone, and so is one that can be answered exactly.
    for (const Condition& one : conditions) {
      const bool is_in_loop = std::ranges::any_of(
          one.flag->scopes, [&](int inner) { return inner > scope && graph.has_parameters(inner); });
      if (!is_in_loop && std::ranges::count(conditions, one.statement, &Condition::statement) == 1 &&
          last.exactly(one.flag) == nullptr)
        open.push_back(one);
    }
  }

  ir::Graph& graph;
  Preimage& first;
  Preimage& last;
  std::vector<Touch> touches;
  std::vector<Condition> open;
};

}  // namespace

std::optional<Screen> screen_for(const Subject& subject, const Rest& rest, const Trace& trace, Value starts,
                                 const std::function<Value(Value)>& finishes) {
  Context& context = subject.context;
  ir::Graph& graph = context.graph;
  if (subject.purpose == Purpose::sampling || context.compact || !requires_after_effect(rest))
    return std::nullopt;
  Screen screen{{}, graph.none(), graph.none(), graph.all(), graph.all()};
  std::optional<Probe> probe;
  for (int kinds = 0;; ++kinds) {
    const Value common = starts != nullptr ? graph.except(starts, screen.royal) : nullptr;
    // The same few sets serve every rule, so that the rules share their screens.
    const Value last = context.positions.coarsened(trace.position, finishes(common));
    probe.emplace(
        subject, rest, trace, common,
        Values{starts != nullptr ? context.positions.coarsened(trace.position, starts) : last, last});
    Values guards;
    for (const Condition& one : probe->open)
      std::ranges::copy(probe->first.guards(one.flag), std::back_inserter(guards));
    if (guards.empty() || kinds == costs::most_royal_kinds) break;
    screen.royal = graph.unite(screen.royal, guards[0]);
    if (graph.lies_within(starts, screen.royal)) return std::nullopt;
  }
  for (const auto [statement, flag] : probe->open) {
    const std::optional<Suspects>& passing = context.suspicions.of(probe->touches, flag, true);
    if (!passing || passing->given->is_nothing()) continue;
    const ir::Attribution attribution(graph, statement->rule);
    screen.statements.insert(statement);
    screen.sure = graph.except(screen.sure, passing->cells.back());
    if (starts != nullptr) {
      screen.suspects =
          graph.unite(screen.suspects, graph.select(passing->given, passing->cells[0], graph.all()));
    } else {
      screen.sure = graph.select(passing->given, screen.sure, graph.none());
    }
    if (const std::optional<Suspects>& failing = context.suspicions.of(probe->touches, flag, false)) {
      const Value stays =
          starts != nullptr ? graph.except(failing->given, graph.any(failing->cells[0])) : failing->given;
      screen.hopeful =
          graph.intersect(screen.hopeful, graph.select(stays, failing->cells.back(), graph.all()));
    }
  }
  if (screen.statements.empty()) return std::nullopt;
  graph.note(Strategy::screened);
  // Their formulas would crowd out what the graph knows of the pieces.
  for (Value* cells : {&screen.suspects, &screen.sure, &screen.hopeful})
    *cells = graph.settled(*cells, graph.unknown());
  return screen;
}

}  // namespace gamec::plan
