#include "plan/narrowing.h"

#include "ir/analysis.h"
#include "symbolic/preimage.h"

namespace gamec::plan {

using namespace symbolic;

bool is_wasteful(Value map, Value members) { return ir::is_few(members) && ir::has_wide_rays(map, members); }

Offer narrowed(const Subject& subject, Trace trace, Offer offer, int local, const Rest& after,
               const std::function<Value(Value)>& chosen) {
  const Rest* part = &after;
  while (part->statements.empty() && part->end_of_pass == nullptr && part->then != nullptr) part = part->then;
  const Statements following = part->statements;
  std::size_t leading = 0;
  for (std::size_t i = 0; i < following.size(); ++i) {
    const auto* require = as<model::Require>(following[i]);
    const auto* assign = as<model::Assign>(following[i]);
    const model::Term* term = require != nullptr  ? require->condition
                              : assign != nullptr ? assign->value
                                                  : nullptr;
    if (term == nullptr || term->size > costs::largest_narrowing) break;
    if (require != nullptr) leading = i + 1;
  }
  if (leading == 0 || offer.cells->is_nothing()) return offer;
  ir::Graph& graph = subject.context.graph;
  const Value members = offer.cells;
  Preimage preimage(graph, members);
  trace.locals[local] = chosen(graph.member_of(preimage.member(), members));
  trace.ok = graph.flag(true);
  std::vector<Condition> conditions;
  replay(subject.context, following.first(leading), trace,
         {.before = subject.frame.before,
          .outer = subject.frame.outer,
          .conditions = &conditions,
          .cleared = &offer.cleared});
  for (const auto [statement, flag] : conditions) {
    const Bounds passing = preimage.of(flag, false);
    if (is_wasteful(passing.high, members)) continue;
    if (passing.high != members) graph.note(Strategy::choice_narrowed);
    offer.cells = graph.intersect(offer.cells, passing.high);
    if (passing.is_exact()) offer.cleared.insert(statement);
  }
  return offer;
}

}  // namespace gamec::plan
