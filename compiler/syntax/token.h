// The words and signs of a rule file, for the parts that need no tree.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <string>
#include <vector>

#include "base/source.h"

namespace gamec::syntax {

struct Token {
  enum class Kind : std::uint8_t { keyword, sign, name, cell, number, string, long_string, stray, end };
  Kind kind = Kind::end;
  std::string text;
  Span span;
  bool starts_line = false;

  // Whether it is one of these keywords or signs.
  [[nodiscard]] bool is(std::initializer_list<std::string_view> spellings) const;
  [[nodiscard]] bool opens() const { return is({"(", "[", "{"}); }
  [[nodiscard]] bool closes() const { return is({")", "]", "}"}); }
  [[nodiscard]] bool starts_declaration() const;
  [[nodiscard]] bool starts_statement() const;  // or a step of a test
};

// Comments are left out, and the last is of Kind::end.
using Tokens = std::vector<Token>;

// Whether a value may end at this token, so that a `-` after it subtracts.
bool ends_value(const Token& token);

// Whether this is the first word of a declaration, or of a statement that is not the body after a `:`.
bool starts_sentence(const Tokens& tokens, std::size_t index);

// How a declaration, statement or compound value is written, by its first word. Empty for other words.
std::string_view form_of(std::string_view keyword);
std::vector<std::string> first_words(bool of_declarations);

}  // namespace gamec::syntax
