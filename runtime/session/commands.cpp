#include "session/commands.h"

#include <algorithm>
#include <array>
#include <filesystem>

#include "draw/typeset.h"
#include "game/error.h"
#include "game/text.h"
#include "game/wording.h"

namespace gamec::session {
namespace {

struct Command {
  std::string_view name;
  std::string_view argument;  // in square brackets if it may be left out
  std::string_view help;
  Reply (*run)(Session&, const std::string&);
};

Reply help(Session& session, const std::string& nothing);
Reply board(Session&, const std::string&) { return {.redraw = true}; }

// A name that is cut short means the first that it fits.
constexpr auto all_commands = std::to_array<Command>({
    {"help", "", translatable("List these commands"), help},
    {"moves", translatable("[CELL]"), translatable("List the legal moves, or list and mark those at a cell"),
     commands::moves},
    {"board", "", translatable("Draw the board again"), board},
    {"undo", translatable("[N]"), translatable("Take back your last move, or the last N moves"),
     commands::undo},
    {"redo", translatable("[N]"), translatable("Play them again"), commands::redo},
    {"history", "", translatable("List the moves so far"), commands::history},
    {"hint", translatable("[STRENGTH]"), translatable("Ask what the computer would play"), commands::hint},
    {"go", translatable("[STRENGTH]"), translatable("Let the computer make this move"), commands::go},
    {"seat", translatable("[PLAYER WHO]"),
     translatable("Give a seat to a `person` or the `computer`, or name a strength"), commands::seat},
    {"view", translatable("[PLAYER]"),
     translatable("Show only what a player sees; `all` is the referee, `auto` whoever is to move"),
     commands::view},
    {"why", translatable("[MOVE]"),
     translatable("Explain a move, legal or not; or else the last move and the result"), commands::why},
    {"rules", "[all]", translatable("Describe the game; `all` prints every rule, with those it inherits"),
     commands::rules},
    {"eval", translatable("EXPRESSION"),
     translatable("Work out an expression of the rules language, and mark its cells"), commands::evaluate},
    {"reload", "", translatable("Compile the rule file again, and replay the game as far as it stays legal"),
     commands::reload},
    {"position", translatable("[TEXT]"), translatable("Print the position as text, or start from one"),
     commands::position},
    {"save", translatable("FILE"),
     translatable("Save the game; a name such as game.pgn or game.sgf asks for that format"), commands::save},
    {"load", translatable("FILE"), translatable("Load a saved game, or a record such as PGN or SGF"),
     commands::load},
    {"record", translatable("[NOTATION]"), translatable("Print the game as its players record it"),
     commands::record},
    {"svg", translatable("FILE"), translatable("Write a picture of the board"), commands::svg},
    {"new", "", translatable("Start again"), commands::start_again},
    {"unsaved", "", translatable("List the games that were left unsaved"), commands::unsaved},
    {"resume", translatable("[N]"), translatable("Carry on with the last of them, or with number N"),
     commands::resume},
    {"resign", translatable("[PLAYER]"), translatable("Give up the game; :undo takes that back"),
     commands::resign},
    {"quit", "", translatable("Leave; so does Ctrl-D"), commands::quit},
});

std::string usage(const Command& command) {
  return ":" + std::string(command.name) +
         (command.argument.empty() ? "" : " " + translated(command.argument));
}

Reply help(Session& session, const std::string&) {
  std::string text =
      draw::wrapped(tr("Type a move as `:moves` lists it. Tab completes moves and commands."), session.width);
  for (const Command& command : all_commands) {
    text += draw::wrapped(translated(command.help), session.width, draw::padded("  " + usage(command), 22));
  }
  return {text};
}

const Command* find_command(const std::string& name) {
  const auto* found =
      std::ranges::find_if(all_commands, [&](const Command& one) { return one.name.starts_with(name); });
  return found == all_commands.end() ? nullptr : found;
}

// Takes characters from the front, up to one that stands for `mark`, and drops that one.
std::string take_until(std::string_view& text, const std::string& mark) {
  std::string taken;
  while (!text.empty()) {
    std::string character;
    game::append_character(character, game::take_character(text));
    if (game::plain(character) == mark && (!mark.empty() || !taken.empty())) break;
    taken += game::plain(character);
  }
  return taken;
}

std::vector<std::string> file_names(const std::string& start) {
  const std::string folder = start.substr(0, start.rfind('/') + 1);
  std::vector<std::string> names;
  std::error_code problem;
  for (std::filesystem::directory_iterator entry(folder.empty() ? "." : folder, problem), end; entry != end;
       entry.increment(problem)) {
    names.push_back(folder + entry->path().filename().string() + (entry->is_directory(problem) ? "/" : ""));
  }
  std::ranges::sort(names);
  return names;
}

std::vector<std::string> arguments_for(const Session& session, const Command* command, std::size_t place,
                                       const std::string& start) {
  const std::string_view kind = command == nullptr ? "" : command->argument;
  const abi::Description& description = session.description();
  std::vector<std::string> choices;
  if (kind == "FILE") return file_names(start);
  if (kind == "[all]") return {"all"};
  if (kind.starts_with("[PLAYER") && place == 1)
    choices = game::names_called(description, description.players);
  if (kind == "[PLAYER]" && command->run == commands::view) choices.insert(choices.end(), {"all", "auto"});
  if (kind == "[STRENGTH]" || (kind == "[PLAYER WHO]" && place == 2)) choices = search::strength_names();
  if (kind == "[PLAYER WHO]" && place == 2)
    choices.insert(choices.begin(), {std::string(person), "computer"});
  if (kind == "[CELL]" && !description.board.is_absent) {
    for (const abi::Cell& cell : description.board.cells) choices.push_back(cell.name);
  }
  if (kind == "[MOVE]" || place == 0) {
    const game::Sight sight = session.sight();
    for (const game::Move& move : sight.moves()) choices.push_back(session.match().text(move));
  }
  return choices;
}

}  // namespace

bool is_command_name(std::string_view name) {
  return std::ranges::count(all_commands, name, &Command::name) > 0;
}

bool names_a_file(std::string_view line) {
  if (!game::plain(line).starts_with(':')) return false;
  take_until(line, ":");
  const Command* command = find_command(game::lower_case(take_until(line, "")));
  return command != nullptr && command->argument == "FILE";
}

Reply run_command(Session& session, std::string_view line) {
  take_until(line, ":");
  const std::string name = game::lower_case(take_until(line, ""));
  const Command* command = find_command(name);
  if (command == nullptr)
    throw game::Error(tr("{} is not a command; `:help` lists them", game::quote(":" + name)));
  // A file's name may really hold full-width characters.
  const std::string argument =
      command->argument == "FILE" ? std::string(game::trimmed(line)) : game::plain(line);
  const bool is_needed = !command->argument.empty() && !command->argument.starts_with('[');
  if (argument.empty() ? is_needed : command->argument.empty()) {
    throw game::Error(tr("the command is `{}`", usage(*command)));
  }
  return command->run(session, argument);
}

std::vector<std::string> completions(const Session& session, const std::string& line) {
  const std::size_t last = line.rfind(' ') + 1;
  const std::vector<std::string> earlier = game::words_of(line.substr(0, last));
  const std::string start = line.substr(last);
  std::vector<std::string> choices;
  if (earlier.empty() && start.starts_with(':')) {
    for (const Command& command : all_commands) choices.push_back(":" + std::string(command.name));
  } else {
    const bool follows_command = !earlier.empty() && earlier[0].starts_with(':');
    choices = arguments_for(session, follows_command ? find_command(earlier[0].substr(1)) : nullptr,
                            earlier.size(), start);
  }
  std::erase_if(choices, [&](const std::string& choice) { return !choice.starts_with(start); });
  return choices;
}

}  // namespace gamec::session
