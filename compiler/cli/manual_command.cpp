// The man page, written from the commands' own descriptions so that it cannot fall behind them.
#include <fmt/format.h>

#include "cli/commands.h"
#include "cli/console.h"
#include "game/text.h"

namespace gamec::cli {
namespace {

std::string opening() {
  return game::join(
      {
          ".TH GAMEC 1 \"\" gamec \"" + tr("User Commands") + "\"",
          ".SH " + tr_as("a heading of the man page", "NAME"),
          "gamec \\- " + tr("check, compile and play the rules of board games"),
          ".SH " + tr_as("a heading of the man page", "SYNOPSIS"),
          ".B gamec\n.I COMMAND\n.RI [ ARGUMENT ...]\n.br\n.B gamec\n.BR \\-\\-help \" | \" \\-\\-version",
          ".SH " + tr_as("a heading of the man page", "DESCRIPTION"),
          tr("gamec compiles a rule file to a native move generator, with which it plays, counts, times and "
             "studies the game."),
          tr(".I GAME\nis a path to a\n.I .game\nfile, or the id or Chinese name of a game in the library."),
          tr("Results go to standard output, and diagnostics and progress to standard error."),
          ".SH " + tr_as("a heading of the man page", "COMMANDS"),
      },
      "\n");
}

std::string closing() {
  return game::join(
      {
          ".SH " + tr_as("a heading of the man page", "EXIT STATUS"),
          ".TP\n0",
          tr("Success."),
          ".TP\n1",
          tr("A fault in the rules, a saved game or a test, or a file that cannot be written."),
          ".TP\n2",
          tr("A wrong command line."),
          ".SH " + tr_as("a heading of the man page", "ENVIRONMENT"),
          ".TP\n.B NO_COLOR",
          tr("Turns colour off."),
          ".TP\n.BR CC \", \" OBJCOPY",
          tr("The C compiler and the objcopy with which\n.B gamec build\nlinks a library."),
          ".SH " + tr_as("a heading of the man page", "FILES"),
          tr("These are below the folder that holds\n.IR bin/gamec ."),
          ".TP\n.I share/gamec",
          tr("The library of games, and the examples."),
          ".TP\n.I share/doc/gamec",
          tr("The manual, with a tutorial and the reference of the language."),
          ".TP\n.I lib/gamec",
          tr("The runtime of built games."),
      },
      "\n");
}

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
  return fmt::format(".SS {}\n{}\n{}", roff(usage), roff(tr_as("a sentence", "{}.", command.summary)),
                     entries);
}

}  // namespace

Command manual_command() {
  return {"manual", tr("Print the man page"), {}, [] {
            print_line(opening());
            for (const Command& command : all_commands()) print(section(command));
            print_line(closing());
            return exit_success;
          }};
}

}  // namespace gamec::cli
