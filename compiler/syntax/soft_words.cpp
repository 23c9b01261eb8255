#include "syntax/soft_words.h"

#include <algorithm>

namespace gamec::syntax {
namespace {

// The tokens around one name.
struct Surroundings {
  const Tokens& tokens;
  std::size_t index = 0;
  bool in_put = false;  // between `put` and its `on`, where an owner and a kind follow each other

  [[nodiscard]] const Token& at(std::ptrdiff_t offset) const {
    const std::ptrdiff_t wanted = static_cast<std::ptrdiff_t>(index) + offset;
    return wanted < 0 || wanted >= std::ssize(tokens) ? tokens.back() : tokens[wanted];
  }
  [[nodiscard]] bool is_name(std::ptrdiff_t offset) const { return at(offset).kind == Token::Kind::name; }

  // The token after this name and the brackets that follow it, if any.
  [[nodiscard]] const Token& after_call() const {
    std::ptrdiff_t offset = 1;
    for (int depth = 0;
         (depth > 0 || (offset == 1 && at(1).is({"("}))) && at(offset).kind != Token::Kind::end; ++offset)
      depth += static_cast<int>(at(offset).opens()) - static_cast<int>(at(offset).closes());
    return at(offset);
  }

  [[nodiscard]] bool is_in_legend() const {
    const auto follows_mark = [&](std::ptrdiff_t colon) {
      return at(colon).is({":"}) && at(colon - 1).kind == Token::Kind::string;
    };
    return follows_mark(-1) || (is_name(-1) && follows_mark(-2));
  }

  [[nodiscard]] bool follows_value() const {
    if (index == 0 || !ends_value(at(-1))) return false;
    const std::string& word = at(-1).text;
    const bool follows_clause_word =
        is_name(-1) && ((word == "formerly" && ends_value(at(-2))) || (word == "pay" && at(-2).is({":"})) ||
                        ((word == "most" || word == "distinct") && at(-2).is({"with"})));
    return !follows_clause_word;
  }

  [[nodiscard]] bool may_start_declaration() const {
    const bool follows_premise = at(-1).is({"board", "players"}) && at(-2).is({"with", ","});
    return index == 0 || follows_value() || follows_premise ||
           at(-1).is({"replace", "conceal", "draw", "wins", "setup", "limit", "view", "notation"});
  }

  [[nodiscard]] bool may_start_statement() const {
    return follows_value() || at(-1).is({"{", ":", "conceal", "draw", "wins"});
  }

  [[nodiscard]] bool is_keyword() const {
    const std::string& word = at(0).text;
    if (word == "sit") return at(-1).text == "I" && at(-2).is({"as"});
    if (is_in_legend()) return false;
    if (word == "onto" || word == "under") return follows_value() && !(in_put && after_call().is({"on"}));
    if (in_put) return false;
    if (word == "weight") return follows_value();
    if (word == "pile" || word == "stacks") return may_start_declaration() && is_name(1);
    if (word == "decoration") return may_start_declaration() && is_name(1) && at(2).is({":", "with"});
    if (word == "teams") return may_start_declaration() && at(1).is({"("}) && !at(-1).is({"notation"});
    if (word == "roll") return may_start_statement() && is_name(1);
    if (word != "take" || !may_start_statement()) return false;
    return at(1).is({"("}) ? after_call().is({"from"})
                           : ends_value(at(1)) && !at(1).closes() && at(1).kind != Token::Kind::end;
  }
};

}  // namespace

void mark_soft_words(Tokens& tokens) {
  bool in_put = false;
  for (std::size_t index = 0; index < tokens.size(); ++index) {
    Token& token = tokens[index];
    if (token.kind == Token::Kind::name && Surroundings{tokens, index, in_put}.is_keyword())
      token.kind = Token::Kind::keyword;
    if (token.is({"put"})) in_put = true;
    if (token.is({"on", "onto", "under"}) || token.kind == Token::Kind::long_string ||
        token.starts_declaration())
      in_put = false;
  }
}

}  // namespace gamec::syntax
