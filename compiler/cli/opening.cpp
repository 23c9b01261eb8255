#include "cli/opening.h"

#include <algorithm>

#include "base/render.h"
#include "cli/loaded_game.h"
#include "game/error.h"
#include "game/text.h"
#include "workbench/accounts.h"

namespace gamec::cli {
namespace {

repl::Rules rules_of(const repl::Source& source, const std::shared_ptr<const LoadedGame>& loaded,
                     const driver::Execution& execution) {
  driver::Program& program = loaded->program();
  return {
      .source = source,
      .owner = loaded,
      .description = &loaded->description(),
      .engine = loaded->engine(execution),
      .explain = [&program](
                     const game::State& state, const game::History& history,
                     const std::string& move) { return program.explain(state.data(), history.data(), move); },
      .captures =
          [&program](const game::State& state, const game::History& history, const game::Move& move) {
            return workbench::captures(program, state.data(), history.data(), move.data());
          },
      .grounds = [&program](
                     const game::State& state, const game::History& history,
                     int end) { return workbench::grounds(program, state.data(), history.data(), end); },
      .evaluate =
          [&program](const game::State& state, const game::History& history, const std::string& expression) {
            driver::Answer answer = program.evaluate(state.data(), history.data(), expression);
            if (answer.failed) throw game::Error(std::string(game::trimmed(answer.text)));
            return repl::Evaluation{std::move(answer.text), std::move(answer.bits)};
          },
      .flattened = [&program] { return program.flattened(); }};
}

// What the command line says wins over what the saved game says.
repl::Source source_for(const driver::Request& request, const game::Record& record) {
  repl::Source source = repl::source_of(record);
  if (!request.game.empty()) source.game = request.game;
  for (const auto& option : request.options) {
    std::erase_if(source.options, [&](const auto& saved) { return saved.first == option.first; });
    source.options.push_back(option);
  }
  return source;
}

}  // namespace

std::vector<Parameter> Opening::parameters() {
  Parameter game = game_parameter(request);
  game.required = false;
  return {game, options_parameter(request), position_parameter(position),
          text("--load FILE", saved_game, "Start from a saved game, which also names GAME and its options"),
          interpret_parameter(execution)};
}

Opened open_game(const Opening& opening) {
  if (opening.position && opening.saved_game) throw UsageError("--position and --load cannot go together");
  if (opening.request.game.empty() && !opening.saved_game) {
    throw UsageError("name a GAME; `gamec list` shows the library");
  }
  const game::Record record = opening.saved_game ? game::load_record(*opening.saved_game) : game::Record();
  const repl::Source source = source_for(opening.request, record);
  std::shared_ptr<const LoadedGame> loaded;
  try {
    loaded = std::make_shared<const LoadedGame>(driver::Request{source.game, source.options});
  } catch (const Exit&) {
    if (opening.saved_game) throw game::Error("the rules of " + *opening.saved_game + " cannot be loaded");
    throw;
  }
  repl::Rules rules = rules_of(source, loaded, opening.execution);
  game::Match match = opening.saved_game
                          ? game::replay_all(*rules.description, rules.engine, record, *opening.saved_game)
                          : game::Match(*rules.description, rules.engine, loaded->position(opening.position));
  return {std::move(rules), std::move(match)};
}

repl::Compile compiler_for(const driver::Execution& execution) {
  return [execution](const repl::Source& source) {
    const auto report = [](const Diagnostics& diagnostics) {
      std::string text;
      text += render(diagnostics.all(), false);
      if (diagnostics.has_errors()) throw game::Error(std::string(game::trimmed(text)));
    };
    return rules_of(source,
                    std::make_shared<const LoadedGame>(driver::Request{source.game, source.options}, report),
                    execution);
  };
}

}  // namespace gamec::cli
