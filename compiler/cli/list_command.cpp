#include <algorithm>
#include <memory>

#include "cli/commands.h"
#include "cli/console.h"
#include "draw/typeset.h"
#include "driver/library.h"
#include "game/text.h"
#include "game/wording.h"
#include "service/json.h"
#include "session/overview.h"
#include "terminal/line_editor.h"

namespace gamec::cli {
namespace {

void print_families(const std::vector<driver::LibraryGame>& games) {
  const int width = terminal::terminal_width() - 1;
  int id_width = 0;
  for (const driver::LibraryGame& game : games)
    id_width = std::max(id_width, draw::width_of(game.about.id) + 2);
  std::string text;
  const std::string* family = nullptr;
  for (const driver::LibraryGame& game : games) {
    if (family == nullptr || *family != game.family) text += session::family_called(game.family) + "\n";
    family = &game.family;
    const std::string start = "  " + draw::padded(game.about.id, id_width) +
                              draw::padded(session::fidelity_called(game.about.fidelity), 15);
    text += draw::wrapped(listed(game::titles_shown(game.about)), width, start);
  }
  text += "\n";
  for (const std::string label : {"documented", "completed", "reconstructed"}) {
    text += draw::wrapped(session::fidelity_meaning(label), width,
                          draw::padded(session::fidelity_called(label), 15));
  }
  print_line(game::printable(text) + "\n" +
             tr("`gamec show GAME` gives the rules, and `gamec play GAME` starts a game."));
}

}  // namespace

Command list_command() {
  const auto json = std::make_shared<bool>();
  return {"list", tr("List the games of the library"), {flag("--json", *json, tr("Print JSON"))}, [json] {
            if (*json) {
              print_line(service::json_of(driver::library_games()));
            } else {
              print_families(driver::library_games());
            }
            return exit_success;
          }};
}

}  // namespace gamec::cli
