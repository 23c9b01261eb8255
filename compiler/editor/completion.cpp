#include "editor/completion.h"

#include "driver/library.h"
#include "game/text.h"
#include "resolve/notes.h"
#include "syntax/parse.h"

namespace gamec::editor {
namespace {

using resolve::Space;
using syntax::Token;

class Completer {
 public:
  Completer(const Reading& reading, Point point)
      : symbols_(*reading.symbols), before_(syntax::tokens_of(reading.source())) {
    result.replaced = {&reading.source(), point.line, point.column, point.line, point.column};
    std::erase_if(before_, [&](const Token& token) {
      return token.kind == Token::Kind::end || start_of(token.span) >= point;
    });
    if (!before_.empty() && is_word(before_.back()) && touches(before_.back().span, point)) {
      result.replaced.column = before_.back().span.column;
      before_.pop_back();
    }
    // An indent tells a statement of a move from a `rule` that stands alone, whatever brackets are open.
    const auto starts_declaration = [](const Token& token) {
      return token.span.column == 1 && token.starts_declaration();
    };
    const auto last = std::find_if(before_.rbegin(), before_.rend(), starts_declaration);
    if (last != before_.rend()) before_.erase(before_.begin(), last.base() - 1);
  }

  Completions result;

  void run(const Project& project) {
    const Span& typed = result.replaced;
    const std::size_t quote = open_quote();
    if (quote != before_.size()) {
      if (quote == 0 || !before_[quote - 1].is({"extends", "use"})) return;
      result.replaced.column = before_[quote].span.column + 1;
      return add_files(project);
    }
    const Point gap = before_.empty() || before_.back().span.end_line < typed.line
                          ? Point{typed.line, 1}
                          : end_of(before_.back().span);
    if (Span{typed.source, gap.line, gap.column, typed.line, typed.column}.text().find("//") !=
        std::string::npos)
      return;
    add_what_follows(before_.empty() ? Token() : before_.back());
  }

 private:
  static bool is_word(const Token& token) {
    return token.kind == Token::Kind::name || token.kind == Token::Kind::keyword ||
           token.kind == Token::Kind::cell;
  }

  // The token that opens the text which the point is in, or else the number of tokens.
  [[nodiscard]] std::size_t open_quote() const {
    const auto found = std::ranges::find_if(before_, [&](const Token& token) {
      return token.text.starts_with('"') &&
             (token.kind == Token::Kind::stray ? token.span.line == result.replaced.line
                                               : covers(token.span, end_of(result.replaced)));
    });
    return found - before_.begin();
  }

  void add_what_follows(const Token& previous) {
    const bool is_declared_next =
        previous.starts_declaration() && !previous.is({"board", "teams", "setup", "view", "test"});
    const Token second = before_.size() < 2 ? Token() : before_[before_.size() - 2];
    const bool is_in_heading =
        std::ranges::none_of(before_, [](const Token& token) { return token.is({"{", ":", "="}); });
    const int depth = static_cast<int>(std::ranges::count_if(before_, &Token::opens) -
                                       std::ranges::count_if(before_, &Token::closes));
    const bool starts_line = previous.span.end_line < result.replaced.line;
    const bool is_whole = syntax::ends_value(previous) || previous.is({"draw", "conceal", "wins"});
    if (previous.is({"replace"}) || before_.empty() || (depth <= 0 && starts_line && is_whole)) {
      add_keywords(syntax::first_words(true));
      if (result.replaced.column > 1 && !previous.is({"replace"})) add_joining_words();
    } else if (previous.is({"note"})) {
      add_keywords({resolve::note_topics.begin(), resolve::note_topics.end()});
    } else if (previous.is({"do", "possible"}) ||
               (is_in_heading && !before_[0].is({"board"}) && previous.is({"before", "after"}))) {
      add_symbols({Space::rule});
    } else if (previous.is({"next"}) || (is_in_heading && previous.is({"in"}) && !before_[0].is({"board"}))) {
      add_symbols({Space::stage});
      add_keywords({"main", "turn"});
    } else if (previous.is({"forget"}) || (previous.is({"("}) && second.text == "times")) {
      add_symbols({Space::history});
    } else if (before_[0].is({"drop"}) || previous.is({"extend"}) ||
               (second.is({"replace"}) && is_declared_next)) {
      add_symbols(
          {Space::rule, Space::value, Space::stage, Space::history, Space::decoration, Space::notation},
          second.is({"replace"}) ? previous.text : "");
    } else if (is_declared_next || previous.is({"choose", "roll", "let", "for", "every"})) {
      return;  // a new name
    } else if (is_whole || previous.is({"{", ":"})) {
      add_keywords(syntax::first_words(false));
      if (is_whole) add_joining_words();
      if (!is_whole || !starts_line) add_values();
    } else {
      add_values();
    }
  }

  void add(Completion completion) {
    if (offered_.insert(completion.text).second) result.all.push_back(std::move(completion));
  }

  void add_keywords(const std::vector<std::string>& words) {
    for (const std::string& word : words)
      add({word, Category::keyword, {}, translated(syntax::form_of(word))});
  }

  void add_joining_words() {
    add_keywords({"and", "or", "except", "in", "then", "of", "as", "where", "give", "along", "on", "to",
                  "else", "when", "with", "wins", "extends", "before", "after"});
  }

  // With a keyword, only what is declared by it.
  void add_symbols(std::initializer_list<Space> spaces, const std::string& keyword = {}) {
    for (const auto* table : {&symbols_.own, &symbols_.prelude}) {
      for (const auto& [key, symbol] : *table) {
        const bool is_changeable = spaces.size() == 1 || !symbol->from_prelude();
        if (std::ranges::count(spaces, key.first) == 0 || !is_changeable) continue;
        if (keyword.empty() || keyword == keyword_of(symbol->written) || is<ast::Extend>(*symbol))
          add({key.second, category_of(symbol->written), signature_of(*symbol), doc_of(*symbol)});
      }
    }
  }

  // Those of blocks that have closed are out of view.
  void add_variables() {
    std::vector<std::vector<std::string>> scopes(1);
    bool is_in_heading = before_[0].is({"define", "action", "replace"});
    for (std::size_t at = 1; at < before_.size(); ++at) {
      const Token& token = before_[at];
      const Token& previous = before_[at - 1];
      is_in_heading = is_in_heading && !token.is({"=", "{", ":"});
      const bool binds_again = previous.is({","}) && at + 1 < before_.size() && before_[at + 1].is({"in"});
      const bool is_parameter = is_in_heading && previous.is({"(", ","});
      if (token.is({"{"})) scopes.emplace_back();
      if (token.is({"}"}) && scopes.size() > 1) scopes.pop_back();
      if (token.is({"along"})) scopes.back().insert(scopes.back().end(), {"start", "finish"});
      if (token.kind == Token::Kind::name &&
          (is_parameter || binds_again || previous.is({"choose", "roll", "draw", "let", "for", "every"})))
        scopes.back().push_back(token.text);
    }
    // A rule also sees the variables of what it is attached to.
    for (const auto& [name, variable] : symbols_.references.variables) {
      const auto holds_it = [&](const Token& token) {
        const resolve::Symbol* host = symbols_.find(Space::rule, token.text);
        return host != nullptr && host->name.span.source == name->span.source &&
               touches(host->written.span, start_of(name->span));
      };
      const auto heading = std::ranges::subrange(
          before_.begin(),
          std::ranges::find_if(before_, [](const Token& token) { return token.is({"{", ":"}); }));
      if (before_[0].is({"rule"}) && std::ranges::any_of(heading, holds_it))
        scopes.back().push_back(name->text);
    }
    for (const std::vector<std::string>& names : scopes) {
      for (const std::string& name : names) add({name, Category::variable});
    }
  }

  void add_values() {
    add_variables();
    for (const resolve::Symbol* players : symbols_.all<ast::Players>()) {
      for (const ast::Players::Seat& seat : as<ast::Players>(*players)->seats)
        add({seat.name.text, Category::player});
    }
    add_symbols({Space::value});
    for (const std::string& property : symbols_.properties) add({property, Category::value});
    for (const resolve::BuiltIn& built_in : symbols_.built_ins)
      add({std::string(built_in.name), Category::value, signature_of(built_in), translated(built_in.doc)});
    add_keywords({"not", "every", "if", "match", "possible", "collect", "pick", "maybe", "some"});
    if (before_[0].is({"end", "limit"})) add_keywords({"win", "lose", "draw", "highest", "lowest"});
    if (before_.back().is({"expect"})) add_keywords({"legal", "illegal", "moves", "draw", "playing"});
  }

  void add_files(const Project& project) {
    const std::filesystem::path own = result.replaced.source->path;
    for (const std::filesystem::path path : neighbours({project.open}, own)) {
      if (path != own && path.parent_path() == own.parent_path()) add({path.stem(), Category::game});
    }
    for (const std::filesystem::path& path : driver::library_files()) {
      if (path.stem() != "prelude") add({path.stem(), Category::game});
    }
  }

  const resolve::Symbols& symbols_;
  syntax::Tokens before_;  // from the start of the declaration
  std::set<std::string> offered_;
};

}  // namespace

Completions completions(const Reading& reading, const Project& project, Point point) {
  Completer completer(reading, point);
  completer.run(project);
  return std::move(completer.result);
}

std::string signature_of(const resolve::Symbol& symbol) {
  const std::string written = symbol.written.span.text();
  const bool is_short = written.find('\n') == std::string::npos && !is<ast::Piece>(symbol);
  if (is_short && symbol.body() == nullptr) return written;
  std::vector<std::string> parameters;
  for (const ast::Name& parameter : symbol.parameters()) parameters.push_back(parameter.text);
  const std::string keyword = keyword_of(symbol.written);
  return (keyword == symbol.name.text ? "" : keyword + " ") + symbol.name.text +
         (parameters.empty() ? "" : "(" + game::join(parameters, ", ") + ")");
}

std::string signature_of(const resolve::BuiltIn& built_in) {
  return std::string(built_in.name) +
         (built_in.parameters.empty() ? "" : "(" + translated(built_in.parameters) + ")");
}

std::string doc_of(const resolve::Symbol& symbol) {
  const std::string own = symbol.written.span.comment().shown();
  return own.empty() && symbol.inherited != nullptr ? doc_of(*symbol.inherited) : own;
}

}  // namespace gamec::editor
