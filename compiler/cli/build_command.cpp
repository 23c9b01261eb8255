#include "cli/commands.h"
#include "cli/console.h"
#include "cli/loaded_game.h"
#include "game/files.h"

namespace gamec::cli {
namespace {

struct BuildArguments {
  driver::Request request;
  driver::Execution execution{.cpu = "x86-64"};
  std::string emit;
  std::optional<std::string> output;
};

driver::Output output_named(const std::string& name) {
  if (name == "ir") return driver::Output::set_ir;
  return name == "llvm" ? driver::Output::llvm : driver::Output::assembly;
}

int build(const BuildArguments& arguments) {
  const LoadedGame loaded(arguments.request);
  std::string code;
  try {
    code = loaded.program().emit(output_named(arguments.emit), arguments.execution, "game_");
  } catch (const std::invalid_argument& error) {
    throw UsageError(error.what());
  }
  if (arguments.output && *arguments.output != "-") {
    game::write_file(*arguments.output, code);
  } else {
    print(code);
  }
  return exit_success;
}

}  // namespace

Command build_command() {
  const auto arguments = std::make_shared<BuildArguments>();
  return {"build",
          "Compile a game ahead of time",
          {game_parameter(arguments->request), options_parameter(arguments->request),
           required(choice("--emit KIND", arguments->emit, {"ir", "llvm", "asm"}, "What to write")),
           text("-o,--output FILE", arguments->output, "Where to write it (default standard output)"),
           cpu_parameter(arguments->execution), lanes_parameter(arguments->execution),
           no_optimise_parameter(arguments->execution)},
          [arguments] { return build(*arguments); }};
}

}  // namespace gamec::cli
