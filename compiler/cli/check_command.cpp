#include <algorithm>
#include <deque>

#include "base/render.h"
#include "cli/commands.h"
#include "cli/console.h"
#include "cli/loaded_game.h"
#include "game/interrupt.h"
#include "game/text.h"
#include "service/json.h"
#include "workbench/rule_file.h"

namespace gamec::cli {
namespace {

struct CheckArguments {
  std::vector<std::string> games;
  driver::Request request;
  workbench::Trial trial{.execution = {.quick = true}, .games = 200};
  bool deep = false;
  bool json = false;
};

int check(const CheckArguments& arguments) {
  int status = exit_success;
  std::deque<Diagnostics> of_each_game;  // they own the sources
  std::vector<Diagnostic> all;
  const game::InterruptCatcher catcher;
  for (const std::string& game : arguments.games) {
    if (game::interrupted()) break;
    Diagnostics& diagnostics = of_each_game.emplace_back();
    // Tests are written for the default options, and may name cells that other settings lack.
    workbench::RuleFile file({game, arguments.request.options}, diagnostics,
                             arguments.request.options.empty());
    file.check_further();
    if (arguments.deep && !diagnostics.has_errors()) file.check_deeply(arguments.trial);
    status = std::max(status, exit_status(diagnostics));
    if (arguments.json) {
      for (const Diagnostic& diagnostic : in_order(diagnostics.all())) all.push_back(diagnostic);
      continue;
    }
    print_diagnostics(diagnostics);
    if (file.is_module())
      print_line(tr("{} has no `game` line, so it is a module: only its syntax and imports were checked",
                    game::printable(game)));
  }
  if (arguments.json) print_line(service::json_of(all));
  return status;
}

}  // namespace

Command check_command() {
  const auto arguments = std::make_shared<CheckArguments>();
  return {
      "check",
      tr("Find the mistakes in rule files"),
      {required(texts("GAME", arguments->games, tr("The .game files, or library games, to check"))),
       options_parameter(arguments->request),
       flag("--json", arguments->json, tr("Print the diagnostics as a JSON array, for editors")),
       flag("--deep", arguments->deep,
            tr("Also play random games, and report what goes wrong or never happens")),
       number("--games N", arguments->trial.games, 1, 1'000'000,
              tr("Games for --deep to play (default 200)")),
       number("--seed N", arguments->trial.seed, 0, UINT64_MAX, tr("Play other games in --deep (default 0)")),
       interpret_parameter(arguments->trial.execution)},
      [arguments] { return check(*arguments); }};
}

}  // namespace gamec::cli
