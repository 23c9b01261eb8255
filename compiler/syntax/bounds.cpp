#include "syntax/bounds.h"

#include <algorithm>

#include "base/limits.h"
#include "i18n/tr.h"

namespace gamec::syntax {
namespace {

// What lies between one pair of brackets. It has parts, such as statements or arguments, and the tree of a
// part is no deeper than its operators plus its deepest brackets.
struct Level {
  int operators = 0;
  int deepest_within = 0;
  int deepest_part = 0;
  bool is_binding = false;  // after `every`, where a comma leads to a loop within the last

  [[nodiscard]] int depth() const { return std::max(deepest_part, operators + deepest_within); }
  void start_part() { *this = {.deepest_part = depth()}; }
};

bool is_operator(const Token& token) {
  return token.is({"or", "and", "except", "not", "->", "then", "of", "pick", "maybe", "some", "+", "-", "*",
                   "/", "%", "every", "else", ":"});
}

}  // namespace

bool is_within_bounds(const Tokens& tokens, Diagnostics& diagnostics) {
  const std::string advice = tr("give its parts names with `define` or `action`");
  std::vector<Level> levels(1);
  for (std::size_t index = 0; index < tokens.size(); ++index) {
    const Token& token = tokens[index];
    Level& level = levels.back();
    if (token.opens()) {
      levels.emplace_back();
    } else if (token.closes() && levels.size() > 1) {
      const int depth = level.depth() + 1;
      levels.pop_back();
      levels.back().deepest_within = std::max(levels.back().deepest_within, depth);
    } else if (is_operator(token) || (token.is({","}) && level.is_binding)) {
      ++level.operators;
      level.is_binding = level.is_binding || token.is({"every"});
    } else if (token.is({"where", "give", "move", "turn"}) && level.is_binding) {
      level.is_binding = false;
    } else if (token.is({","}) || starts_sentence(tokens, index)) {
      level.start_part();
    }

    if (levels.back().operators > limits::chain) {
      diagnostics.error("chain-too-long", token.span,
                        tr("there are more than {} operators or branches in a row here", limits::chain),
                        advice);
      return false;
    }
    if (std::ssize(levels) > limits::nesting + 1 || levels.back().depth() > limits::call_depth) {
      diagnostics.error("nested-too-deep", token.span,
                        token.opens() ? tr("brackets are nested more than {} deep here", limits::nesting)
                                      : tr("operators are nested more than {} deep here", limits::call_depth),
                        advice);
      return false;
    }
  }
  if (std::ssize(tokens) <= limits::tokens + 1) return true;
  diagnostics.error("file-too-large", tokens[limits::tokens].span,
                    tr("a rule file may have {} words and signs, and this is one more", limits::tokens));
  return false;
}

}  // namespace gamec::syntax
