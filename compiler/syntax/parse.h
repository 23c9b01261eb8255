// Text to syntax tree. No ANTLR type goes past this header.
#pragma once

#include <optional>

#include "ast/ast.h"
#include "base/diagnostics.h"

namespace gamec::syntax {

// Each gives nothing after a syntax error.
std::optional<ast::File> parse_file(const Source& source, Diagnostics& diagnostics);
std::optional<ast::Expression> parse_expression(const Source& source, Diagnostics& diagnostics);

}  // namespace gamec::syntax
