#include "optimise/optimise.h"

namespace gamec::optimise {

ir::Entry optimise(ir::Graph& graph, ir::Entry entry, const Options& options) {
  if (options.improve) {
    entry = double_runs(graph, entry);  // before factoring pulls its chains apart
    entry = reverse_paths(graph, entry);
    if (options.tables) entry = guard_walks(graph, entry);
    entry = factor_unions(graph, entry);  // after reversing, which makes many paths start from one cell
    if (options.tables) entry = use_tables(graph, entry, options.extract);
  }
  return expand_fills(graph, expand_rays(graph, entry));
}

}  // namespace gamec::optimise
