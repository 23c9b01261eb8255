#include "cli/loaded_game.h"

#include <algorithm>

#include "game/error.h"
#include "game/position.h"
#include "game/text.h"

namespace gamec::cli {

Parameter game_parameter(driver::Request& request) {
  return required(text("GAME", request.game, tr("A .game file, or a library game's id or name")));
}

Parameter options_parameter(driver::Request& request) {
  const auto read = [&request](const std::string& typed) {
    const std::vector<std::string> sides = game::split(game::plain(typed), '=');
    if (sides.size() != 2 || sides[0].empty() || sides[1].empty()) {
      throw UsageError(tr("takes NAME=VALUE, not {}", game::quote(typed)));
    }
    std::erase_if(request.options, [&](const auto& option) { return option.first == sides[0]; });
    request.options.emplace_back(sides[0], sides[1]);
  };
  return {
      .spelling = "-D NAME=VALUE", .help = tr("Set an option of the game"), .read = read, .repeats = true};
}

Parameter interpret_parameter(backend::Execution& execution) {
  return flag("--interpret", execution.interpret, tr("Run the interpreter instead of native code"));
}

Parameter cpu_parameter(backend::Execution& execution) {
  return text("--cpu NAME", execution.cpu,
              tr("Generate code for this CPU: native, x86-64, x86-64-v3, aarch64, ..."));
}

Parameter lanes_parameter(backend::Execution& execution) {
  return number("--lanes N", execution.lanes, 0, 64,
                tr("Games to play at once in vector registers; 1 is one at a time, 0 picks the fastest"));
}

Parameter no_optimise_parameter(backend::Execution& execution) {
  return {"--no-optimise", tr("Skip the passes over the set IR"),
          [&execution](const std::string&) { execution.optimise = false; }};
}

Parameter position_parameter(std::optional<std::string>& position) {
  return text("--position TEXT", position, tr("Start from this position; chess takes a FEN"));
}

int exit_status(const Diagnostics& diagnostics) {
  if (!diagnostics.has_errors()) return exit_success;
  const bool in_request = std::ranges::any_of(diagnostics.all(), [](const Diagnostic& one) {
    return one.severity == Severity::error && one.span.source == nullptr;
  });
  return in_request ? exit_usage : exit_fault;
}

LoadedGame::LoadedGame(const driver::Request& request)
    : program_(driver::Program::load(request, *diagnostics_)) {
  print_diagnostics(*diagnostics_);
  if (program_ == nullptr) throw Exit{std::max(exit_status(*diagnostics_), exit_fault)};
}

const gamec_engine& LoadedGame::engine(const backend::Execution& execution) const {
  try {
    return program_->engine(execution);
  } catch (const std::invalid_argument& error) {
    throw UsageError(error.what());
  }
}

game::Position LoadedGame::position(const std::optional<std::string>& text,
                                    const backend::Execution& execution) const {
  try {
    return text ? game::read_position(description(), engine(execution), *text) : description().start;
  } catch (const game::Error& error) {
    throw UsageError(tr("{}: {}", "--position", error.what()));
  }
}

}  // namespace gamec::cli
