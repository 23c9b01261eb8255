#include "plan/placings.h"

#include "i18n/tr.h"
#include "model/parts.h"
#include "plan/narrowing.h"

namespace gamec::plan {
namespace {

using namespace symbolic;

template <typename Test>
const model::Statement* first_in(const Rest& rest, Test test) {
  const model::Statement* found = nullptr;
  for (const Rest* part = &rest; part != nullptr; part = part->then) {
    model::for_each_statement(part->statements, [&](const model::Statement& statement) {
      if (found == nullptr && test(statement)) found = &statement;
    });
  }
  return found;
}

}  // namespace

std::optional<Plan> families_of_shapes(const Subject& subject, const model::Statement& choice,
                                       const Rest& after, const Trace& trace, bool in_loop,
                                       std::string_view& reason) {
  Context& context = subject.context;
  ir::Graph& graph = context.graph;
  const std::vector<CellSet>& shapes = *model::as_choice<model::FromShapes>(choice)->shapes;
  const auto labels = final_labels(after, true);
  reason = translatable("more is chosen, said or yielded than the shape");
  if (!labels || !labels->empty() || !trace.cursor->is_nothing() || trace.weight != graph.number(1) ||
      !trace.yielded->is_nothing() || first_in(after, [](const auto& one) {
                                        return model::as_effect<model::Yield>(one) != nullptr;
                                      }) != nullptr)
    return std::nullopt;
  reason = translatable("the shapes are few, or few are alike");
  if (context.compact || subject.purpose == Purpose::least_code) return std::nullopt;
  if (!context.outlines) context.outlines.emplace(context.game, graph);
  const std::map<int, CellSet> placings = context.outlines->placings(shapes);
  if (placings.size() > costs::most_outlines || shapes.size() < costs::fewest_placings * placings.size())
    return std::nullopt;
  Plan families;
  for (const auto& [outline, firsts] : placings) {
    const Offer offer =
        narrowed(subject, trace, {graph.cells(firsts)}, as<model::Choose>(choice)->local, after,
                 [&, number = outline](Value first) { return context.outlines->shape(number, first); });
    const model::Statement* doubt = first_in(after, [&](const model::Statement& one) {
      return is<model::Require>(one) && !offer.cleared.contains(&one);
    });
    const bool is_decided = doubt == nullptr && !subject.test;
    reason = translatable("a look-ahead has to try each shape");
    if (!is_decided && !subject.is_move) return std::nullopt;
    const Value possible = graph.select(trace.ok, offer.cells, graph.none());
    if (possible->is_nothing()) continue;
    families.push_back({Family{.possible = possible,
                               .certain = is_decided ? possible : graph.none(),
                               .is_decided = is_decided,
                               .in_loop = in_loop,
                               .text = trace.text,
                               .member_at = trace.cursor,
                               .outline = graph.number(outline),
                               .yielded = trace.yielded,
                               .weight = trace.weight}});
    if (doubt != nullptr)
      families.back().decision = {
          Strategy::tested_one_by_one, doubt->span,
          translatable("this is asked of each placing that passes the first conditions"), true, doubt->rule};
  }
  return families;
}

}  // namespace gamec::plan
