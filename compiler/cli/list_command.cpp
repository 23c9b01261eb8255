#include <fmt/format.h>

#include <algorithm>
#include <memory>
#include <tuple>

#include "cli/commands.h"
#include "cli/console.h"
#include "cli/json.h"
#include "driver/library.h"
#include "game/text.h"

namespace gamec::cli {
namespace {

// An example is not found by its id, so it is listed by its path.
void print_json(const std::vector<driver::LibraryGame>& games) {
  std::vector<Json> entries;
  for (const driver::LibraryGame& game : games) {
    if (game.is_example) continue;
    entries.push_back(Json::object({{"id", game.about.id},
                                    {"names", game.about.names},
                                    {"fidelity", game.about.fidelity},
                                    {"family", game.family},
                                    {"path", game.path.string()}}));
  }
  print_line(Json(entries).text());
}

void print_families(std::vector<driver::LibraryGame> games) {
  std::ranges::sort(games, {},
                    [](const auto& game) { return std::tie(game.is_example, game.family, game.about.id); });
  const std::string* family = nullptr;
  for (const driver::LibraryGame& game : games) {
    if (family == nullptr || *family != game.family) {
      print_line((family == nullptr ? "" : "\n") + game::printable(game.family));
    }
    family = &game.family;
    print_line(game::printable(fmt::format("  {:<24}{:<15}{}", game.about.id, game.about.fidelity,
                                           game::join(game.about.names, ", "))));
  }
}

}  // namespace

Command list_command() {
  const auto json = std::make_shared<bool>();
  return {"list", "List the games of the library", {flag("--json", *json, "Print JSON")}, [json] {
            if (*json) {
              print_json(driver::library_games());
            } else {
              print_families(driver::library_games());
            }
            return exit_success;
          }};
}

}  // namespace gamec::cli
