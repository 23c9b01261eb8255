#include "editor/fixes.h"

#include "game/text.h"
#include "syntax/parse.h"

namespace gamec::editor {
namespace {

constexpr std::size_t most_tried = 6;

Span at(const Source* source, Point from, Point to) {
  return {source, from.line, from.column, to.line, to.column};
}

// The single words and signs that a message has in backquotes, which it has in every language.
std::vector<std::string> quotations(const std::string& message) {
  std::vector<std::string> found;
  const std::vector<std::string> parts = game::split(message, '`');
  for (std::size_t index = 1; index + 1 < parts.size(); index += 2) {
    if (!parts[index].empty() && parts[index].find(' ') == std::string::npos) found.push_back(parts[index]);
  }
  return found;
}

void add_suggestions(const Diagnostic& diagnostic, std::vector<Fix>& all) {
  Span span = diagnostic.span;
  const std::string written = span.text();
  const std::string after = at(span.source, end_of(span), {span.end_line, span.end_column + 1}).text();
  if (written.size() == 1 && written == after) ++span.end_column;  // as in `&&`
  const bool is_quoted = written.starts_with('"');
  for (const std::string& word : quotations(diagnostic.hint)) {
    if (written.empty() || word == written) continue;
    // A word needs the space that a sign did not.
    const bool was_sign =
        diagnostic.code == "stray-character" && std::isalpha(static_cast<unsigned char>(word[0])) != 0;
    const bool needs_space = was_sign && span.text().size() == 1 && after != " ";
    all.push_back(
        {tr("Change to `{}`", word), {span, is_quoted ? '"' + word + '"' : word + (needs_space ? " " : "")}});
  }
  if (!written.empty()) return;
  for (const std::string& word : quotations(diagnostic.message))
    all.push_back({tr("Insert `{}`", word),
                   {span, (std::isalpha(static_cast<unsigned char>(word[0])) != 0 ? " " : "") + word}});
}

void add_changes_of_declarations(const Diagnostic& diagnostic, std::vector<Fix>& all) {
  const Source* source = diagnostic.span.source;
  Diagnostics unheard;
  const ast::File file = syntax::parse_file(*source, unheard);
  for (const ast::Declaration* declaration : file.all<ast::Declaration>()) {
    if (declaration->name.span != diagnostic.span) continue;
    const Span& whole = declaration->span;
    const Point start = start_of(whole);
    if (diagnostic.code == "declared-twice") {
      all.push_back({tr("Put `replace` in front"), {at(source, start, start), "replace "}});
    } else if (diagnostic.code == "nothing-to-replace" && declaration->replaces) {
      all.push_back({tr("Take `replace` out"),
                     {at(source, start, {start.line, start.column + columns_in("replace ")}), ""}});
    } else if (diagnostic.code == "unused") {
      const bool fills_lines = start.column == 1 &&
                               columns_in(source->line(whole.end_line)) < whole.end_column &&
                               whole.end_line < std::ssize(source->line_starts);
      int first = start.line;
      while (source->line(first - 1).starts_with("//")) --first;
      all.push_back({tr("Take `{}` out", declaration->name.text),
                     {fills_lines ? at(source, {first, 1}, {whole.end_line + 1, 1}) : whole, ""}});
    }
  }
}

std::vector<Fix> candidates(const Diagnostic& diagnostic) {
  std::vector<Fix> all;
  const Span& span = diagnostic.span;
  const std::string id = std::filesystem::path(span.source->path).stem();
  if (diagnostic.code == "not-a-game") return {{tr("Add a `game` line"), {span, "game \"" + id + "\"\n\n"}}};
  const Span keyword =
      at(span.source, {span.line, std::max(span.column - columns_in("let "), 1)}, start_of(span));
  if (diagnostic.code == "hides-name" && keyword.text() == "let ")
    all.push_back({tr("Change to `{}`", "set"), {keyword, "set "}});
  add_changes_of_declarations(diagnostic, all);
  add_suggestions(diagnostic, all);
  if (all.size() > most_tried) all.resize(most_tried);
  return all;
}

// Once the syntax is mended, other errors may come to light elsewhere.
bool is_mended(const Diagnostic& mistake, const Check& before, const Check& after) {
  const auto count = [&](const Check& check, bool is_like) {
    return std::ranges::count_if(check.diagnostics.all(), [&](const Diagnostic& other) {
      const bool is_near =
          other.span.line >= mistake.span.line && other.span.line <= mistake.span.end_line + 1;
      return is_like
                 ? other.code == mistake.code
                 : other.severity == Severity::error && (is_near || mistake.severity == Severity::warning);
    });
  };
  const bool is_error = mistake.severity == Severity::error && mistake.code != "not-a-game";
  return count(after, true) < count(before, true) &&
         count(after, false) <= count(before, false) - (is_error ? 1 : 0);
}

}  // namespace

std::vector<Fix> fixes(const Project& project, const std::string& path, const Diagnostic& diagnostic) {
  if (diagnostic.span.source == nullptr || diagnostic.span.source->path != path) return {};
  std::vector<Fix> all = candidates(diagnostic);
  if (all.empty()) return all;
  const Check before(project, path, false);
  std::erase_if(all, [&](const Fix& fix) {
    return !is_mended(diagnostic, before, Check(edited(project, {fix.edit}), path, false));
  });
  return all;
}

}  // namespace gamec::editor
