#include "backend/emit.h"

#include <fmt/format.h>

#include "backend/native.h"
#include "backend/stack_need.h"
#include "ir/print.h"

namespace gamec::backend {

Emitted emit(const model::Game& game, Output output, const Execution& execution, const std::string& prefix) {
  Emitted emitted;
  with_deep_stack([&] {
    const codegen::Target target = codegen::Target::named(execution.cpu);
    std::vector<Lowered> functions;
    std::vector<codegen::Unit> units;
    for (std::size_t i = 0; i < lower::function_names.size(); ++i) {
      const Lowered& made = functions.emplace_back(
          lowered(game, static_cast<lower::Function>(i), execution, target, std::max(execution.lanes, 1)));
      units.push_back(made.unit);
      units.back().name.insert(0, prefix);
      units.back().quick = execution.quick || made.is_huge;
      if (output == Output::set_ir)
        emitted.code += ir::print(*made.graph, units.back().name, made.unit.entry) + "\n";
    }
    if (output == Output::set_ir) return;
    const auto format = output == Output::llvm       ? codegen::Format::llvm
                        : output == Output::assembly ? codegen::Format::assembly
                                                     : codegen::Format::object;
    codegen::Compiled compiled = codegen::compile(units, target, format);
    emitted.code = std::move(compiled.code);
    for (const codegen::Unit& unit : units) {
      std::size_t& most = unit.name == prefix + "perft" ? emitted.perft_stack : emitted.stack;
      most = std::max(most, stack_need(game, compiled.frames[unit.name]));
    }
  });
  return emitted;
}

std::string plan_text(const model::Game& game, const Execution& execution) {
  std::string text = fmt::format("plan of {}\n", game.description.about.id);
  with_deep_stack([&] {
    text += lower::print_plans(game);
    const Lowered made = lowered(game, lower::Function::playouts, execution,
                                 codegen::Target::named(execution.cpu), execution.lanes);
    text += "\nrandom games\n";
    text += made.unit.lanes > 1
                ? fmt::format("  {} at once, in lanes, where a short race shows that to be faster\n",
                              made.unit.lanes)
                : fmt::format("  one at a time: {}\n", made.why_not_in_lanes);
    if (made.is_huge) text += "  slow: the rules make so much code that it is compiled without tuning\n";
  });
  return text;
}

std::string portable_cpu() { return codegen::host_family(); }

std::string version() {
  return "LLVM " + codegen::llvm_version() + ", " + codegen::Target::named("native").summary();
}

}  // namespace gamec::backend
