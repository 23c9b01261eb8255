#include <algorithm>

#include "cli/commands.h"
#include "cli/console.h"
#include "cli/loaded_game.h"
#include "driver/rule_file.h"

namespace gamec::cli {
namespace {

struct CheckArguments {
  std::vector<std::string> games;
  driver::Request request;
};

int check(const CheckArguments& arguments) {
  int status = exit_success;
  for (const std::string& game : arguments.games) {
    Diagnostics diagnostics;
    const driver::RuleFile file({game, arguments.request.options}, diagnostics);
    print_diagnostics(diagnostics);
    status = std::max(status, exit_status(diagnostics));
  }
  return status;
}

}  // namespace

Command check_command() {
  const auto arguments = std::make_shared<CheckArguments>();
  return {"check",
          "Find the mistakes in rule files",
          {required(texts("GAME", arguments->games, "The .game files, or library games, to check")),
           options_parameter(arguments->request)},
          [arguments] { return check(*arguments); }};
}

}  // namespace gamec::cli
