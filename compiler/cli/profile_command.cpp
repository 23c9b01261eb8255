#include <fmt/format.h>

#include "cli/commands.h"
#include "cli/console.h"
#include "cli/loaded_game.h"
#include "game/interrupt.h"
#include "game/text.h"
#include "service/json.h"
#include "workbench/profile.h"

namespace gamec::cli {
namespace {

constexpr double least_share_explained = 0.05;

struct ProfileArguments {
  driver::Request request;
  backend::Execution execution{.starts_early = true};
  std::optional<std::string> position;
  double seconds = 1;
  std::uint64_t seed = 0;
  bool json = false;
};

void print_profile(const workbench::Profile& profile) {
  print_line(tr("{} moves a second in random games with seed {}, {} at a time\n",
                fmt::format("{:.0f}", profile.moves_per_second), profile.seed, profile.lanes));
  for (const workbench::Profile::Rule& rule : profile.rules) {
    print_line(game::printable(
        fmt::format("{:5.1f}%  {} ({})", 100 * rule.share, rule.name, rule.place.short_place())));
    if (rule.share < least_share_explained) continue;
    for (const auto& [place, why] : rule.why_slow)
      print_line(game::printable(fmt::format("          {}: {}", place.short_place(), why)));
  }
}

int profile(const ProfileArguments& arguments) {
  const LoadedGame loaded(arguments.request);
  const game::Position position = loaded.position(arguments.position, arguments.execution);
  std::ignore = loaded.engine(arguments.execution);  // which refuses a bad --cpu
  const game::InterruptCatcher catcher;
  const workbench::Profile result =
      workbench::profile(loaded.program(), position, arguments.execution, arguments.seconds, arguments.seed);
  arguments.json ? print_line(service::json_of(result)) : print_profile(result);
  return exit_success;
}

}  // namespace

Command profile_command() {
  const auto arguments = std::make_shared<ProfileArguments>();
  return {"profile",
          tr("Show which rules take the time of random games, and why"),
          {game_parameter(arguments->request), options_parameter(arguments->request),
           seconds("--seconds S", arguments->seconds, tr("How long to play (default 1)")),
           position_parameter(arguments->position), seed_parameter(arguments->seed),
           lanes_parameter(arguments->execution), cpu_parameter(arguments->execution),
           flag("--json", arguments->json, tr("Print JSON"))},
          [arguments] { return profile(*arguments); }};
}

}  // namespace gamec::cli
