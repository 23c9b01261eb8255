#include "base/render.h"

#include <fmt/format.h>
#include <utf8proc.h>

#include <algorithm>
#include <map>

#include "base/limits.h"
#include "game/text.h"
#include "i18n/tr.h"

namespace gamec {
namespace {

constexpr int window = 110;    // characters of a source line that are shown
constexpr int lead_in = 40;    // of which so many come before the mark, when the line is cut
constexpr int most_lines = 4;  // of one span
constexpr std::size_t longest_sentence = 600;

constexpr std::string_view red = "1;31";
constexpr std::string_view yellow = "1;33";
constexpr std::string_view blue = "1;34";
constexpr std::string_view cyan = "1;36";
constexpr std::string_view bold = "1";

struct Glyph {
  std::string_view text;
  int width = 1;
};

// Takes a character off the front. What could drive a terminal, or hide from the reader, is replaced.
Glyph take_glyph(std::string_view& text) {
  const std::string_view before = text;
  const char32_t character = game::take_character(text);
  if (character == '\t') return {"    ", 4};
  const auto code = static_cast<utf8proc_int32_t>(character);
  switch (character == game::bad_character ? UTF8PROC_CATEGORY_CC : utf8proc_category(code)) {
    case UTF8PROC_CATEGORY_CC:
    case UTF8PROC_CATEGORY_CF:
    case UTF8PROC_CATEGORY_ZL:
    case UTF8PROC_CATEGORY_ZP: return {"\ufffd"};
    default: return {before.substr(0, before.size() - text.size()), utf8proc_charwidth(code)};
  }
}

// Further lines are indented, so that none can pass for a diagnostic of its own.
std::string harmless(std::string_view text) {
  std::string result;
  for (std::size_t taken = 0; !text.empty(); ++taken) {
    if (taken == longest_sentence) return result + "...";
    const bool ends_line = text.front() == '\n';
    const Glyph glyph = take_glyph(text);
    result += ends_line ? "\n  " : glyph.text;
  }
  return result;
}

class Renderer {
 public:
  Renderer(const Diagnostic& diagnostic, bool colour) : diagnostic_(diagnostic), colour_(colour) {
    int last_line = diagnostic.span.end_line;
    for (const Note& note : diagnostic.notes) last_line = std::max(last_line, note.span.end_line);
    margin_ = std::to_string(last_line).size() + 2;
  }

  [[nodiscard]] std::string text() const {
    const bool is_error = diagnostic_.severity == Severity::error;
    const std::string_view ink = is_error ? red : yellow;
    std::string result = fmt::format(
        "{} {} {} [{}]\n{}", place(diagnostic_.span), inked(ink, is_error ? "error:" : "warning:"),
        inked(bold, harmless(diagnostic_.message)), diagnostic_.code, excerpt(diagnostic_.span, ink, '^'));
    if (!diagnostic_.hint.empty())
      result += fmt::format("{:{}} {}\n", "", margin_,
                            tr("{}: {}", inked(cyan, tr("= hint")), harmless(diagnostic_.hint)));
    for (const Note& note : diagnostic_.notes) {
      result += fmt::format("{} {} {}\n{}", place(note.span), inked(cyan, "note:"), harmless(note.message),
                            excerpt(note.span, cyan, '-'));
    }
    return result;
  }

 private:
  [[nodiscard]] std::string inked(std::string_view ink, const std::string& text) const {
    return colour_ ? fmt::format("\033[{}m{}\033[0m", ink, text) : text;
  }

  static std::string place(const Span& span) {
    if (span.source == nullptr) return "gamec:";
    return fmt::format("{}:{}:{}:", harmless(span.source->path), span.line, span.column);
  }

  [[nodiscard]] std::string gutter(const std::string& label) const {
    return inked(blue, fmt::format("{:>{}} |", label, margin_));
  }

  // A long span shows its first and last lines.
  [[nodiscard]] std::string excerpt(const Span& span, std::string_view ink, char mark) const {
    if (span.source == nullptr || span.source->text.empty()) return {};
    std::string result = marked_line(span, span.line, ink, mark);
    const bool is_long = span.end_line - span.line >= most_lines;
    if (is_long) result += gutter("...") + "\n";
    for (int line = is_long ? span.end_line : span.line + 1; line <= span.end_line; ++line)
      result += marked_line(span, line, ink, mark);
    return result;
  }

  [[nodiscard]] std::string marked_line(const Span& span, int line, std::string_view ink, char mark) const {
    std::string_view rest = span.source->line(line);
    const int indent = static_cast<int>(std::min(rest.find_first_not_of(" \t"), rest.size()));
    const int from = line == span.line ? span.column : indent + 1;
    const int first_shown = from > window - lead_in && std::ssize(rest) > window ? from - lead_in : 1;
    std::string shown = first_shown > 1 ? "..." : "";
    std::size_t before = shown.size();
    std::size_t marked = 0;
    for (int column = 1; !rest.empty() && column < first_shown + window; ++column) {
      const Glyph glyph = take_glyph(rest);
      if (column < first_shown) continue;
      shown += glyph.text;
      if (column < from) before += glyph.width;
      if (column >= from && (line < span.end_line || column < span.end_column)) marked += glyph.width;
    }
    if (!rest.empty()) shown += "...";
    const std::string result = gutter(std::to_string(line)) + (shown.empty() ? "" : " ") + shown + "\n";
    if (marked == 0 && line > span.line) return result;
    return fmt::format("{}{} {}{}\n", result, gutter(""), std::string(before, ' '),
                       inked(ink, std::string(std::max<std::size_t>(marked, 1), mark)));
  }

  const Diagnostic& diagnostic_;
  bool colour_;
  std::size_t margin_ = 0;
};

}  // namespace

std::vector<Diagnostic> in_order(std::vector<Diagnostic> diagnostics) {
  const auto file = [](const Diagnostic& one) {
    return one.span.source == nullptr ? "" : one.span.source->path;
  };
  std::map<std::string, std::size_t> ranks;
  for (const Diagnostic& one : diagnostics) ranks.emplace(file(one), ranks.size());
  std::ranges::sort(diagnostics, {}, [&](const Diagnostic& one) {
    return std::tuple(ranks.at(file(one)), one.span.line, one.span.column, one.code, one.message);
  });
  return diagnostics;
}

std::string render(const Diagnostic& diagnostic, bool colour) { return Renderer(diagnostic, colour).text(); }

std::string render(const std::vector<Diagnostic>& diagnostics, bool colour) {
  std::string text;
  for (const Diagnostic& one : in_order(diagnostics))
    text += (text.empty() ? "" : "\n") + render(one, colour);
  if (std::ssize(diagnostics) >= limits::diagnostics)
    text += "\ngamec: note: " + tr("only the first {} diagnostics are shown", limits::diagnostics) + "\n";
  return text;
}

}  // namespace gamec
