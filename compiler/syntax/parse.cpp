#include "syntax/parse.h"

#include "GameLexer.h"
#include "GameParser.h"
#include "syntax/tree_reader.h"

namespace gamec::syntax {
namespace {

using gamec_grammar::GameLexer;
using gamec_grammar::GameParser;

class ErrorListener : public antlr4::BaseErrorListener {
 public:
  ErrorListener(const Source& source, Diagnostics& diagnostics)
      : source_(source), diagnostics_(diagnostics) {}

  void syntaxError(antlr4::Recognizer* /*parser*/, antlr4::Token* token, size_t /*line*/, size_t /*column*/,
                   const std::string& message, std::exception_ptr /*cause*/) override {
    diagnostics_.error("syntax", span_of(source_, token, token), message);
  }

 private:
  const Source& source_;
  Diagnostics& diagnostics_;
};

template <typename Result, typename Rule, typename Read>
std::optional<Result> parse(const Source& source, Diagnostics& diagnostics, Rule rule, Read read) {
  antlr4::ANTLRInputStream input(source.text);
  GameLexer lexer(&input);
  antlr4::CommonTokenStream tokens(&lexer);
  GameParser parser(&tokens);
  ErrorListener listener(source, diagnostics);
  parser.removeErrorListeners();
  parser.addErrorListener(&listener);
  parser.getInterpreter<antlr4::atn::ParserATNSimulator>()->setPredictionMode(
      antlr4::atn::PredictionMode::SLL);
  auto* tree = (parser.*rule)();
  if (parser.getNumberOfSyntaxErrors() > 0) return std::nullopt;
  return read(source, tree, diagnostics);
}

}  // namespace

std::optional<ast::File> parse_file(const Source& source, Diagnostics& diagnostics) {
  return parse<ast::File>(source, diagnostics, &GameParser::file, read_file);
}

std::optional<ast::Expression> parse_expression(const Source& source, Diagnostics& diagnostics) {
  return parse<ast::Expression>(source, diagnostics, &GameParser::loneExpression, read_expression);
}

}  // namespace gamec::syntax
