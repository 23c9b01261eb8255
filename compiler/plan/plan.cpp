#include "plan/plan.h"

namespace gamec::plan {

Text Family::text_with(symbolic::Context& context, Value cell) const {
  ir::Graph& graph = context.graph;
  Text whole = text;
  for (int i = 0; i < std::ssize(whole.cells); ++i)
    whole.cells[i] = graph.select(graph.equal(member_at, i), cell, whole.cells[i]);
  if (displacement && !whole.cells.empty())
    whole.cells[0] = graph.make(ir::Op::rotate, ir::Type::set, {cell, graph.number(-*displacement)});
  for (std::size_t i = 1; outline != nullptr && !outline->is_nothing() && i < whole.cells.size(); ++i)
    whole.cells[i] =
        graph.select(graph.equal(outline, 0), whole.cells[i], context.outlines->cell(outline, cell, i));
  return whole;
}

void for_each_step(const Plan& plan, const std::function<void(const Step&)>& visit) {
  for (const Step& step : plan) {
    visit(step);
    for_each_step(step.body, visit);
  }
}

void add_slow_steps(const Plan& plan, std::vector<Decision>& decisions) {
  for_each_step(plan, [&](const Step& step) {
    if (step.decision && (step.decision->is_slow || is<EachCell, EachIndex>(step)))
      decisions.push_back(*step.decision);
  });
}

Sampling sampling_of(const Plan& plan) {
  Sampling sampling;
  for_each_step(plan, [&](const Step& step) {
    if (const auto* family = as<Family>(step)) {
      (family->in_loop ? sampling.from_loops : sampling.from_sets) = true;
      sampling.retries = sampling.retries || family->is_doubtful();
      sampling.strikes = sampling.strikes || (family->is_doubtful() && !family->in_loop);
    }
  });
  return sampling;
}

}  // namespace gamec::plan
