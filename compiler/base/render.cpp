#include "base/render.h"

#include <fmt/format.h>

namespace gamec {
namespace {

std::string excerpt(const Span& span, std::string_view label, const std::string& message) {
  if (span.source == nullptr) return fmt::format("gamec: {}: {}\n", label, message);
  return fmt::format("{}:{}:{}: {}: {}\n{:5} | {}\n      | {:>{}}\n", span.source->path, span.line,
                     span.column, label, message, span.line, span.source->line(span.line), "^", span.column);
}

}  // namespace

std::string render(const Diagnostic& diagnostic, bool /*colour*/) {
  std::string text = excerpt(diagnostic.span, diagnostic.severity == Severity::error ? "error" : "warning",
                             diagnostic.message);
  if (!diagnostic.hint.empty()) text += "      = hint: " + diagnostic.hint + "\n";
  for (const Note& note : diagnostic.notes) text += excerpt(note.span, "note", note.message);
  return text;
}

}  // namespace gamec
