#include "plan/families.h"

#include "i18n/tr.h"
#include "plan/narrowing.h"
#include "symbolic/preimage.h"

namespace gamec::plan {
namespace {

using namespace symbolic;

// Which of the rule's conditions keeps its members from being judged all at once.
Decision doubt(Preimage& preimage, const std::vector<Condition>& conditions, Value own, Span place,
               int rule) {
  for (const Condition& condition : conditions) {
    if (const std::string_view obstacle = preimage.obstacle(condition.flag); !obstacle.empty())
      return {Strategy::tested_one_by_one, condition.statement->span, obstacle, true,
              condition.statement->rule};
  }
  const std::string_view obstacle = preimage.obstacle(own);
  return {Strategy::tested_one_by_one, place,
          obstacle.empty() ? translatable("an earlier rule may allow the same text") : obstacle, true, rule};
}

}  // namespace

Plan families_of(const Subject& subject, const Ending& ending) {
  Context& context = subject.context;
  ir::Graph& graph = context.graph;
  const Trace& trace = ending.trace;
  const Offer& offer = ending.offer;
  const Value members = offer.cells;
  const Span place = ending.rest.statements[0].span;
  graph.note(Strategy::last_cell_as_set);
  Preimage preimage(graph, members);
  Family family{.in_loop = ending.in_loop,
                .text = trace.text,
                .member_at = graph.add(trace.cursor, ending.displacement ? 1 : 0),
                .displacement = ending.displacement,
                .member = preimage.member(),
                .weight = trace.weight};
  Text script{nullptr, {family.member}};
  if (ending.displacement)
    script.cells.insert(script.cells.begin(),
                        graph.member_of(graph.make(Op::rotate, Type::set,
                                                   {family.member, graph.number(-*ending.displacement)}),
                                        ending.starts));
  Values candidates = {trace.text.label};
  for (const std::uint32_t label : ending.labels) candidates.push_back(graph.number(label));
  Plan families;
  for (const Value label : candidates) {
    script.label = family.text.label = label;
    Trace ended = trace;
    if (ended.text.cells.empty()) ended.text.cells.resize(script.cells.size(), graph.none());
    ended.ok = graph.flag(true);
    std::vector<Condition> conditions;
    for (const Rest* part = &ending.rest; part != nullptr; part = part->then)
      replay(context, part->statements, ended,
             {subject.frame.before, subject.frame.outer, &script,
              offer.is_loose ? Trust::loose : Trust::whole, trace.cursor, &conditions, &offer.cleared});
    const Value own = family.ok = graph.intersect(graph.equal(ended.text.label, label), ended.ok);
    if (subject.test && !own->is_nothing())
      family.ok = graph.intersect(own, subject.test({label, ended.text.cells}));
    Decision decision{Strategy::last_cell_as_set, place,
                      "every condition is answered for all the cells at once"};
    Bounds legal = preimage.of(family.ok, false);
    if (!legal.is_exact() && context.slow_spots != nullptr)
      decision = doubt(preimage, conditions, own, place, graph.origin);
    if (is_wasteful(legal.high, members)) {
      legal = {graph.none(), members};
      decision = {Strategy::tested_one_by_one, place,
                  "the cells are few, and a map of the whole board would cost more", false, graph.origin};
    }
    family.is_decided = legal.is_exact();
    // An estimate of another rule as well would be much code for what are, as a rule, rare moves.
    if (!family.is_decided && subject.purpose == Purpose::counting && family.ok == own) {
      graph.note(Strategy::estimated_legality);
      const Value estimate = preimage.of(own, true).low;
      if (!is_wasteful(estimate, members)) legal.low = estimate;
      if (!legal.low->is_nothing()) decision.strategy = Strategy::estimated_legality;
    }
    if (offer.sure != nullptr && !graph.lies_within(legal.low, offer.sure)) {
      legal.low = graph.intersect(legal.low, offer.sure);
      family.is_decided = false;
      if (!decision.is_slow)
        decision = {Strategy::screened, place, "only those that the screen leaves in doubt are tested"};
    }
    family.possible = graph.select(trace.ok, legal.high, graph.none());
    family.certain = graph.select(trace.ok, legal.low, graph.none());
    family.yielded = ended.yielded;
    if (!family.possible->is_nothing()) families.push_back({family, decision});
  }
  return families;
}

}  // namespace gamec::plan
