#include "support/catch.h"
#include "support/in_memory.h"

namespace gamec {
namespace {

const std::string parent_text = R"(game "parent"
players black, white
board squares(3, 3)
piece stone
define free = empty
move place {
  choose at in free
  put stone on at
}
end full: draw when not any(empty)
)";

std::vector<std::string> definitions(const testing::InMemory& game, int line, int column) {
  std::vector<std::string> places;
  for (const auto& [name, use] : game.analysis.symbols->references.uses) {
    const Span& span = name->span;
    if (span.source != &game.source || span.line != line || column < span.column || column >= span.end_column)
      continue;
    for (const resolve::Variable* variable : use.variables)
      places.push_back(variable->name->span.short_place());
    if (places.empty() && use.symbol != nullptr) places.push_back(use.symbol->name.span.short_place());
  }
  return places;
}

using Places = std::vector<std::string>;

}  // namespace

TEST_CASE("resolve: a use leads to its definition, in whatever file") {
  const testing::InMemory game(R"(game "child" extends "parent"
move clear {
  choose free_again in mine except free
  remove free_again
}
)",
                               {{"parent", parent_text}});
  REQUIRE(game.analysis.elaborated != nullptr);
  CHECK(definitions(game, 3, 37) == Places{"parent.game:5"});
  CHECK(definitions(game, 4, 12) == Places{"main.game:3"});
  CHECK(definitions(game, 4, 4).empty());
}

TEST_CASE("resolve: a replacement stands for the name, and knows what it replaced") {
  const testing::InMemory game(
      "game \"child\" extends \"parent\"\nreplace define free = inherited except b2\n",
      {{"parent", parent_text}});
  const resolve::Symbol* free = game.analysis.symbols->find(resolve::Space::value, "free");
  CHECK(free->name.span.short_place() == "main.game:2");
  CHECK(free->inherited->name.span.short_place() == "parent.game:5");
}

TEST_CASE("resolve: half-written text has symbols, and only its syntax error") {
  const testing::InMemory game(parent_text + "define broken = (\ndefine uses_it = broken\n");
  CHECK(game.codes().size() == 1);
  CHECK(game.analysis.elaborated == nullptr);
  CHECK(definitions(game, 7, 17) == Places{"main.game:5"});
}

TEST_CASE("resolve: a missing or broken parent is the only error") {
  const std::string child = "game \"child\" extends \"parent\"\nreplace define free = inherited\n";
  CHECK(testing::InMemory(child).codes() == Places{"unknown-game"});
  const testing::InMemory game(child, {{"parent", parent_text + "define"}});
  REQUIRE(game.codes().size() == 1);
  CHECK(game.diagnostics.all()[0].span.source->path == "parent.game");
}

}  // namespace gamec
