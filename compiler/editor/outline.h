// The declarations and tests of a file, as far as they parse.
#pragma once

#include "ast/ast.h"

namespace gamec::editor {

enum class Category : std::uint8_t {
  game,
  player,
  piece,
  option,
  state,
  value,
  action,
  rule,
  stage,
  test,
  variable,
  keyword
};

struct Heading {
  std::string name;
  std::string keyword;
  Category category = Category::game;
  Span whole;
  Span title;
  std::vector<Heading> parts;  // the players, or the rules within a move
};

std::vector<Heading> outline(const ast::File& file);

Category category_of(const ast::Declaration& declaration);
std::string keyword_of(const ast::Declaration& declaration);

}  // namespace gamec::editor
