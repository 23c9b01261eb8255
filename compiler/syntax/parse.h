// Text to syntax tree. No ANTLR type goes past this header.
#pragma once

#include <optional>

#include "ast/ast.h"
#include "base/diagnostics.h"
#include "syntax/token.h"

namespace gamec::syntax {

// Each gives nothing after a syntax error. The text must be valid UTF-8.
std::optional<ast::File> parse_file(const Source& source, Diagnostics& diagnostics);
std::optional<ast::Expression> parse_expression(const Source& source, Diagnostics& diagnostics);

// Of a file that parses.
Tokens tokens_of(const Source& source);

}  // namespace gamec::syntax
