#include <fmt/format.h>

#include <unistd.h>
#include <algorithm>
#include <atomic>

#include "base/render.h"
#include "cli/commands.h"
#include "cli/console.h"
#include "cli/last_words.h"
#include "cli/loaded_game.h"
#include "draw/typeset.h"
#include "game/text.h"
#include "i18n/catalogue.h"
#include "workbench/rule_file.h"

namespace gamec::cli {
namespace {

struct TestArguments {
  std::vector<std::string> games;
  driver::Request request;
  backend::Execution execution{.quick = true};
};

int test(const TestArguments& arguments) {
  int status = exit_success;
  std::atomic<int> passed = 0;
  std::atomic<int> failed = 0;
  const auto print_tally = [&] {
    print_line(tr("{} passed, {} failed", passed.load(), failed.load()));
    // Scripts read the last line.
    if (i18n::language() != i18n::english && isatty(STDOUT_FILENO) == 0)
      print_line(fmt::format("{} passed, {} failed", passed.load(), failed.load()));
  };
  std::optional<LastWords> last_words(print_tally);
  for (const std::string& game : arguments.games) {
    Diagnostics diagnostics;
    workbench::RuleFile file({game, arguments.request.options}, diagnostics);
    print_diagnostics(diagnostics);
    if (diagnostics.has_errors()) {
      print_line(game::printable(tr("FAILED {}: no test can run until the errors are mended", game)));
      status = std::max(status, exit_status(diagnostics));
      ++failed;
      continue;
    }
    file.run_tests(arguments.execution, [&](const workbench::TestResult& result) {
      const bool is_pass = result.problems.empty();
      ++(is_pass ? passed : failed);
      print_line(game::printable(fmt::format(
          "{} {}: {}", draw::padded(is_pass ? tr_as("a test", "ok") : tr_as("a test", "FAILED"), 6),
          file.program()->description().about.id, result.title)));
      print(render(result.problems, wants_colour(stdout)));
      if (!is_pass) print_line(game::printable(result.boards));
      flush_output();
    });
  }
  last_words.reset();
  print_tally();
  return std::max(status, failed > 0 ? exit_fault : exit_success);
}

}  // namespace

Command test_command() {
  const auto arguments = std::make_shared<TestArguments>();
  return {"test",
          tr("Run the tests in rule files"),
          {required(texts("GAME", arguments->games, tr("The .game files, or library games, to test"))),
           options_parameter(arguments->request), interpret_parameter(arguments->execution)},
          [arguments] { return test(*arguments); }};
}

}  // namespace gamec::cli
