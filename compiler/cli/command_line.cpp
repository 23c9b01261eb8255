#include "cli/command_line.h"

#include <CLI/CLI.hpp>
#include <csignal>
#include <cstdio>

#include "backend/emit.h"
#include "base/diagnostics.h"
#include "cli/commands.h"
#include "cli/console.h"
#include "cli/welcome.h"
#include "draw/typeset.h"
#include "driver/languages.h"
#include "game/text.h"

namespace gamec::cli {
namespace {

// CLI11's help, with its own words translated, and lined up by width and not by bytes.
class Help : public CLI::Formatter {
 public:
  Help() {
    label("Usage", tr("Usage"));
    label("Positionals", tr("Positionals"));
    label("OPTIONS", tr("OPTIONS"));
    label("SUBCOMMAND", tr("SUBCOMMAND"));
    label("REQUIRED", tr("REQUIRED"));
  }

  std::string make_group(std::string group, bool is_positional,
                         std::vector<const CLI::Option*> options) const override {
    return Formatter::make_group(is_positional ? group : tr_as("of a command", "Options"), is_positional,
                                 options);
  }

  std::string make_option(const CLI::Option* option, bool is_positional) const override {
    const int column = static_cast<int>(get_column_width());
    const std::string name = "  " + make_option_name(option, is_positional) + make_option_opts(option);
    return (draw::width_of(name) < column ? draw::padded(name, column)
                                          : name + "\n" + draw::padded("", column)) +
           option->get_description() + "\n";
  }
};

// CLI11's errors hold nothing but their text, which is always English.
std::string complaint(const CLI::ParseError& error) {
  const std::string text = error.what();
  const std::vector<std::string> words = game::words_of(text);
  const std::string name = text.substr(0, text.find_first_of(": "));
  if (dynamic_cast<const CLI::RequiredError*>(&error) != nullptr) return tr("{} is required", name);
  if (dynamic_cast<const CLI::ExtrasError*>(&error) != nullptr) {
    return tr_n("The following argument was not expected: {}",
                "The following arguments were not expected: {}",
                text.starts_with("The following arguments") ? 2 : 1, text.substr(text.find(':') + 2));
  }
  if (dynamic_cast<const CLI::ArgumentMismatch*>(&error) != nullptr) {
    if (text.starts_with(name + ": At Most 1 "))
      return tr("{}: At Most 1 required but received {}", name, words.back());
    if (text.starts_with(name + ": At least 1 "))
      return tr("{}: At least 1 required but received {}", name, words.back());
    if (words.size() == 5 && words.back() == "missing")
      return tr("{}: 1 required {} missing", name, words[3]);
  }
  if (dynamic_cast<const CLI::ConversionError*>(&error) != nullptr && text.starts_with("Could not convert: "))
    return tr("Could not convert: {}", text.substr(text.find(':') + 2));
  return text;
}

void declare(CLI::App& app, const Parameter& parameter) {
  const auto read = [&parameter](const std::string& value) {
    try {
      parameter.read(value);
    } catch (const UsageError& error) {
      throw UsageError(parameter.names() + " " + error.what());
    }
  };
  if (!parameter.is_positional() && parameter.value_name().empty()) {
    app.add_flag_callback(parameter.names(), [read] { read({}); }, parameter.help);
    return;
  }
  const auto read_all = [read](const CLI::results_t& values) {
    for (const std::string& value : values) read(value);
    return true;
  };
  CLI::Option* option = app.add_option(parameter.names(), read_all, parameter.help);
  option->type_name(parameter.value_name())->required(parameter.required);
  if (parameter.repeats) option->take_all();
  if (parameter.repeats && parameter.is_positional()) option->expected(1, -1)->allow_extra_args();
}

void require_known(const std::string& name, const std::vector<Command>& commands) {
  std::vector<std::string> names;
  names.reserve(commands.size());
  for (const Command& command : commands) names.push_back(command.name);
  if (name.starts_with('-') || std::ranges::find(names, name) != names.end()) return;
  const std::string hint = did_you_mean(name, names);
  throw UsageError(tr("{} is not a command; {}", game::quote(name),
                      hint.empty() ? tr("the commands are {}", listed(names)) : hint));
}

// JSON and the protocols of engines are the same in every locale.
bool is_read_by_a_program(std::span<const char* const> arguments) {
  const auto has = [&](std::string_view word) { return std::ranges::count(arguments, word) > 0; };
  const std::string_view command = arguments.empty() ? "" : arguments[0];
  return (command == "uci" || command == "gtp" || has("--json")) && !has("--help") && !has("-h");
}

int dispatch(int argc, const char* const* argv) {
  const std::vector<Command> commands = all_commands();
  CLI::App app(tr("Checks, compiles and plays the rules of board games."), "gamec");
  app.formatter(std::make_shared<Help>());
  app.set_help_flag("-h,--help", tr("Print this help message and exit"));
  app.set_version_flag(
      "--version", [] { return "gamec " GAMEC_VERSION "\n" + backend::version(); },
      tr("Display program version information and exit"));
  app.require_subcommand(0, 1);
  for (const Command& command : commands) {
    CLI::App* subcommand = app.add_subcommand(command.name, command.summary)->group(tr("Subcommands"));
    for (const Parameter& parameter : command.parameters) declare(*subcommand, parameter);
  }
  if (argc > 1) require_known(argv[1], commands);
  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& request) {
    return app.exit(request);
  } catch (const CLI::ParseError& error) {
    const std::string command =
        app.get_subcommands().empty() ? "" : app.get_subcommands()[0]->get_name() + " ";
    throw UsageError(tr("{}\nSee `gamec {}--help`.", complaint(error), command));
  }
  for (const Command& command : commands) {
    if (app.got_subcommand(command.name)) return command.run();
  }
  if (can_ask()) return play_command().run();
  print(app.help());
  print_line(tr("To begin, see `gamec list`, then `gamec play GAME`."));
  return exit_success;
}

int exit_status_of(int argc, const char* const* argv) {
  try {
    const int status = dispatch(argc, argv);
    flush_output();
    return status;
  } catch (const Exit& exit) {
    return exit.status;
  } catch (const UsageError& error) {
    print_error(error.what());
    return exit_usage;
  } catch (const std::bad_alloc&) {
    print_error(tr("out of memory"));
  } catch (const std::exception& error) {
    print_error(error.what());
  }
  return exit_fault;
}

}  // namespace

int run(int argc, const char* const* argv) {
  // Whatever was inherited, a closed pipe ends the program quietly, and a limit on file size is an error.
  std::signal(SIGPIPE, SIG_DFL);
  std::signal(SIGXFSZ, SIG_IGN);
  std::signal(SIGCHLD, SIG_DFL);  // if it is ignored, nobody learns how a tool ended
  if (argc > 0 && !is_read_by_a_program({argv + 1, argv + argc})) {
    i18n::speak(driver::catalogue_for(driver::environment_locale("LC_MESSAGES")));
    draw::expect_terminal_of(driver::environment_locale("LC_CTYPE"));
  }
  const int status = exit_status_of(argc, argv);
  end_if_interrupted();
  return status;
}

}  // namespace gamec::cli
