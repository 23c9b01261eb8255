// Whatever a page's script asks, its table answers, can still be shown, and holds a game that loads again.
#include "fuzzing.h"
#include "page/requests.h"

void gamec::fuzz::read(std::string_view text) {
  for (const game::Match& start : matches()) {
    page::Table table({.description = &start.description(),
                       .engine = start.engine(),
                       .explain = [](const auto&...) { return std::string(); },
                       .grounds = [](const auto&...) { return std::vector<std::string>(); }},
                      1);
    for (const std::string& request : game::split(text, '|')) {
      const auto is_asked = [&](std::string_view name) { return request.starts_with(name); };
      // These take as long as they are told to.
      if (std::ranges::any_of(std::array{"perft", "playouts", "think", "hint"}, is_asked)) continue;
      page::answer(table, request);
      insist(page::answer(table, "view").starts_with(R"({"value")"), "a table can be shown");
    }
    const game::State state = table.session().match().state();
    table.load(table.saved_game(false), "output");
    insist(table.session().match().state() == state, "a game survives being saved");
  }
}
