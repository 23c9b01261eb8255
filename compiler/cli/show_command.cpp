#include <algorithm>

#include "bundle/web_game.h"
#include "cli/commands.h"
#include "cli/console.h"
#include "cli/opening.h"
#include "draw/svg.h"
#include "game/error.h"
#include "game/text.h"
#include "json/play.h"
#include "page/sheet.h"
#include "session/overview.h"
#include "storage/files.h"
#include "terminal/line_editor.h"
#include "terminal/screen.h"

namespace gamec::cli {
namespace {

constexpr int widest_text = 100;

struct ShowArguments {
  Opening opening;
  std::optional<std::string> viewer;
  std::optional<std::string> output;
  bool rules = false;
  bool svg = false;
  bool sheet = false;
  bool json = false;
};

// Someone who looks at a saved game may yet have to play on in it, from any seat.
game::Viewer read_viewer(const abi::Description& description, const ShowArguments& arguments) {
  const std::optional<std::string>& name = arguments.viewer;
  if (!name) return arguments.opening.saved_game ? game::Viewer(game::onlooker) : std::nullopt;
  if (*name == "all" && std::ranges::count(description.players, *name) == 0) return std::nullopt;
  try {
    return game::read_player(description, *name);
  } catch (const game::Error& error) {
    throw UsageError(error.what());
  }
}

int show(const ShowArguments& arguments) {
  if (arguments.rules && arguments.svg) throw UsageError(tr("--rules and --svg cannot go together"));
  if (arguments.json && (arguments.rules || arguments.svg))
    throw UsageError(tr("--json cannot go with --rules or --svg"));
  if (arguments.sheet && (arguments.rules || arguments.svg || arguments.json))
    throw UsageError(tr("--sheet cannot go with --rules, --svg or --json"));
  if (arguments.output && !arguments.svg && !arguments.sheet)
    throw UsageError(tr("--output is for the picture or the sheet; add --svg or --sheet"));
  Opening opening = arguments.opening;
  // For one position, starting the JIT takes longer than it saves.
  if (!opening.saved_game) opening.execution.interpret = true;
  const Opened opened = open_game(opening);
  const game::Viewer viewer = read_viewer(opened.match.description(), arguments);
  if (arguments.rules) {
    print(game::printable(opened.rules.flattened()));
  } else if (arguments.json) {
    print_line(json::of(opened.match.description()));
  } else if (arguments.sheet) {
    const std::string path = arguments.output.value_or("-");
    storage::require_replaceable(path, page::sheet_signature, tr("a rule sheet"));
    storage::write_file(path,
                        bundle::rule_sheet(draw::scene_of({opened.match, viewer}), opened.rules.flattened));
  } else if (arguments.output) {
    draw::write_svg(*arguments.output, draw::scene_of({opened.match, viewer}));
  } else if (arguments.svg) {
    print(draw::svg(draw::scene_of({opened.match, viewer})));
  } else {
    const int width = terminal::terminal_width();
    print_line(session::overview(opened.match.description(), std::min(width, widest_text)));
    print(terminal::screen({opened.match, viewer}, {width, wants_colour(stdout)}));
  }
  return exit_success;
}

}  // namespace

Command show_command() {
  const auto arguments = std::make_shared<ShowArguments>();
  std::vector<Parameter> parameters = arguments->opening.parameters();
  parameters.insert(
      parameters.end(),
      {flag("--rules", arguments->rules, tr("Print every rule, inherited ones too, each with its origin")),
       flag("--svg", arguments->svg, tr("Draw the board as SVG")),
       flag("--sheet", arguments->sheet, tr("Write a rule sheet to print, as HTML")),
       flag("--json", arguments->json, tr("Print what the game says about itself as JSON")),
       text("-o,--output FILE", arguments->output, tr("Write the SVG or the sheet to a file")),
       text("--view PLAYER", arguments->viewer,
            tr("Show what this player sees, or with `all` every secret"))});
  return {"show", tr("Describe a game and draw its board"), parameters,
          [arguments] { return show(*arguments); }};
}

}  // namespace gamec::cli
