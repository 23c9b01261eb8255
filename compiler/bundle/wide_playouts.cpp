#include "bundle/wide_playouts.h"

#include "backend/native.h"
#include "backend/race.h"
#include "backend/stack_need.h"

namespace gamec::bundle {
namespace {

constexpr double race_seconds = 0.02;

backend::Runner runner(driver::Program& program, backend::Execution execution, int lanes,
                       const game::Match& start) {
  execution.lanes = lanes;
  const gamec_engine& engine = program.engine(execution);
  backend::Runner run = std::bind_front(engine.playouts, engine.context, start.state().data(), nullptr, 0, 0);
  gamec_tally ignored{};
  run(1, 1, &ignored);  // the first call compiles
  return run;
}

}  // namespace

std::optional<backend::Emitted> wide_playouts(driver::Program& program, const backend::Execution& execution,
                                              const game::Match& start, const std::string& name) {
  const model::Game& game = program.game();
  const codegen::Target target = codegen::Target::named(execution.cpu);
  if (execution.lanes != 0 || !backend::may_fit_lanes(game) || start.over()) return std::nullopt;
  std::optional<backend::Emitted> code;
  backend::with_deep_stack([&] {
    backend::Lowered made = backend::lowered_for_lanes(game, lower::Function::playouts, execution, target, 0);
    const int lanes = made.unit.lanes;
    if (lanes == 1) return;
    if (target.runs_here &&
        !backend::lanes_are_faster(runner(program, execution, 1, start),
                                   runner(program, execution, lanes, start), race_seconds)) {
      return;
    }
    made.unit.name = name;
    codegen::Compiled compiled = codegen::compile({made.unit}, target, codegen::Format::object);
    code = {std::move(compiled.code), backend::stack_need(game, compiled.frames[name])};
  });
  return code;
}

}  // namespace gamec::bundle
