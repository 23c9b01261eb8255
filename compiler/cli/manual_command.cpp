// The man page, written from the commands' own descriptions so that it cannot fall behind them.
#include <fmt/format.h>

#include "cli/commands.h"
#include "cli/console.h"

namespace gamec::cli {
namespace {

constexpr std::string_view opening = R"(.TH GAMEC 1 "" gamec "User Commands"
.SH NAME
gamec \- check, compile and play the rules of board games
.SH SYNOPSIS
.B gamec
.I COMMAND
.RI [ ARGUMENT ...]
.br
.B gamec
.BR \-\-help " | " \-\-version
.SH DESCRIPTION
gamec compiles a rule file to a native move generator, with which it plays, counts, times and studies the game.
.I GAME
is a path to a
.I .game
file, or the id or Chinese name of a game in the library.
Results go to standard output, and diagnostics and progress to standard error.
.SH COMMANDS
)";

constexpr std::string_view closing = R"(.SH EXIT STATUS
.TP
0
Success.
.TP
1
A fault in the rules, a saved game or a test, or a file that cannot be written.
.TP
2
A wrong command line.
.SH ENVIRONMENT
.TP
.B NO_COLOR
Turns colour off.
.TP
.BR CC ", " OBJCOPY
The C compiler and the objcopy with which
.B gamec build
links a library.
.SH FILES
These are below the folder that holds
.IR bin/gamec .
.TP
.I share/gamec
The library of games, and the examples.
.TP
.I share/doc/gamec
The manual, with a tutorial and the reference of the language.
.TP
.I lib/gamec
The runtime of built games.
)";

std::string roff(std::string_view text) {
  std::string escaped = "\\&";  // so that a full stop at the front is not a request
  for (const char byte : text) {
    if (byte == '-' || byte == '\\') escaped += '\\';
    escaped += byte == '\\' ? 'e' : byte;
  }
  return escaped;
}

std::string section(const Command& command) {
  std::string usage = "gamec " + command.name;
  std::string entries;
  for (const Parameter& parameter : command.parameters) {
    if (parameter.required) {
      usage += " " + parameter.spelling + (parameter.repeats ? "..." : "");
    } else if (parameter.is_positional()) {
      usage += " [" + parameter.spelling + "]";
    }
    entries += fmt::format(".TP\n\\fB{}\\fR\n{}\n", roff(parameter.spelling), roff(parameter.help));
  }
  return fmt::format(".SS {}\n{}.\n{}", roff(usage), roff(command.summary), entries);
}

}  // namespace

Command manual_command() {
  return {"manual", "Print the man page", {}, [] {
            print(opening);
            for (const Command& command : all_commands()) print(section(command));
            print(closing);
            return exit_success;
          }};
}

}  // namespace gamec::cli
