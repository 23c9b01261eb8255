// Finds a row of n by doubling, and asks for it in only one of two opposite directions. A row that the rules
// measure from one cell is first looked for in that way.
#include <optional>

#include "base/costs.h"
#include "ir/rewrite.h"
#include "optimise/optimise.h"

namespace gamec::optimise {
namespace {

using ir::Op;
using ir::Value;

// The cells that end `length` cells of `set` in a row.
struct Run {
  Value set = nullptr;
  int relation = 0;
  int length = 0;
};

std::optional<Run> as_run(ir::Graph& graph, Value node) {
  if (node->op != Op::intersect || node->a()->op != Op::step || !graph.is_straight(node->a()->immediate))
    return std::nullopt;
  const Run run{node->b(), static_cast<int>(node->a()->immediate), 2};
  const Value before = node->a()->a();
  const bool is_masked_set = before->op == Op::intersect && before->a() == run.set &&
                             before->b()->is_constant() &&
                             graph.relation(run.relation).sources().within(before->b()->bound);
  if (before == run.set || is_masked_set) return run;
  const std::optional<Run> shorter = as_run(graph, before);
  if (!shorter || shorter->set != run.set || shorter->relation != run.relation) return std::nullopt;
  return Run{run.set, run.relation, shorter->length + 1};
}

Value doubled(ir::Graph& graph, Value set, int relation, int length) {
  graph.note(ir::Strategy::run_doubled);
  for (int covered = 1; covered < length;) {
    const int stride = std::min(covered, length - covered);
    ir::Relation leap = graph.relation(relation);
    for (int i = 1; i < stride; ++i) leap = leap.then(graph.relation(relation));
    set = graph.intersect(graph.step(set, graph.intern(leap)), set);
    covered += stride;
  }
  return set;
}

// A set that is empty exactly when this one is.
Value witness(ir::Graph& graph, Value node, ir::Rewriter& rewrite) {
  if (node->op == Op::unite && rewrite.uses(node) == 1) {
    const Value first = witness(graph, node->a(), rewrite);
    return graph.unite(first, witness(graph, node->b(), rewrite));
  }
  const std::optional<Run> run = as_run(graph, node);
  if (!run) return rewrite(node);
  return doubled(graph, rewrite(run->set), std::min(run->relation, graph.reversed(run->relation)),
                 run->length);
}

// A number that is at most `extra` more than the length of the run of `over` through one cell.
struct Measure {
  Value cell = nullptr;
  Value over = nullptr;
  std::vector<int> ways;
  std::int64_t extra = -1;  // the cell is part of that run, whether or not it is counted

  bool add(ir::Graph& graph, Value part) {
    if (part->type == ir::Type::integer ? part->is_constant() : part->single) {
      extra += part->type == ir::Type::integer ? part->immediate : 1;
      return true;
    }
    if (part->op == Op::count) return add(graph, part->a());
    if (part->op == Op::add || part->op == Op::unite) return add(graph, part->a()) && add(graph, part->b());
    if (part->op != Op::intersect || part->a()->op != Op::ray) return false;
    const Value ray = part->a();
    const std::vector<int>& own = graph.relation_list(ray->immediate);
    const bool fits = ways.empty() || (ways.size() == 1 && own[0] == graph.reversed(ways[0]) &&
                                       ray->a() == cell && ray->b() == over);
    cell = ray->a();
    over = ray->b();
    ways.push_back(own[0]);
    return fits && own.size() == 1 && cell->single && part->b() == over;
  }
};

// A comparison that can only hold, or only fail, if there is a long run somewhere; otherwise null.
Value guarded_by_run(ir::Graph& graph, Value comparison, ir::Rewriter& rewrite) {
  const bool is_bound = comparison->op == Op::less && comparison->b()->is_constant();
  const Value limit = comparison->op == Op::less && !is_bound ? comparison->a() : comparison->b();
  Measure measure;
  if (!limit->is_constant() ||
      !measure.add(graph, limit == comparison->a() ? comparison->b() : comparison->a()) ||
      measure.ways.size() != 2)
    return nullptr;
  const std::int64_t length = limit->immediate + (limit == comparison->a() ? 1 : 0) - measure.extra;
  if (length < costs::longest_plain_run || length > graph.board().count()) return nullptr;
  const Value cells = graph.unite(rewrite(measure.over), rewrite(measure.cell));
  const Value has_run =
      graph.any(doubled(graph, cells, std::ranges::min(measure.ways), static_cast<int>(length)));
  return is_bound ? graph.unite(graph.complement(has_run), rewrite.rebuilt(comparison))
                  : graph.intersect(has_run, rewrite.rebuilt(comparison));
}

}  // namespace

ir::Entry double_runs(ir::Graph& graph, const ir::Entry& entry, const Options& /*options*/) {
  return ir::Rewriter::apply(graph, entry, [&](Value node, ir::Rewriter& rewrite) -> Value {
    if (node->op == Op::any) return graph.any(witness(graph, node->a(), rewrite));
    if (node->op == Op::less || node->op == Op::equal) return guarded_by_run(graph, node, rewrite);
    const std::optional<Run> run = as_run(graph, node);
    return run && run->length > costs::longest_plain_run
               ? doubled(graph, rewrite(run->set), run->relation, run->length)
               : nullptr;
  });
}

}  // namespace gamec::optimise
