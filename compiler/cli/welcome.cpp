#include "cli/welcome.h"

#include <unistd.h>

#include <algorithm>
#include <filesystem>
#include <map>
#include <random>

#include "cli/command.h"
#include "cli/console.h"
#include "draw/typeset.h"
#include "driver/library.h"
#include "game/error.h"
#include "game/text.h"
#include "game/wording.h"
#include "session/overview.h"
#include "session/session.h"
#include "session/unsaved.h"
#include "terminal/line_editor.h"

namespace gamec::cli {
namespace {

using Games = std::vector<driver::LibraryGame>;

const std::string resume = ":resume";

std::string ask(const std::string& prompt, const std::vector<std::string>& answers) {
  terminal::LineEditor editor([&](const std::string& line) {
    std::vector<std::string> fitting = answers;
    std::erase_if(fitting, [&](const std::string& answer) { return !answer.starts_with(line); });
    return fitting;
  });
  const std::optional<std::string> line = editor.read(prompt);
  if (!line || game::plain(*line) == ":quit") throw Exit{exit_success};
  return *line;
}

void say(const std::string& text, const std::string& indent = {}) {
  print(game::printable(draw::wrapped(text, terminal::terminal_width() - 1, indent)));
}

std::string title_of(const abi::About& about) {
  return about.id + (about.names.empty() ? "" : " " + about.names.front());
}

void show_families(const Games& games) {
  std::map<std::string, std::vector<std::string>> families;
  for (const driver::LibraryGame& game : games)
    families[game.family].push_back(game::game_called(game.about));
  int indent = 0;
  for (const auto& [family, ids] : families)
    indent = std::max(indent, draw::width_of(session::family_called(family)) + 4);
  for (const auto& [family, ids] : families)
    say(listed(ids), draw::padded("  " + session::family_called(family), indent));
}

// The one game of that name, or else all whose names or family hold the text.
Games search(const Games& games, const std::string& text) {
  Games found;
  for (const driver::LibraryGame& game : games) {
    const std::string names =
        game::lower_case("\n" + game.about.id + "\n" + game::join(game.about.names, "\n") + "\n");
    if (names.find("\n" + text + "\n") != std::string::npos) return {game};
    if ((names + game.family + "\n" + session::family_called(game.family)).find(text) != std::string::npos)
      found.push_back(game);
  }
  return found;
}

std::string ask_for_game(const Games& games, bool can_resume) {
  std::vector<std::string> names;
  for (const driver::LibraryGame& game : games) {
    names.push_back(game.about.id);
    std::ranges::copy_if(game.about.names, std::back_inserter(names),
                         [](const std::string& name) { return name.find(' ') == std::string::npos; });
  }
  while (true) {
    const std::string answer = ask(tr("Which game? "), names);
    std::error_code ignored;
    if (answer.ends_with(".game") && std::filesystem::exists(answer, ignored)) return answer;
    const std::string text = game::lower_case(game::plain(answer));
    if (can_resume && text == resume) return resume;
    Games found = search(games, text);
    if (text.empty() && !games.empty()) found = {games[std::random_device()() % games.size()]};
    if (found.size() == 1) {
      say("\n" + title_of(found[0].about) + "\n" + found[0].about.summary.shown() + "\n");
      return found[0].about.id;
    }
    if (found.empty())
      say(tr("No game has {} in its name. {}", game::quote(answer), did_you_mean(text, names)));
    std::vector<std::string> titles;
    for (const driver::LibraryGame& game : found) titles.push_back(title_of(game.about));
    print(game::printable(draw::in_columns(titles, terminal::terminal_width())));
  }
}

std::optional<std::string> ask_for_opponent() {
  std::vector<std::string> answers = search::strength_names();
  say(tr("Play against the computer ({}), or against a person?", search::strengths_listed()));
  answers.emplace_back("person");
  while (true) {
    const std::string answer =
        game::lower_case(game::plain(ask(tr("Opponent [{}]? ", session::read_strength("").name), answers)));
    if (answer == "person" || answer == tr_as("who has a seat", "person")) return std::nullopt;
    try {
      return session::read_strength(answer).name;
    } catch (const game::Error& error) {
      say(error.what());
    }
  }
}

}  // namespace

bool can_ask() { return isatty(STDIN_FILENO) != 0 && isatty(STDOUT_FILENO) != 0; }

Wish ask_what_to_play() {
  const Games games = driver::library_games();
  say(tr("gamec plays board games from their rules; `gamec --help` lists all that it does.") + '\n');
  show_families(games);
  say("\n" + tr("Type a name, in English or Chinese, or part of one. Enter alone picks a game for you; "
                "Ctrl-D leaves."));
  const std::vector<session::UnsavedGame> unsaved = session::unsaved_games();
  if (!unsaved.empty())
    say(tr("An unsaved game is kept ({}). Type {} to carry on with it.", unsaved.front().summary, resume));
  std::string game = ask_for_game(games, !unsaved.empty());
  if (game == resume) return {.against = ask_for_opponent(), .saved_game = unsaved.front().path.string()};
  return {std::move(game), ask_for_opponent()};
}

}  // namespace gamec::cli
