#include "backend/profiled_engine.h"

#include "backend/native.h"
#include "backend/sampler.h"
#include "backend/stack_need.h"
#include "game/stack.h"
#include "jit/jit.h"

namespace gamec::backend {

RuleSamples sample_rules(const model::Game& game, const gamec_engine& engine, const Execution& execution,
                         int lanes, double seconds, const std::function<void(const gamec_engine&)>& play) {
  RuleSamples result;
  codegen::Compiled compiled;
  std::string name;
  with_deep_stack([&] {
    const codegen::Target target = codegen::Target::named(execution.cpu);
    Lowered made = lowered(game, lower::Function::playouts, execution, target, lanes);
    made.unit.keeps_origins = true;
    compiled = codegen::compile({made.unit}, target, codegen::Format::object);
    name = made.unit.name;
    for (const lower::SlowSpot& spot : lower::slow_spots(game))
      result.slow_spots.emplace(spot.rule, std::pair(spot.place, spot.why));
  });
  jit::Loader loader;
  void* code = loader.load(compiled.code, name);
  gamec_engine profiled = engine;
  profiled.playouts = reinterpret_cast<decltype(gamec_engine::playouts)>(code);
  std::vector<std::uintptr_t> addresses;
  game::on_new_stack(stack_need(game, compiled.frames[name]) + (std::size_t{8} << 20),
                     [&] { addresses = sampled(seconds, [&] { play(profiled); }); });
  for (const std::uintptr_t address : addresses) {
    const auto after = compiled.origins.upper_bound(
        static_cast<std::int64_t>(address - reinterpret_cast<std::uintptr_t>(code)));
    if (after == compiled.origins.begin()) continue;
    if (const std::optional<int> origin = std::prev(after)->second) ++result.counts[*origin];
  }
  return result;
}

}  // namespace gamec::backend
