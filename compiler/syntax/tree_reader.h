// From ANTLR's parse tree, which must be free of errors, to the syntax tree.
#pragma once

#include <optional>

#include "GameParser.h"
#include "ast/ast.h"
#include "base/diagnostics.h"

namespace gamec::syntax {

Span span_of(const Source& source, const antlr4::Token* first, const antlr4::Token* last);

std::optional<ast::File> read_file(const Source& source, gamec_grammar::GameParser::FileContext* tree,
                                   Diagnostics& diagnostics);
std::optional<ast::Expression> read_expression(const Source& source,
                                               gamec_grammar::GameParser::LoneExpressionContext* tree,
                                               Diagnostics& diagnostics);

}  // namespace gamec::syntax
