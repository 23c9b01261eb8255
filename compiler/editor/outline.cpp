#include "editor/outline.h"

#include "ast/parts.h"

namespace gamec::editor {
namespace {

Heading heading_of(const ast::Declaration& declaration);

void add_inner_rules(const ast::Parts& parts, std::vector<Heading>& all) {
  for (const ast::Block* block : parts.blocks) {
    for (const ast::Statement& statement : *block) {
      if (const auto* inner = as<ast::InnerRule>(statement)) {
        all.push_back(heading_of(*inner->rule));
      } else {
        add_inner_rules(ast::parts_of(statement), all);
      }
    }
  }
}

Heading heading_of(const ast::Declaration& declaration) {
  Heading heading{declaration.name.text, keyword_of(declaration), category_of(declaration), declaration.span,
                  declaration.name.span};
  add_inner_rules(ast::parts_of(declaration), heading.parts);
  if (const auto* players = as<ast::Players>(declaration)) {
    for (const ast::Players::Seat& seat : players->seats)
      heading.parts.push_back({seat.name.text, {}, Category::player, seat.name.span, seat.name.span});
  }
  return heading;
}

std::pair<const char*, Category> kind_of(const ast::Declaration& declaration) {
  using namespace ast;
  using enum Category;
  using Kind = std::pair<const char*, Category>;
  // clang-format off
  return match(declaration,
      [](const Players&) { return Kind("players", game); },       [](const Board&) { return Kind("board", game); },
      [](const Teams&) { return Kind("teams", game); },           [](const Stacks&) { return Kind("stacks", game); },
      [](const Notation&) { return Kind("notation", game); },     [](const Decoration&) { return Kind("decoration", game); },
      [](const Piece&) { return Kind("piece", piece); },          [](const Option&) { return Kind("option", option); },
      [](const State&) { return Kind("state", state); },          [](const Pile&) { return Kind("pile", state); },
      [](const History&) { return Kind("history", state); },      [](const Stage&) { return Kind("stage", stage); },
      [](const Region&) { return Kind("region", value); },        [](const Define&) { return Kind("define", value); },
      [](const Extend&) { return Kind("extend", value); },        [](const Action&) { return Kind("action", action); },
      [](const Move&) { return Kind("move", action); },           [](const Setup&) { return Kind("setup", action); },
      [](const View&) { return Kind("view", action); },           [](const Rule&) { return Kind("rule", rule); },
      [](const End&) { return Kind("end", rule); },               [](const Limit&) { return Kind("limit", rule); });
  // clang-format on
}

}  // namespace

Category category_of(const ast::Declaration& declaration) { return kind_of(declaration).second; }
std::string keyword_of(const ast::Declaration& declaration) { return kind_of(declaration).first; }

std::vector<Heading> outline(const ast::File& file) {
  std::vector<Heading> all;
  for (const ast::Item& item : file.items) {
    if (const auto* declaration = as<ast::Declaration>(item)) all.push_back(heading_of(*declaration));
    if (const auto* test = as<ast::Test>(item))
      all.push_back({test->title.text, "test", Category::test, test->span, test->title.span});
  }
  return all;
}

}  // namespace gamec::editor
