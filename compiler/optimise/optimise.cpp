#include "optimise/optimise.h"

#include <array>
#include <string>
#include <utility>

#include "ir/verify.h"

namespace gamec::optimise {

Pass::Run tabulate_pairs, double_runs, reverse_paths, guard_walks, factor_unions, use_tables, expand_rays,
    expand_fills;

std::span<const Pass> passes() {
  using enum Pass::When;
  static constexpr auto all = std::to_array<Pass>({
      {"pairs", tabulate_pairs, with_tables},
      {"runs", double_runs, improving},  // before factoring pulls its chains apart
      {"reverse", reverse_paths, improving},
      {"guards", guard_walks, with_tables},
      {"factor", factor_unions, improving},  // after reversing, which makes many paths start from one cell
      {"tables", use_tables, with_tables},
      {"rays", expand_rays, always},
      {"fills", expand_fills, always},
  });
  return all;
}

ir::Entry optimise(ir::Graph& graph, ir::Entry entry, const Options& options, const Observer& observer,
                   std::span<const Pass> pipeline) {
  ir::verify(graph, entry, "lowering");
  for (const Pass& pass : pipeline) {
    if (pass.when != Pass::When::always && !options.improve) continue;
    if (pass.when == Pass::When::with_tables && !options.tables) continue;
    const ir::Entry before = std::exchange(entry, pass.run(graph, entry, options));
    if (entry != before) ir::verify(graph, entry, "the pass `" + std::string(pass.name) + "`");
    if (observer) observer(pass, entry);
  }
  return entry;
}

}  // namespace gamec::optimise
