#include "backend/native.h"

#include <pthread.h>

#include <future>

#include "base/costs.h"
#include "ir/analysis.h"
#include "optimise/optimise.h"

namespace gamec::backend {
namespace {

int suitable_lanes(const ir::Values& nodes, int words, const codegen::Target& target) {
  const std::size_t operations = nodes.size();
  // Two are the loops of games and moves. Any other goes on until its slowest lane is done.
  const bool waits = std::ranges::count(nodes, ir::Op::loop, &ir::Node::op) > 2;
  if (words > 1) return target.vector_words * (!waits && operations <= costs::short_loop ? 2 : 1);
  return target.vector_words *
         (operations <= costs::short_loop ? costs::vectors_in_short_loop : costs::vectors_in_long_loop);
}

std::string_view obstacle_to_lanes(const model::Game& game, const ir::Entry& entry,
                                   const codegen::Target& target, int lanes) {
  if (lanes == 1) return "no more were asked for";
  if (!may_fit_lanes(game))
    return game.geometry.words > costs::most_words_in_lanes ? "the board takes more than 256 bits"
                                                            : "the rules read a history";
  if (const auto obstacle = ir::why_not_in_lanes(entry)) return *obstacle;
  return lanes == 0 && target.vector_words < costs::fewest_words_for_lanes
             ? "this processor's vectors are too narrow; see --cpu"
             : "";
}

}  // namespace

Lowered lowered_for_lanes(const model::Game& game, lower::Function function, const Execution& execution,
                          const codegen::Target& target, int lanes) {
  const bool quick =
      function == lower::Function::admit ||
      (execution.quick && function != lower::Function::playouts && function != lower::Function::perft);
  auto graph = std::make_unique<ir::Graph>(game.geometry.all, game.geometry.words);
  ir::Entry entry = lower::lower(game, function,
                                 quick                               ? lower::Aim::least_code
                                 : lanes != 1 && may_fit_lanes(game) ? lower::Aim::lanes
                                                                     : lower::Aim::speed,
                                 *graph);
  std::string_view why_not;
  if (function == lower::Function::playouts) why_not = obstacle_to_lanes(game, entry, target, lanes);
  if (function != lower::Function::playouts || !why_not.empty()) lanes = 1;
  entry =
      optimise::optimise(*graph, entry, {execution.optimise, lanes == 1, target.has_fast_extract && !quick});
  const ir::Values nodes = ir::reachable({entry.order, entry.result});
  const std::size_t operations = nodes.size();
  const bool is_huge = operations > costs::most_tuned_operations;
  if (lanes == 0 && operations * game.geometry.words > costs::most_operations_in_lanes)
    why_not = "the rules make too much code";
  if (lanes == 0) lanes = why_not.empty() ? suitable_lanes(nodes, game.geometry.words, target) : 1;
  const codegen::Unit unit{std::string(lower::function_names[static_cast<std::size_t>(function)]),
                           graph.get(), entry, lanes, quick || is_huge};
  return {std::move(graph), unit, is_huge, why_not};
}

Lowered lowered(const model::Game& game, lower::Function function, const Execution& execution,
                const codegen::Target& target, int lanes) {
  if (function != lower::Function::playouts) lanes = 1;
  Lowered made = lowered_for_lanes(game, function, execution, target, lanes);
  if (lanes == 1 || made.unit.lanes > 1 || !may_fit_lanes(game)) return made;
  Lowered scalar = lowered_for_lanes(game, function, execution, target, 1);
  scalar.why_not_in_lanes = made.why_not_in_lanes;
  return scalar;
}

void with_deep_stack(const std::function<void()>& work) {
  constexpr std::size_t stack_bytes = std::size_t{512} << 20;  // only what is touched takes memory
  std::packaged_task<void()> task(work);
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, stack_bytes);
  const auto run = [](void* pointer) -> void* {
    (*static_cast<std::packaged_task<void()>*>(pointer))();
    return nullptr;
  };
  if (pthread_t thread{}; pthread_create(&thread, &attributes, run, &task) == 0) {
    pthread_join(thread, nullptr);
  } else {
    task();
  }
  pthread_attr_destroy(&attributes);
  task.get_future().get();
}

}  // namespace gamec::backend
