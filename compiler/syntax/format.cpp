#include "syntax/format.h"

#include <algorithm>

#include "syntax/parse.h"

namespace gamec::syntax {
namespace {

using Kind = Token::Kind;

constexpr int step = 2;

int width_of(std::string_view blanks) {
  return static_cast<int>(std::ranges::count(blanks, ' ') + (step * std::ranges::count(blanks, '\t')));
}

std::string_view without_trailing_blanks(std::string_view text) {
  return text.substr(0, text.find_last_not_of(" \t") + 1);
}

// The indent of a line, as it was written and as it will be.
struct Indent {
  int written = 0;
  int tidy = 0;
};

// What an open bracket holds. The file itself is the outermost.
struct Frame {
  enum class Holds : std::uint8_t { sentences, cases, values };
  Holds holds = Holds::sentences;
  int outer = -step;      // the indent of its closing brace
  Indent sentence;        // of the line on which the present sentence or case began
  bool has_body = false;  // whether that sentence's own braces hold statements
  bool is_note = false;   // that sentence, whose brackets hold a language
  int open_matches = 0;   // each `match` that still waits for its brace
};

class Formatter {
 public:
  explicit Formatter(const Source& source) : rest_(source.text), tokens_(tokens_of(source)) {}

  std::string run() {
    for (index_ = 0; index_ < tokens_.size(); ++index_) {
      const Token& token = tokens_[index_];
      std::vector<std::string_view> gap = take_gap();
      if (index_ == 0) gap.insert(gap.begin(), "");
      if (gap.size() > 1 || token.kind == Kind::end) {
        break_line(gap);
      } else {
        text_ += spacing(gap[0]);
      }
      if (token.kind == Kind::end) break;
      text_ += token.text;
      rest_.remove_prefix(token.text.size());
      follow(token);
    }
    return text_;
  }

 private:
  // The blanks, semicolons and comments before the next token, line by line.
  std::vector<std::string_view> take_gap() {
    std::vector<std::string_view> lines;
    while (true) {
      std::size_t end = std::min(rest_.find_first_not_of(" \t;"), rest_.size());
      if (rest_.substr(end).starts_with("//")) end = std::min(rest_.find('\n', end), rest_.size());
      lines.push_back(rest_.substr(0, end));
      rest_.remove_prefix(end);
      if (!rest_.starts_with('\n')) return lines;
      rest_.remove_prefix(1);
    }
  }

  static std::string_view comment_in(std::string_view line) {
    return without_trailing_blanks(line.substr(std::min(line.find("//"), line.size())));
  }

  void break_line(std::vector<std::string_view> gap) {
    const Token& token = tokens_[index_];
    if (token.kind == Kind::end) gap.emplace_back();
    if (const std::string_view comment = comment_in(gap[0]); !comment.empty())
      text_.append(std::max(width_of(gap[0].substr(0, gap[0].find("//"))), 1), ' ').append(comment);
    const int written = width_of(gap.back());
    line_ = {written, indent_for(token, written)};
    bool wants_blank_line = false;
    const auto start_line = [&](int indent) {
      if (!text_.empty()) text_ += wants_blank_line ? "\n\n" : "\n";
      text_.append(indent, ' ');
      wants_blank_line = false;
    };
    for (std::size_t i = 1; i + 1 < gap.size(); ++i) {
      const std::string_view comment = comment_in(gap[i]);
      wants_blank_line = wants_blank_line || comment.empty();
      if (comment.empty()) continue;
      start_line(token.is({"}"}) ? line_.tidy + step : line_.tidy);
      text_ += comment;
    }
    wants_blank_line = wants_blank_line && token.kind != Kind::end;
    start_line(line_.tidy);
  }

  // Whether this is the first token of a sentence or case of the innermost braces.
  [[nodiscard]] bool starts_part() const {
    const Frame& frame = frames_.back();
    if (frame.holds == Frame::Holds::values) return false;
    if (index_ == 0 || tokens_[index_ - 1].is({"{"})) return true;
    return frame.holds == Frame::Holds::cases ? tokens_[index_ - 1].is({","}) && !binds_name()
                                              : starts_sentence(tokens_, index_);
  }

  // In `every a in x, b in y` the comma does not end a case.
  [[nodiscard]] bool binds_name() const {
    return tokens_[index_].kind == Kind::name && tokens_[index_ + 1].is({"in"});
  }

  [[nodiscard]] bool starts_body() const {
    return index_ > 0 && frames_.back().has_body && tokens_[index_ - 1].is({":"}) &&
           tokens_[index_].starts_statement();
  }

  [[nodiscard]] int indent_for(const Token& token, int written) const {
    const Frame& frame = frames_.back();
    if (token.kind == Kind::end) return 0;
    if (token.is({"}"})) return frame.outer;
    if (starts_part()) return frame.outer + step;
    if (starts_body()) return frame.sentence.tidy + step;
    // A line that continues another hangs where its author hung it.
    const int offset = written - frame.sentence.written;
    const bool may_be_level =
        token.closes() || token.is({"else", "extends", "{"}) || token.kind == Kind::long_string;
    return frame.sentence.tidy + (offset > 0 ? offset : may_be_level ? 0 : step);
  }

  [[nodiscard]] std::string spacing(std::string_view written) const {
    const Token& left = tokens_[index_ - 1];
    const Token& right = tokens_[index_];
    const bool is_new_part = starts_part() && !left.is({"{"});
    const std::size_t semicolon = written.rfind(';');
    const int width =
        std::max(width_of(semicolon == std::string_view::npos ? written : written.substr(semicolon)), 1);
    if (semicolon != std::string_view::npos && is_new_part && !left.is({","}))
      return ";" + std::string(width, ' ');
    const bool is_sign = left.is({"-"}) && (index_ < 2 || !ends_value(tokens_[index_ - 2]));
    const bool is_clause_word = index_ >= 4 && tokens_[index_ - 2].is({"with"}) &&
                                (left.text == "most" || left.text == "distinct") &&
                                !tokens_[index_ - 4].is({"extend"});
    const bool is_attached = (right.is({"("}) && left.kind == Kind::name && !is_clause_word) ||
                             (right.is({"["}) && ends_value(left) && !frames_.back().is_note);
    if (left.is({"(", "[", ".."}) || right.is({")", "]", ",", ":", ".."}) || is_sign || is_attached)
      return {};
    if (left.is({"{"}) && right.is({"}"})) return {};
    const bool may_line_up =
        left.is({",", ":"}) || right.is({"or"}) || is_new_part ||
        (left.kind == right.kind && (left.kind == Kind::cell || left.kind == Kind::string));
    std::string blanks(may_line_up ? width : 1, ' ');
    return blanks;
  }

  void follow(const Token& token) {
    Frame& frame = frames_.back();
    if (starts_part() || starts_body()) {
      frame.sentence = line_;
      frame.has_body = false;
      frame.is_note = token.is({"note"});
    }
    const bool leads = starts_part() || tokens_[index_ - 1].is({"replace", "otherwise", ":"});
    if (leads && token.is({"move", "action", "setup", "view", "rule", "test", "if", "for", "repeat"}))
      frame.has_body = frame.holds == Frame::Holds::sentences;
    if (token.is({"match"})) ++frame.open_matches;
    if (token.closes()) frames_.pop_back();
    if (!token.opens()) return;
    Frame inner{.holds = Frame::Holds::values, .sentence = frame.sentence};
    if (token.is({"{"})) {
      const bool looks_ahead = tokens_[index_ - 1].is({"collect", "possible"});
      const bool is_match = !looks_ahead && frame.open_matches > 0;
      frame.open_matches -= static_cast<int>(is_match);
      inner.holds = is_match ? Frame::Holds::cases : Frame::Holds::sentences;
      inner.outer = frame.has_body && !looks_ahead && !is_match ? frame.sentence.tidy : line_.tidy;
    }
    frames_.push_back(inner);
  }

  std::string_view rest_;
  Tokens tokens_;
  std::size_t index_ = 0;
  std::vector<Frame> frames_{1};
  Indent line_;
  std::string text_;
};

}  // namespace

std::string formatted(const Source& source) { return Formatter(source).run(); }

}  // namespace gamec::syntax
