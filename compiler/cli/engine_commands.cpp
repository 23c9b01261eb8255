// `uci` and `gtp`, which differ only in the protocol that answers their lines.
#include "cli/commands.h"
#include "cli/console.h"
#include "cli/loaded_game.h"
#include "cli/opening.h"
#include "game/error.h"
#include "game/text.h"
#include "protocol/gtp.h"
#include "protocol/uci.h"
#include "service/rules.h"
#include "terminal/input.h"

namespace gamec::cli {
namespace {

struct EngineArguments {
  Opening opening;
  protocol::Settings settings;
  std::optional<std::string> strength;
};

template <typename Protocol>
int serve(EngineArguments arguments) {
  const session::Rules rules = open_game(arguments.opening).rules;
  std::optional<Protocol> engine;
  try {
    if (arguments.strength) arguments.settings.strength = search::read_strength(*arguments.strength);
    arguments.settings.version = GAMEC_VERSION;
    engine.emplace(service::compiler_for(arguments.opening.execution), rules, arguments.settings,
                   [](const std::string& text) {
                     print_line(text);
                     std::fflush(stdout);
                   });
  } catch (const game::Error& error) {
    throw UsageError(error.what());
  }
  for (bool goes_on = true; goes_on;) {
    try {
      const std::optional<std::string> line = terminal::read_plain_line();
      goes_on = line && engine->execute(*line);
    } catch (const game::Error& error) {
      engine->refuse(error.what());
    }
  }
  return exit_success;
}

template <typename Protocol>
Command engine_command(const std::string& name, const std::string& summary) {
  const auto arguments = std::make_shared<EngineArguments>();
  return {name,
          summary,
          {game_parameter(arguments->opening.request), options_parameter(arguments->opening.request),
           text("--strength STRENGTH", arguments->strength,
                tr("The most that it thinks: {}, or a time such as 0.5s", search::strengths_listed())),
           seed_parameter(arguments->settings.seed), threads_parameter(arguments->settings.threads),
           interpret_parameter(arguments->opening.execution)},
          [arguments] { return serve<Protocol>(*arguments); }};
}

}  // namespace

Command uci_command() {
  return engine_command<protocol::Uci>("uci",
                                       tr("Be an engine for a chess GUI, by the Universal Chess Interface"));
}
Command gtp_command() {
  return engine_command<protocol::Gtp>("gtp", tr("Be an engine for a Go GUI, by the Go Text Protocol"));
}

}  // namespace gamec::cli
