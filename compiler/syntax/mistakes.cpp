#include "syntax/mistakes.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <optional>
#include <sstream>

#include "i18n/tr.h"

namespace gamec::syntax {
namespace {

using Kind = Token::Kind;
using Reading = std::optional<Diagnostic>;

constexpr std::size_t longest_quotation = 40;

Diagnostic error(std::string code, const Span& span, std::string message, std::string hint = {}) {
  return {Severity::error, std::move(code), span, std::move(message), std::move(hint)};
}

Span just_after(const Span& span) {
  return {span.source, span.end_line, span.end_column, span.end_line, span.end_column};
}

std::string closer_of(const Token& opener) { return opener.is({"("}) ? ")" : opener.is({"["}) ? "]" : "}"; }

std::string shown(const Token& token) {
  if (token.kind == Kind::end) return tr("the end of the text");
  if (token.kind == Kind::long_string) return tr("a text in triple quotes");
  return token.text.size() > longest_quotation ? tr_as("a word too long to quote", "this")
                                               : "`" + token.text + "`";
}

int indent_at(const Token& token) {
  return static_cast<int>(token.span.source->line(token.span.line).find_first_not_of(" \t"));
}

// Whether a line of a text in triple quotes reads like the start of a declaration.
bool swallows_declaration(const Token& text) {
  std::istringstream lines(text.text);
  const std::vector<std::string> words = first_words(true);
  for (std::string line; std::getline(lines, line);) {
    const bool has_sign = line.find_first_of(R"(={:(")") != std::string::npos;
    if (has_sign && std::ranges::binary_search(words, line.substr(0, line.find(' ')))) return true;
  }
  return false;
}

// Tries the likely causes of one snag, the most telling first.
class Diagnoser {
 public:
  Diagnoser(const Tokens& tokens, const Snag& snag)
      : tokens_(tokens),
        snag_(snag),
        found_(tokens[snag.at]),
        previous_(tokens[std::max<std::size_t>(snag.at, 1) - 1]),
        next_(tokens[std::min(snag.at + 1, tokens.size() - 1)]) {}

  [[nodiscard]] Diagnostic read() const {
    for (const auto cause : {&Diagnoser::unclosed_string, &Diagnoser::stray_character,
                             &Diagnoser::foreign_phrase, &Diagnoser::bad_name, &Diagnoser::wrong_sign,
                             &Diagnoser::unmatched_bracket, &Diagnoser::misplaced_sentence}) {
      if (const Reading reading = (this->*cause)()) return *reading;
    }
    // What is missing belongs at the end of its own line, not at the start of the next sentence.
    const bool is_cut_short = starts_anew() && snag_.at > snag_.start;
    const std::string need = needed();
    return error("syntax", is_cut_short ? just_after(previous_.span) : found_.span,
                 need.empty()   ? tr("{} does not belong here", shown(found_))
                 : is_cut_short ? tr("{} is missing after {}", need, shown(previous_))
                                : tr("expected {}, but found {}", need, shown(found_)),
                 advice());
  }

  // A `rule` may also stand within a move, so only its indent tells.
  [[nodiscard]] bool is_declaration(std::size_t index) const {
    const Token& token = tokens_[index];
    return token.starts_line && token.starts_declaration() &&
           (!token.is({"rule"}) || token.span.column <= indent_at(tokens_[snag_.start]) + 1);
  }

 private:
  [[nodiscard]] bool expects(const std::string& name) const { return snag_.expected.contains(name); }
  [[nodiscard]] bool expects_value() const { return expects("CELL") && expects("("); }
  [[nodiscard]] bool expects_declaration() const { return expects("define") && expects("use"); }
  [[nodiscard]] bool starts_anew() const {
    return found_.kind == Kind::end || (found_.starts_line && (found_.starts_declaration() ||
                                                               found_.starts_statement() || found_.closes()));
  }
  [[nodiscard]] bool touches_previous() const {
    return just_after(previous_.span).column == found_.span.column && !found_.starts_line;
  }

  [[nodiscard]] std::string needed() const {
    if (expects_value()) return tr("a value");
    if ((expects("define") || expects("choose")) && !found_.starts_line && ends_value(previous_)) return {};
    if (expects("define")) return tr("a declaration");
    if (expects("choose")) return expects("expect") ? tr("a step of the test") : tr("a statement");
    static const std::map<std::string, std::string> nouns = {
        {"NAME", translatable("a name")},
        {"INT", translatable("a number")},
        {"STRING", translatable("a text in quotes")},
        {"LONG_STRING", translatable("a text in triple quotes")},
        {"EOF", translatable("nothing more")}};
    std::vector<std::string> all;
    for (const std::string& one : snag_.expected)
      all.push_back(nouns.contains(one) ? translated(nouns.at(one)) : "`" + one + "`");
    if (all.size() > 5) return expects("NAME") ? tr("a name") : "";
    return listed_or(all);
  }

  [[nodiscard]] std::string advice() const {
    if (found_.is({")"}) && previous_.is({"("}))
      return tr("with nothing between them, leave the brackets out");
    if ((found_.closes() && previous_.is({","})) || (found_.is({","}) && next_.closes()))
      return tr("take out the last comma");
    if (found_.is({"every", "not", "pick", "maybe", "some"}) && expects_value())
      return tr("put `{} …` in brackets", found_.text);
    if (found_.is({"==", "!=", "<", "<=", ">", ">="}) && ends_value(previous_) && !expects("=") &&
        !expects(":"))
      return tr("compare two things at a time, and join comparisons with `and`");
    if (found_.is({"-"}) && previous_.kind == Kind::name && touches_previous())
      return tr("a name cannot hold `-`; join its words with `_`");
    if (found_.kind == Kind::keyword && expects_value() && !starts_anew())
      return tr("`{}` is a reserved word", found_.text);
    if (expects("STRING") && !expects("NAME") && (found_.kind == Kind::name || found_.kind == Kind::cell))
      return tr("put it in quotes: `\"{}\"`", found_.text);
    if ((expects(")") || expects("]")) && (found_.kind == Kind::name || found_.kind == Kind::number))
      return tr("is a comma or an operator missing before it?");
    const Token& first = tokens_[snag_.construct];
    const std::string_view form = first.kind == Kind::keyword ? form_of(first.text) : "";
    return form.empty() ? "" : tr("the form is {}", translated(form));
  }

  [[nodiscard]] Reading unclosed_string() const {
    for (std::size_t i = snag_.start; tokens_[i].kind != Kind::end; ++i) {
      const Token& token = tokens_[i];
      const Token& following = tokens_[i + 1];
      if (i > snag_.at && token.span.line > found_.span.line) break;
      const bool is_endless = token.text == "\"\"" && following.text.starts_with('"') &&
                              following.span.line == token.span.line &&
                              following.span.column == token.span.end_column;
      if (is_endless || (token.kind == Kind::long_string && i < snag_.at && swallows_declaration(token))) {
        return error(
            "unclosed-text",
            {token.span.source, token.span.line, token.span.column, token.span.line, token.span.column + 3},
            tr("this text is never closed"), tr(R"(end it with `"""`)"));
      }
      if (token.kind == Kind::stray && token.text == "\"") {
        return error("unclosed-text", token.span, tr("the quotes on this line do not pair up"),
                     tr(R"(close each text with `"`; a text of several lines goes between `"""` and `"""`)"));
      }
    }
    return {};
  }

  [[nodiscard]] Reading stray_character() const {
    static const std::map<std::string, std::string> hints = {
        {"'", translatable("text goes between double quotes")},
        {"「", translatable("text goes between double quotes")},
        {"#", translatable("a comment starts with `//`")},
        {"&", translatable("write `and`")},
        {"|", translatable("write `or`")},
        {"!", translatable("write `not`")},
        {"~", translatable("write `not`")},
        {"→", translatable("write `->`")},
        {"≠", translatable("write `!=`")},
        {"≤", translatable("write `<=`")},
        {"≥", translatable("write `>=`")},
        {"×", translatable("write `*`")},
        {"…", translatable("a range is written `1..9`")},
        {"?", translatable("write `if CONDITION { … } else { … }`")},
        {".", translatable("numbers are whole, and a range is written `1..9`")}};
    const bool opens_comment =
        (found_.is({"/"}) && next_.is({"*"})) || (found_.is({"*"}) && previous_.is({"/"}));
    if (opens_comment)
      return error("stray-character", found_.span, tr("there are no `/* … */` comments"),
                   translated(hints.at("#")));
    if (found_.kind != Kind::stray) return {};
    if (const char byte = found_.text[0]; found_.text.size() == 1 && (byte < ' ' || byte == '\x7f')) {
      return error("stray-character", found_.span,
                   tr("there is a control character here, U+{}", fmt::format("{:04X}", int{byte})),
                   tr("delete it; text copied from a terminal may hold colour codes"));
    }
    const auto hint = hints.find(found_.text);
    return error("stray-character", found_.span, tr("`{}` has no meaning here", found_.text),
                 hint == hints.end() ? "" : translated(hint->second));
  }

  // What other languages have taught the author to write.
  [[nodiscard]] Reading foreign_phrase() const {
    if (found_.is({"not"}) && next_.is({"in"}) && ends_value(previous_))
      return error("syntax", found_.span, tr("there is no `not in`"),
                   tr("put `not` first, as in `not at in mine`"));
    if (found_.kind == Kind::name && found_.text == "while" && (expects("choose") || expects("}")) &&
        !next_.is({"="})) {
      return error("syntax", found_.span, tr("there is no `while`, since every rule must end"),
                   tr("bound it, as in `repeat 20 { if CONDITION { … } }`, or use `some` in a path"));
    }
    // After `win`, an `if` reads as the start of a stake.
    for (std::size_t i = snag_.start; expects("{") && starts_anew() && i < snag_.at; ++i) {
      if (tokens_[i].is({"win", "lose"}) && tokens_[i + 1].is({"if"}))
        return error("syntax", tokens_[i + 1].span, tr("expected `when`, but found `if`"),
                     tr("the form is {}", translated(form_of("end"))));
    }
    if (found_.is({"to"}) && expects("along")) {
      return error(
          "syntax", found_.span, tr("`from` goes `along` a path, not `to` a cell"),
          tr("write `from mine along step(orthogonal)`; or `choose` both cells, and `shift A to B`"));
    }
    return {};
  }

  [[nodiscard]] Reading bad_name() const {
    const bool is_called = found_.is({"("}) && previous_.kind == Kind::cell && touches_previous();
    const Token& word = is_called ? previous_ : found_;
    if (previous_.is({"per", "facing", "note"})) return {};
    if (!is_called && (!expects("NAME") || expects_value() || starts_anew())) return {};
    if (word.kind == Kind::cell) {
      const std::size_t digits = word.text.find_first_of("123456789");
      return error(
          "name-like-cell", word.span, tr("`{}` reads as a cell, so it cannot be a name", word.text),
          tr("write `{}_{}`, or use a longer word", word.text.substr(0, digits), word.text.substr(digits)));
    }
    // In `choose in empty` the name is missing, and in `choose to in empty` it is reserved.
    const bool takes_its_place =
        next_.kind != Kind::name && next_.kind != Kind::cell && next_.kind != Kind::number;
    if (word.kind != Kind::keyword ||
        (!takes_its_place && word.is({"in", "on", "with", "before", "after", "by"})))
      return {};
    return error("reserved-word", word.span, tr("`{}` is a reserved word, so it cannot be a name", word.text),
                 tr("choose another, such as `{}_`", word.text));
  }

  [[nodiscard]] Reading wrong_sign() const {
    if (found_.is({"=="}) && expects("="))
      return error("equals-sign", found_.span, tr("`==` compares, but a value is given here"),
                   tr("write `=`"));
    if (found_.is({"+", "-"}) && next_.is({"="}) && expects("=")) {
      return error("equals-sign", found_.span, tr("there is no `{}=`", found_.text),
                   tr("write {}", translated(form_of(found_.is({"+"}) ? "add" : "subtract"))));
    }
    const Token& first = tokens_[snag_.construct];
    const bool lacks_type = first.is({"option", "state"}) && expects(":");
    const bool follows_name = snag_.at >= 2 && tokens_[snag_.at - 2].starts_declaration();
    if (!found_.is({"="}) || !ends_value(previous_) || lacks_type || follows_name || expects("in") ||
        expects(":"))
      return {};
    if (next_.is({">", "<"}))
      return error("equals-sign", found_.span, tr("the `=` comes second"), tr("write `{}=`", next_.text));
    return error("equals-sign", found_.span, tr("`=` gives a value, but a comparison is needed here"),
                 tr("write `==`"));
  }

  // The bracket that lacks its partner. Where indents disagree with the pairing, they are believed.
  [[nodiscard]] const Token* open_bracket() const {
    std::vector<const Token*> open;
    const Token* suspect = nullptr;
    for (std::size_t i = snag_.start; i < snag_.at; ++i) {
      const Token& token = tokens_[i];
      if (token.opens()) open.push_back(&token);
      if (!token.closes() || open.empty()) continue;
      if (suspect == nullptr && token.starts_line && indent_at(token) < indent_at(*open.back()))
        suspect = open.back();
      open.pop_back();
    }
    if (open.empty()) return nullptr;
    return suspect != nullptr && suspect->text == open.back()->text ? suspect : open.back();
  }

  [[nodiscard]] Reading unmatched_bracket() const {
    const Token* opener = open_bracket();
    if (opener == nullptr && found_.closes() && (expects_declaration() || expects("EOF")))
      return error("unmatched-bracket", found_.span, tr("this `{}` closes nothing", found_.text));
    if (opener == nullptr) return {};
    std::size_t limit = snag_.start + 1;
    while (limit < snag_.at && !is_declaration(limit)) ++limit;
    const Token& stop = tokens_[limit];
    const bool is_past = stop.kind == Kind::end || is_declaration(limit);
    const bool is_open = opener->is({"{"}) ? is_past && (limit < snag_.at || expects("}"))
                                           : expects(closer_of(*opener)) &&
                                                 (starts_anew() || found_.closes() || found_.is({"{"}));
    if (!is_open || is_closed_later(limit, *opener)) return {};
    Diagnostic result =
        error("unmatched-bracket", opener->span, tr("this `{}` is never closed", opener->text),
              tr("add the missing `{}`", closer_of(*opener)));
    if (stop.kind != Kind::end) result.notes.push_back({stop.span, tr("it must be closed before this")});
    return result;
  }

  // True of a block that holds a declaration by mistake, and is otherwise in order.
  [[nodiscard]] bool is_closed_later(std::size_t from, const Token& opener) const {
    int depth = 1;
    for (std::size_t i = from; opener.is({"{"}) && i < tokens_.size() && depth > 0; ++i)
      depth += static_cast<int>(tokens_[i].is({"{"})) - static_cast<int>(tokens_[i].is({"}"}));
    return depth == 0;
  }

  [[nodiscard]] Reading misplaced_sentence() const {
    const bool at_top = expects_declaration();
    const bool in_block = expects("choose") || (expects("}") && !tokens_[snag_.construct].is({"match"}));
    if (!at_top && !in_block) return {};
    const auto misplaced = [&](const std::string& message, const std::string& hint) {
      return error("syntax", found_.span, message, hint);
    };
    if (found_.is({"game", "extends"}) && at_top)
      return misplaced(tr("`{}` belongs on the first line, once", found_.text),
                       tr("the form is {}", translated(form_of("game"))));
    if (found_.is({"play", "expect"}))
      return misplaced(tr("`{}` belongs directly in a `test`", found_.text), {});
    if (found_.starts_statement() && at_top)
      return misplaced(tr("`{}` starts a statement, and none can stand here", found_.text),
                       tr("only one statement follows a `:`; put several between `{` and `}`"));
    if (found_.starts_declaration() && in_block && found_.starts_line)
      return misplaced(tr("`{}` cannot be declared inside a block", found_.text),
                       found_.is({"define"}) ? tr("use `let` here") : tr("move it out"));
    if (found_.kind != Kind::name) return {};
    if (next_.is({"="}) && (found_.starts_line || !ends_value(previous_))) {
      return misplaced(tr("`{}` needs a word in front of it", found_.text),
                       at_top ? tr("write `define {} = …`", found_.text)
                              : tr("write `let {} = …` for a new name, or `set {} = …` to change one",
                                   found_.text, found_.text));
    }
    if (!found_.starts_line && ends_value(previous_)) {
      return misplaced(tr("`{}` cannot follow {}", found_.text, shown(previous_)),
                       at_top || tokens_[snag_.construct].is({"move", "action", "rule", "setup", "test"})
                           ? tr("is a comma or an operator missing before it?")
                           : advice());
    }
    std::string lower = found_.text;
    for (char& letter : lower)
      letter = letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
    const std::vector<std::string> words = first_words(at_top);
    std::string hint = std::ranges::binary_search(words, lower) ? tr("did you mean `{}`?", lower)
                                                                : did_you_mean(lower, words);
    if (hint.empty() && !at_top) hint = tr("to run an action, write `do {}`", found_.text);
    return misplaced(at_top ? tr("`{}` does not start a declaration", found_.text)
                            : tr("`{}` does not start a statement", found_.text),
                     hint);
  }

  const Tokens& tokens_;
  const Snag& snag_;
  const Token& found_;
  const Token& previous_;
  const Token& next_;
};

}  // namespace

std::size_t Mistakes::report(const Snag& snag) {
  const Diagnoser reader(tokens_, snag);
  Diagnostic diagnostic = reader.read();
  const auto is_bad_name = [&](const Token& token) { return bad_names_.contains(token.text); };
  const std::size_t last = tokens_.size() - 1;
  const bool is_echo =
      is_bad_name(tokens_[snag.at]) || (snag.at > snag.start && is_bad_name(tokens_[snag.at - 1]));
  if (diagnostic.code == "reserved-word" || diagnostic.code == "name-like-cell")
    bad_names_.insert(diagnostic.span.text());
  // After an unclosed `"""`, text and rules have changed places.
  const bool is_hopeless = diagnostic.code == "unclosed-text" && diagnostic.span.text().size() == 3;
  const bool lacks_bracket = diagnostic.code == "unmatched-bracket" || diagnostic.code == "unclosed-text";
  if (!is_echo) diagnostics_.add(std::move(diagnostic));
  if (is_hopeless) return last;

  // A declaration that is indented within an open block is part of this mistake.
  int depth = 0;
  for (std::size_t index = snag.start; index < last; ++index) {
    const Token& token = tokens_[index];
    const bool is_outside = depth <= 0 || token.span.column <= indent_at(tokens_[snag.start]) + 1;
    if (index > snag.start && (index >= snag.at || lacks_bracket) && reader.is_declaration(index) &&
        is_outside)
      return index;
    depth += static_cast<int>(token.is({"{"})) - static_cast<int>(token.is({"}"}));
  }
  return last;
}

}  // namespace gamec::syntax
