#include <fmt/format.h>

#include <filesystem>

#include "cli/commands.h"
#include "cli/console.h"
#include "cli/loaded_game.h"
#include "driver/library.h"
#include "game/match.h"
#include "game/text.h"
#include "storage/files.h"

namespace gamec::cli {
namespace {

namespace fs = std::filesystem;

struct NewArguments {
  std::string name;
  std::optional<std::string> parent;
};

constexpr const char* fresh_game = R"(game "{}"

note {language} """
  {summary}
"""

players black, white
board squares(3, 3)
piece stone

move place {{
  choose spot in empty
  put stone on spot
}}

end line: win when in_a_row(3)
end full: draw when blocked

test "{title}" {{
  put """
    . . .
    W W .
    B B .
  """
  expect illegal "a1"
  play "c1"
  expect black wins
}}
)";

constexpr const char* variant = R"(game "{}" extends "{}"

// {advice}
//   replace move {move} {{ … }}
//   rule my_rule after {move} {{ … }}
//   drop {end}

test "{title}" {{
  {step}
}}
)";

bool can_be_quoted(const std::string& text) {
  return game::printable(text) == text && text.find_first_of("\"\n") == std::string::npos;
}

// What `extends` must say, in a file at `path`, to find the game that the command line named.
std::string reference_to(const std::string& parent, const fs::path& path) {
  const bool is_path =
      parent.ends_with(".game") || parent.find('/') != std::string::npos || !driver::find_in_library(parent);
  if (!is_path) return parent;
  if (!parent.ends_with(".game"))
    throw UsageError(tr("only a file whose name ends in .game can be extended"));
  return fs::relative(parent, fs::absolute(path).parent_path()).replace_extension().string();
}

std::string variant_of(const std::string& parent, const fs::path& path) {
  const LoadedGame loaded({parent});
  const abi::Description& description = loaded.description();
  const game::Match match(description, loaded.engine({.interpret = true}));
  const std::string reference = reference_to(parent, path);
  if (!can_be_quoted(reference))
    throw UsageError(tr("{} cannot be written in a rule file", game::quote(reference)));
  return fmt::format(
      variant, path.stem().string(), reference, fmt::arg("move", description.moves[0].name),
      fmt::arg("end", description.ends.empty() || description.limit_end == 0 ? description.moves[0].name
                                                                             : description.ends[0].name),
      fmt::arg("advice", tr("Every rule is inherited, and `gamec show --rules` prints them. Here are three "
                            "ways to change them:")),
      fmt::arg("title", tr("the game begins")),
      fmt::arg("step", match.over() ? "expect not playing" : "play \"" + match.text(match.moves()[0]) + '"'));
}

int create(const NewArguments& arguments) {
  const fs::path path = arguments.name.ends_with(".game") ? arguments.name : arguments.name + ".game";
  if (path.filename() == ".game" || !can_be_quoted(path.stem().string()))
    throw UsageError(tr("{} cannot be the name of a game", game::quote(arguments.name)));
  std::error_code unknown;
  if (fs::exists(fs::symlink_status(path, unknown)))
    throw UsageError(tr("{} exists already, and is left as it is", path.string()));
  storage::write_file(
      path,
      arguments.parent
          ? variant_of(*arguments.parent, path)
          : fmt::format(
                fresh_game, path.stem().string(),
                fmt::arg("language", tr_as("the word after `note`, for this language", "english")),
                fmt::arg("summary",
                         tr("Players take turns to put a stone on an empty cell. Three in a row wins.")),
                fmt::arg("title", tr("three in a row wins"))));
  const std::string typed =
      path.string().find(' ') == std::string::npos ? path.string() : '"' + path.string() + '"';
  print(game::printable(tr("Wrote {}. Next:", typed) +
                        fmt::format("\n  gamec play {0}\n  gamec test {0}\n", typed)));
  return exit_success;
}

}  // namespace

Command new_command() {
  const auto arguments = std::make_shared<NewArguments>();
  return {"new",
          tr("Write a rule file that already plays, to start from"),
          {required(text("NAME", arguments->name, tr("The new game's id; the file is NAME.game"))),
           text("--from GAME", arguments->parent, tr("Make it a variant of this game"))},
          [arguments] { return create(*arguments); }};
}

}  // namespace gamec::cli
