#include "driver/wide_playouts.h"

#include <ctime>

#include "driver/native.h"
#include "driver/parts.h"

namespace gamec::driver {
namespace {

constexpr std::uint64_t longest_game = 2000;
constexpr std::clock_t race_time = CLOCKS_PER_SEC / 100;

// Processor time for each game, measured over enough games. Nothing if they meet a fault.
std::optional<double> time_of_game(Program& program, Execution execution, int lanes,
                                   const game::Match& start) {
  execution.lanes = lanes;
  const gamec_engine& engine = program.engine(execution);
  game::History history = start.history();
  history.reserve(start.state(), longest_game);
  for (std::uint64_t count = 1;; count *= 4) {
    gamec_tally tally{};
    const std::clock_t before = std::clock();
    if (engine.playouts(engine.context, start.state().data(), history.data(), 0, 0, count, longest_game,
                        &tally) < 0) {
      return std::nullopt;
    }
    const std::clock_t taken = std::clock() - before;
    // The first call compiles, and a few games leave most lanes idle.
    if (count > 4 * static_cast<std::uint64_t>(lanes) && taken > race_time) return 1.0 * taken / count;
  }
}

}  // namespace

std::optional<std::string> wide_playouts(Program& program, const Execution& execution,
                                         const game::Match& start, const std::string& name) {
  const model::Game& game = program.parts().game();
  const codegen::Target target = codegen::Target::named(execution.cpu);
  if (execution.lanes != 0 || game.geometry.words > 1 || start.over()) return std::nullopt;
  std::optional<std::string> code;
  with_deep_stack([&] {
    Lowered made = lowered(game, lower::Function::playouts, execution, target, 0);
    const int lanes = made.unit.lanes;
    if (lanes == 1) return;
    if (target.runs_here &&
        time_of_game(program, execution, 1, start) <= time_of_game(program, execution, lanes, start)) {
      return;
    }
    made.unit.name = name;
    code = codegen::compile({made.unit}, target, codegen::Format::object, false);
  });
  return code;
}

}  // namespace gamec::driver
