#include <algorithm>

#include "base/render.h"
#include "cli/commands.h"
#include "cli/console.h"
#include "cli/json.h"
#include "cli/loaded_game.h"
#include "game/text.h"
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

Json located(const Span& span, Json::Members members) {
  const auto number = [&](int value) { return span.source == nullptr ? Json() : Json(value); };
  members.insert(members.begin(), {{"file", span.source == nullptr ? Json() : Json(span.source->path)},
                                   {"line", number(span.line)},
                                   {"column", number(span.column)},
                                   {"end_line", number(span.end_line)},
                                   {"end_column", number(span.end_column)}});
  return Json::object(members);
}

Json to_json(const Diagnostic& diagnostic) {
  std::vector<Json> notes;
  for (const Note& note : diagnostic.notes) notes.push_back(located(note.span, {{"message", note.message}}));
  return located(diagnostic.span, {{"severity", diagnostic.severity == Severity::error ? "error" : "warning"},
                                   {"code", diagnostic.code},
                                   {"message", diagnostic.message},
                                   {"hint", diagnostic.hint.empty() ? Json() : Json(diagnostic.hint)},
                                   {"notes", notes}});
}

int check(const CheckArguments& arguments) {
  int status = exit_success;
  std::vector<Json> all;
  for (const std::string& game : arguments.games) {
    Diagnostics diagnostics;
    // Tests are written for the default options, and may name cells that other settings lack.
    workbench::RuleFile file({game, arguments.request.options}, diagnostics,
                             arguments.request.options.empty());
    if (arguments.deep && !diagnostics.has_errors()) file.check_deeply(arguments.trial);
    status = std::max(status, exit_status(diagnostics));
    if (arguments.json) {
      for (const Diagnostic& diagnostic : in_order(diagnostics.all())) all.push_back(to_json(diagnostic));
      continue;
    }
    print_diagnostics(diagnostics);
    if (file.is_module())
      print_line(game::printable(game) +
                 " has no `game` line, so it is a module: only its syntax and imports were checked");
  }
  if (arguments.json) print_line(Json(all).text());
  return status;
}

}  // namespace

Command check_command() {
  const auto arguments = std::make_shared<CheckArguments>();
  return {
      "check",
      "Find the mistakes in rule files",
      {required(texts("GAME", arguments->games, "The .game files, or library games, to check")),
       options_parameter(arguments->request),
       flag("--json", arguments->json, "Print the diagnostics as a JSON array, for editors"),
       flag("--deep", arguments->deep, "Also play random games, and report what goes wrong or never happens"),
       number("--games N", arguments->trial.games, 1, 1'000'000, "Games for --deep to play (default 200)"),
       number("--seed N", arguments->trial.seed, 0, UINT64_MAX, "Play other games in --deep (default 0)"),
       interpret_parameter(arguments->trial.execution)},
      [arguments] { return check(*arguments); }};
}

}  // namespace gamec::cli
