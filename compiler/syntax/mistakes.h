// Says what a syntax error means in the author's words, and where to go on after it.
#pragma once

#include <set>

#include "base/diagnostics.h"
#include "syntax/token.h"

namespace gamec::syntax {

// Where the parser could not go on. The numbers are indices of tokens.
struct Snag {
  std::size_t start = 0;      // of the declaration
  std::size_t construct = 0;  // of the innermost declaration, statement or compound value
  std::size_t at = 0;
  // Keywords and signs as they are spelt, and NAME, CELL, INT, STRING, LONG_STRING and EOF.
  std::set<std::string> expected;
};

class Mistakes {
 public:
  Mistakes(const Tokens& tokens, Diagnostics& diagnostics) : tokens_(tokens), diagnostics_(diagnostics) {}

  // Returns the token at which the next declaration starts, or the last token.
  std::size_t report(const Snag& snag);

 private:
  const Tokens& tokens_;
  Diagnostics& diagnostics_;
  std::set<std::string> bad_names_;  // reported where they were declared, so not again where they are used
};

}  // namespace gamec::syntax
