#include "syntax/parse.h"

#include "GameLexer.h"
#include "GameParser.h"
#include "base/limits.h"
#include "syntax/bounds.h"
#include "syntax/mistakes.h"
#include "syntax/soft_words.h"
#include "syntax/tree_reader.h"

namespace gamec::syntax {
namespace {

using gamec_grammar::GameLexer;
using gamec_grammar::GameParser;

constexpr int most_syntax_errors = 50;

Token::Kind kind_of(const antlr4::Token& token, const std::string& text) {
  switch (token.getType()) {
    case antlr4::Token::EOF: return Token::Kind::end;
    case GameLexer::NAME: return Token::Kind::name;
    case GameLexer::CELL: return Token::Kind::cell;
    case GameLexer::INT: return Token::Kind::number;
    case GameLexer::STRING: return Token::Kind::string;
    case GameLexer::LONG_STRING: return Token::Kind::long_string;
    case GameLexer::STRAY: return Token::Kind::stray;
    default: return text[0] >= 'a' && text[0] <= 'z' ? Token::Kind::keyword : Token::Kind::sign;
  }
}

// Lexes no more than one token past the limit, and keeps both ANTLR's tokens and ours, index for index.
class Lexed {
 public:
  explicit Lexed(const Source& source) : input_(source.text), lexer_(&input_) {
    for (int last_line = 0; tokens.empty() || tokens.back().kind != Token::Kind::end;) {
      std::unique_ptr<antlr4::Token> token = std::ssize(tokens) > limits::tokens ? end() : lexer_.nextToken();
      if (token->getType() == GameLexer::COMMENT) continue;
      Token& added = tokens.emplace_back(
          Token{.text = token->getText(), .span = span_of(source, token.get(), token.get())});
      added.kind = kind_of(*token, added.text);
      added.starts_line = added.span.line > std::exchange(last_line, added.span.end_line);
      kept.push_back(std::move(token));
    }
    mark_soft_words(tokens);
    static const std::map<std::string, std::size_t> types = {
        {"pile", GameParser::PILE},   {"stacks", GameParser::STACKS},
        {"teams", GameParser::TEAMS}, {"roll", GameParser::ROLL},
        {"take", GameParser::TAKE},   {"weight", GameParser::WEIGHT},
        {"onto", GameParser::ONTO},   {"under", GameParser::UNDER},
        {"sit", GameParser::SIT},     {"decoration", GameParser::DECORATION}};
    for (std::size_t i = 0; i < tokens.size(); ++i) {
      if (tokens[i].kind == Token::Kind::keyword && kept[i]->getType() == GameLexer::NAME)
        dynamic_cast<antlr4::WritableToken&>(*kept[i]).setType(types.at(tokens[i].text));
    }
  }

  Tokens tokens;
  std::vector<std::unique_ptr<antlr4::Token>> kept;

 private:
  static std::unique_ptr<antlr4::Token> end() {
    return std::make_unique<antlr4::CommonToken>(antlr4::Token::EOF, "end");
  }

  antlr4::ANTLRInputStream input_;
  GameLexer lexer_;
};

struct Snagged : std::exception {
  explicit Snagged(Snag where) : snag(std::move(where)) {}
  Snag snag;
};

// Gives up at the first error, where ANTLR would guess at a repair.
class Stop : public antlr4::DefaultErrorStrategy {
 public:
  void sync(antlr4::Parser* /*parser*/) override {}
  antlr4::Token* recoverInline(antlr4::Parser* parser) override {
    throw Snagged(snag(*parser, *parser->getCurrentToken()));
  }
  void reportError(antlr4::Parser* parser, const antlr4::RecognitionException& error) override {
    throw Snagged(snag(*parser, *error.getOffendingToken()));
  }

 private:
  static Snag snag(antlr4::Parser& parser, const antlr4::Token& found) {
    Snag result{.at = found.getTokenIndex()};
    for (antlr4::tree::ParseTree* rule = parser.getContext(); rule != nullptr; rule = rule->parent) {
      const antlr4::Token* first = dynamic_cast<antlr4::ParserRuleContext&>(*rule).getStart();
      result.construct = first->getTokenIndex();
      if (first != &found && !form_of(first->getText()).empty()) break;
    }
    // After looking ahead in vain, the parser knows only what could have started the construct.
    if (parser.getCurrentToken() != &found) return result;
    for (const ssize_t type : parser.getExpectedTokens().toList()) {
      std::string name = parser.getVocabulary().getDisplayName(type);
      std::erase(name, '\'');
      if (type >= static_cast<ssize_t>(GameParser::PILE))
        continue;  // a soft word is never the likely omission
      result.expected.insert(type < 0 ? "EOF" : name);
    }
    return result;
  }
};

class Parsing {
 public:
  Parsing(Lexed& lexed, Diagnostics& diagnostics)
      : tokens_(lexed.tokens),
        diagnostics_(diagnostics),
        list_(std::move(lexed.kept)),
        stream_(&list_),
        parser_(&stream_),
        mistakes_(tokens_, diagnostics) {
    stream_.fill();
    parser_.removeErrorListeners();
    parser_.setErrorHandler(std::make_shared<Stop>());
    parser_.getInterpreter<antlr4::atn::ParserATNSimulator>()->setPredictionMode(
        antlr4::atn::PredictionMode::SLL);
  }

  void read(ast::File& file) {
    try {
      GameParser::FileContext* tree = parser_.file();
      if (tree->header() != nullptr) read_header(tree->header(), file, diagnostics_);
      for (auto* item : tree->item()) read_item(item, file, diagnostics_);
    } catch (const Snagged&) {
      file.is_whole = false;
      read_each_declaration(file);
    }
  }

  GameParser::LoneExpressionContext* expression() {
    try {
      return parser_.loneExpression();
    } catch (const Snagged& snagged) {
      mistakes_.report(snagged.snag);
      return nullptr;
    }
  }

 private:
  // Keeps those that parse, and reports the others.
  void read_each_declaration(ast::File& file) {
    int errors = 0;
    for (std::size_t start = 0; start + 1 < tokens_.size() && errors < most_syntax_errors;) {
      parser_.reset();
      stream_.seek(start);
      try {
        if (start == 0 && tokens_[0].is({"game"})) {
          read_header(parser_.header(), file, diagnostics_);
        } else {
          read_item(parser_.item(), file, diagnostics_);
        }
        const Token& next = tokens_[stream_.index()];
        if (next.kind != Token::Kind::end && (!next.starts_declaration() || next.is({"game"}))) {
          const std::vector<std::string> words = first_words(true);
          throw Snagged({start, start, stream_.index(), {words.begin(), words.end()}});
        }
        start = stream_.index();
      } catch (Snagged& snagged) {
        ++errors;
        snagged.snag.start = start;
        start = mistakes_.report(snagged.snag);
      }
    }
  }

  const Tokens& tokens_;
  Diagnostics& diagnostics_;
  antlr4::ListTokenSource list_;
  antlr4::CommonTokenStream stream_;
  GameParser parser_;
  Mistakes mistakes_;
};

}  // namespace

ast::File parse_file(const Source& source, Diagnostics& diagnostics) {
  Lexed lexed(source);
  ast::File file{.source = &source, .is_whole = is_within_bounds(lexed.tokens, diagnostics)};
  if (file.is_whole) Parsing(lexed, diagnostics).read(file);
  return file;
}

std::optional<ast::Expression> parse_expression(const Source& source, Diagnostics& diagnostics) {
  Lexed lexed(source);
  if (!is_within_bounds(lexed.tokens, diagnostics)) return std::nullopt;
  Parsing parsing(lexed, diagnostics);
  auto* tree = parsing.expression();
  return tree == nullptr ? std::nullopt : read_expression(source, tree, diagnostics);
}

Tokens tokens_of(const Source& source) { return Lexed(source).tokens; }

}  // namespace gamec::syntax
