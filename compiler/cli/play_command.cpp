#include "cli/commands.h"
#include "cli/json_play.h"
#include "cli/loaded_game.h"
#include "repl/session.h"

namespace gamec::cli {
namespace {

struct PlayArguments {
  driver::Request request;
  driver::Execution execution{.quick = true};
  std::optional<std::string> position;
  std::uint64_t seed = 0;
  bool json = false;
};

int play(const PlayArguments& arguments) {
  const LoadedGame loaded(arguments.request);
  repl::Session session(
      {loaded.description(), loaded.engine(arguments.execution), loaded.position(arguments.position)});
  play_in_json(session);
  return exit_success;
}

}  // namespace

Command play_command() {
  const auto arguments = std::make_shared<PlayArguments>();
  return {"play",
          "Play a game",
          {game_parameter(arguments->request), options_parameter(arguments->request),
           position_parameter(arguments->position), seed_parameter(arguments->seed),
           required(flag("--json", arguments->json, "Answer each line of input with a line of JSON")),
           cpu_parameter(arguments->execution), interpret_parameter(arguments->execution),
           no_optimise_parameter(arguments->execution)},
          [arguments] { return play(*arguments); }};
}

}  // namespace gamec::cli
