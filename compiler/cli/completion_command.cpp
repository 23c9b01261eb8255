// Scripts that complete gamec's commands, flags and games, written from the commands' own descriptions.
#include <fmt/format.h>

#include <algorithm>
#include <memory>

#include "cli/commands.h"
#include "cli/console.h"
#include "driver/library.h"
#include "game/text.h"

namespace gamec::cli {
namespace {

// Only ids that mean nothing to a shell.
std::string game_ids() {
  std::vector<std::string> ids;
  for (const driver::LibraryGame& game : driver::library_games()) {
    const std::string& id = game.about.id;
    if (id.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-_") == std::string::npos)
      ids.push_back(id);
  }
  return game::join(ids, " ");
}

bool names_games(const Parameter& parameter) { return parameter.spelling.starts_with("GAME"); }
bool names_file(const Parameter& parameter) { return parameter.spelling.ends_with("FILE"); }

std::vector<std::string> flags_of(const Parameter& parameter) {
  return parameter.is_positional() ? std::vector<std::string>() : game::split(parameter.names(), ',');
}

// Help, without what would end a quotation or a description.
std::string plain_help(std::string help) {
  std::erase_if(help,
                [](char byte) { return std::string_view("'[]\\").find(byte) != std::string_view::npos; });
  return help;
}

constexpr std::string_view bash_script = R"(# Completion of gamec for bash.
_gamec() {{
  local word=${{COMP_WORDS[COMP_CWORD]}} words= flags= games=
  COMPREPLY=()
  case ${{COMP_WORDS[1]}} in
{commands}  esac
  case ${{COMP_WORDS[1]}}:${{COMP_WORDS[COMP_CWORD - 1]}} in
{values}  esac
  if ((COMP_CWORD == 1)); then
    words='{names} --help --version'
  elif [[ -n $flags && $word == -* ]]; then
    words=$flags
  elif [[ -n $games ]]; then
    words='{games}'
    compopt -o filenames 2>/dev/null
    mapfile -t COMPREPLY < <(compgen -o plusdirs -f -X '!*.game' -- "$word")
  fi
  mapfile -t -O "${{#COMPREPLY[@]}}" COMPREPLY < <(compgen -W "$words" -- "$word")
}}
complete -F _gamec gamec
)";

std::string bash(const std::vector<Command>& commands) {
  std::vector<std::string> names;
  std::string by_command;
  std::string by_flag;
  for (const Command& command : commands) {
    names.push_back(command.name);
    std::string flags = "--help";
    std::string rest;
    for (const Parameter& parameter : command.parameters) {
      const std::string choices = game::join(parameter.choices, " ");
      if (parameter.is_positional())
        rest += names_games(parameter) ? " games=yes" : " words='" + choices + "'";
      for (const std::string& flag : flags_of(parameter)) {
        flags += " " + flag;
        if (parameter.value_name().empty()) continue;
        by_flag += fmt::format("    {}:{}) {} ;;\n", command.name, flag,
                               names_file(parameter) ? "compopt -o default 2>/dev/null; return"
                                                     : "flags= games= words='" + choices + "'");
      }
    }
    by_command += fmt::format("    {}) flags='{}'{} ;;\n", command.name, flags, rest);
  }
  return fmt::format(bash_script, fmt::arg("commands", by_command), fmt::arg("values", by_flag),
                     fmt::arg("names", game::join(names, " ")), fmt::arg("games", game_ids()));
}

constexpr std::string_view zsh_script = R"(#compdef gamec
_gamec_games() {{
  _alternative 'games:game:({games})' 'files:rule file:_files -g "*.game"'
}}
if ((CURRENT == 2)); then
  local -a known=(
{names}  )
  _describe command known
  return
fi
shift words
((CURRENT--))
case $words[1] in
{commands}esac
)";

std::string zsh_action(const Parameter& parameter) {
  if (names_games(parameter)) return "_gamec_games";
  if (names_file(parameter)) return "_files";
  return parameter.choices.empty() ? " " : "(" + game::join(parameter.choices, " ") + ")";
}

std::string zsh(const std::vector<Command>& commands) {
  std::string names;
  std::string by_command;
  for (const Command& command : commands) {
    names += fmt::format("    '{}:{}'\n", command.name, plain_help(command.summary));
    by_command += fmt::format("  {}) _arguments --help", command.name);
    for (const Parameter& parameter : command.parameters) {
      const std::string repeats = parameter.repeats ? "*" : "";
      if (parameter.is_positional()) {
        by_command += fmt::format(" \\\n    '{}:{}:{}'", repeats, parameter.spelling, zsh_action(parameter));
      }
      const std::string value = parameter.value_name();
      for (const std::string& flag : flags_of(parameter)) {
        by_command += fmt::format(" \\\n    '{}{}[{}]{}'", repeats, flag, plain_help(parameter.help),
                                  value.empty() ? "" : ":" + value + ":" + zsh_action(parameter));
      }
    }
    by_command += " ;;\n";
  }
  return fmt::format(zsh_script, fmt::arg("commands", by_command), fmt::arg("names", names),
                     fmt::arg("games", game_ids()));
}

std::string fish(const std::vector<Command>& commands) {
  std::string script = fmt::format(
      "# Completion of gamec for fish.\nfunction __gamec_games\n  printf '%s\\n' {}\n"
      "  __fish_complete_suffix .game\nend\ncomplete -c gamec -f\n",
      game_ids());
  for (const Command& command : commands) {
    script += fmt::format("complete -c gamec -n __fish_use_subcommand -a {} -d '{}'\n", command.name,
                          plain_help(command.summary));
    for (const Parameter& parameter : command.parameters) {
      script += fmt::format("complete -c gamec -n '__fish_seen_subcommand_from {}'", command.name);
      for (const std::string& flag : flags_of(parameter)) {
        script += flag.starts_with("--") ? " -l " + flag.substr(2) : " -s " + flag.substr(1);
      }
      if (!parameter.is_positional()) script += " -d '" + plain_help(parameter.help) + "'";
      if (!parameter.value_name().empty()) script += names_file(parameter) ? " -r -F" : " -x";
      if (!parameter.choices.empty()) script += " -a '" + game::join(parameter.choices, " ") + "'";
      script += names_games(parameter) ? " -a '(__gamec_games)'\n" : "\n";
    }
  }
  return script;
}

}  // namespace

Command completion_command() {
  const auto shell = std::make_shared<std::string>();
  return {"completion",
          tr("Print a script that completes commands in a shell"),
          {required(choice("SHELL", *shell, {"bash", "zsh", "fish"}, tr("The shell")))},
          [shell] {
            if (*shell == "bash") print(bash(all_commands()));
            if (*shell == "zsh") print(zsh(all_commands()));
            if (*shell == "fish") print(fish(all_commands()));
            return exit_success;
          }};
}

}  // namespace gamec::cli
