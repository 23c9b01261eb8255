#include "lsp/answers.h"

#include <fmt/format.h>

#include "draw/svg.h"
#include "editor/completion.h"
#include "editor/fixes.h"
#include "editor/hover.h"
#include "editor/rename.h"
#include "game/text.h"
#include "workbench/formatting.h"

namespace gamec::lsp {
namespace {

constexpr int most_fixed_at_once = 10;  // each fix costs a check

// The protocol's SymbolKind and CompletionItemKind, for each editor::Category.
constexpr auto symbol_kinds = std::to_array({2, 22, 23, 14, 8, 12, 6, 24, 10, 15, 13, 20});
constexpr auto completion_kinds = std::to_array({9, 20, 22, 21, 5, 3, 2, 23, 13, 1, 6, 14});

// An author's words stay text, but for the backquotes in which they quote names.
std::string as_markdown(const std::string& text) {
  std::string result;
  const bool quotes_pair = std::ranges::count(text, '`') % 2 == 0 && text.find("``") == std::string::npos;
  bool is_code = false;
  for (const char byte : text) {
    if (byte == '`' && quotes_pair) {
      is_code = !is_code;
    } else if (!is_code && std::string_view("\\`*_[]<>#&~|").find(byte) != std::string_view::npos) {
      result += '\\';
    }
    result += byte;
  }
  return result;
}

// A request about one file.
class Question {
 public:
  Question(const Value& parameters, Desk& desk, const Client& client)
      : parameters_(parameters),
        desk_(desk),
        client_(client),
        uri_(parameters.at("textDocument").at("uri")),
        path_(Desk::path_of(uri_)),
        reading_(desk.index().read(path_)) {}

  [[nodiscard]] bool has_text() const { return reading_ != nullptr; }

  Value hover() {
    const std::optional<editor::Hover> found = editor::hover(*reading_, program(), point());
    if (!found) return nullptr;
    const auto words = [&](const std::string& text) {
      return client_.reads_markdown ? as_markdown(text) : text;
    };
    const auto code = [&](const std::string& language, const std::string& text) {
      return client_.reads_markdown && !text.empty() ? "````" + language + "\n" + text + "\n````" : text;
    };
    std::vector<std::string> parts = {code("game", found->signature),
                                      found->type.empty() ? "" : words(tr("Type: {}", found->type)),
                                      words(found->doc),
                                      words(found->origin),
                                      words(found->caption),
                                      code("text", game::join(found->board, "\n"))};
    std::erase(parts, "");
    return {
        {"contents",
         {{"kind", client_.reads_markdown ? "markdown" : "plaintext"}, {"value", game::join(parts, "\n\n")}}},
        {"range", desk_.range(found->span)}};
  }

  Value completion() {
    const editor::Completions found = editor::completions(*reading_, desk_.project(), point());
    const Value range = desk_.range(found.replaced);
    Value items = Value::array();
    for (const editor::Completion& one : found.all) {
      items.push_back({{"label", one.text},
                       {"kind", completion_kinds[static_cast<int>(one.category)]},
                       {"detail", one.signature},
                       {"documentation", one.doc},
                       {"sortText", fmt::format("{:04}", items.size())},
                       {"textEdit", {{"range", range}, {"newText", one.text}}}});
    }
    return items;
  }

  Value definition() { return locations(editor::definitions(*reading_, point())); }

  Value references() {
    const editor::Occurrence* name = reading_->at(point());
    if (name == nullptr) return Value::array();
    const bool with_declarations = parameters_.value("/context/includeDeclaration"_json_pointer, true);
    return locations(editor::references(desk_.index(), desk_.project(), *name, with_declarations));
  }

  Value prepare_rename() { return desk_.range(editor::renamable(*reading_, point()).span); }

  Value rename() {
    return desk_.workspace_edit(
        editor::rename(desk_.index(), desk_.project(), *reading_, point(), parameters_.at("newName")));
  }

  Value symbols() { return symbols_of(editor::outline(*reading_->file)); }

  Value formatting() {
    Diagnostics unheard;
    const std::optional<std::string> tidy = workbench::formatted(reading_->source(), unheard);
    const Document& document = desk_.document(path_);
    if (!tidy || *tidy == document.text()) return Value::array();
    return Value::array({{{"range", range_of({}, document.end())}, {"newText", *tidy}}});
  }

  Value actions() {
    Value all = Value::array();
    const Position first = position_from(parameters_.at("range").at("start"));
    const Position last = position_from(parameters_.at("range").at("end"));
    if (const OpenFile* file = open_file(); file != nullptr && file->check != nullptr) {
      for (int tried = 0; const Diagnostic& mistake : file->check->diagnostics.all()) {
        if (mistake.span.end_line <= first.line || mistake.span.line > last.line + 1 ||
            ++tried > most_fixed_at_once)
          continue;
        for (const editor::Fix& fix : editor::fixes(desk_.project(), path_, mistake)) {
          all.push_back({{"title", fix.title},
                         {"kind", "quickfix"},
                         {"diagnostics", Value::array({diagnostic_in(path_, mistake, desk_)})},
                         {"edit", desk_.workspace_edit({fix.edit})}});
        }
      }
    }
    for (const ast::Test* test : reading_->file->all<ast::Test>()) {
      if (test->span.line > first.line + 1 || test->span.end_line <= first.line ||
          parameters_.contains("/context/only"_json_pointer))
        continue;
      all.push_back({{"title", tr("Run this test")}, {"command", test_command(test)}});
      all.push_back({{"title", tr("Run all the tests")}, {"command", test_command(nullptr)}});
    }
    return all;
  }

  Value lenses() {
    Value all = Value::array();
    for (const ast::Test* test : reading_->file->all<ast::Test>()) {
      const Value range = desk_.range(test->title.span);
      if (all.empty()) all.push_back({{"range", range}, {"command", test_command(nullptr)}});
      all.push_back({{"range", range}, {"command", test_command(test)}});
    }
    return all;
  }

  Value board() {
    const driver::Program* game = program();
    if (game == nullptr)
      return {{"svg", nullptr}, {"caption", tr("The board appears once the file has no errors.")}};
    const editor::Illustration shown = editor::board_at(*reading_, *game, point());
    const bool is_stale = open_file()->check != open_file()->last_good;
    return {{"svg", draw::svg(*shown.scene)},
            {"caption",
             is_stale ? tr("The rule file has a mistake. This is the last good game.") : shown.caption}};
  }

 private:
  [[nodiscard]] const OpenFile* open_file() const {
    const auto found = desk_.files.find(path_);
    return found == desk_.files.end() ? nullptr : &found->second;
  }

  [[nodiscard]] const driver::Program* program() const {
    const OpenFile* file = open_file();
    return file == nullptr || file->last_good == nullptr ? nullptr : file->last_good->file.program();
  }

  editor::Point point() {
    return desk_.document(path_).point_of(position_from(parameters_.at("position")), reading_->source());
  }

  Value locations(const std::vector<Span>& spans) {
    Value all = Value::array();
    for (const Span& span : spans) all.push_back(desk_.location(span));
    return all;
  }

  Value symbols_of(const std::vector<editor::Heading>& headings) {
    Value all = Value::array();
    for (const editor::Heading& heading : headings) {
      // Editors refuse a blank name.
      Value symbol = {{"name", game::trimmed(heading.name).empty() ? heading.keyword : heading.name},
                      {"kind", symbol_kinds[static_cast<int>(heading.category)]}};
      const Value parts = symbols_of(heading.parts);
      if (client_.nests_symbols) {
        symbol.update({{"detail", heading.keyword},
                       {"range", desk_.range(heading.whole)},
                       {"selectionRange", desk_.range(heading.title)},
                       {"children", parts}});
      } else {
        symbol["location"] = desk_.location(heading.whole);
      }
      all.push_back(symbol);
      if (!client_.nests_symbols) all.insert(all.end(), parts.begin(), parts.end());
    }
    return all;
  }

  [[nodiscard]] Value test_command(const ast::Test* test) const {
    return {{"title", test == nullptr ? tr("Run all the tests") : tr("Run this test")},
            {"command", run_tests_command},
            {"arguments", test == nullptr ? Value::array({uri_}) : Value::array({uri_, test->title.text})}};
  }

  const Value& parameters_;
  Desk& desk_;
  const Client& client_;
  std::string uri_;
  std::string path_;
  const editor::Reading* reading_;
};

}  // namespace

std::optional<Value> answer(const std::string& method, const Value& parameters, Desk& desk,
                            const Client& client) {
  static const std::map<std::string, Value (Question::*)()> methods = {
      {"textDocument/hover", &Question::hover},
      {"textDocument/completion", &Question::completion},
      {"textDocument/definition", &Question::definition},
      {"textDocument/references", &Question::references},
      {"textDocument/prepareRename", &Question::prepare_rename},
      {"textDocument/rename", &Question::rename},
      {"textDocument/documentSymbol", &Question::symbols},
      {"textDocument/formatting", &Question::formatting},
      {"textDocument/codeAction", &Question::actions},
      {"textDocument/codeLens", &Question::lenses},
      {"gamec/board", &Question::board}};
  const auto found = methods.find(method);
  if (found == methods.end()) return std::nullopt;
  Question question(parameters, desk, client);
  return question.has_text() ? (question.*found->second)() : Value();
}

Value capabilities() {
  return {{"positionEncoding", "utf-16"},
          {"textDocumentSync", {{"openClose", true}, {"change", 1}, {"save", true}}},
          {"hoverProvider", true},
          {"completionProvider", {{"triggerCharacters", {"\""}}}},
          {"definitionProvider", true},
          {"referencesProvider", true},
          {"renameProvider", {{"prepareProvider", true}}},
          {"documentSymbolProvider", true},
          {"documentFormattingProvider", true},
          {"codeActionProvider", true},
          {"codeLensProvider", Value::object()},
          {"executeCommandProvider", {{"commands", {run_tests_command}}}}};
}

Value diagnostic_in(const std::string& path, const Diagnostic& diagnostic, Desk& desk) {
  const auto is_here = [&](const Span& span) { return span.source == nullptr || span.source->path == path; };
  std::string message = diagnostic.message + (diagnostic.hint.empty() ? "" : "\n" + diagnostic.hint);
  std::vector<Note> notes = diagnostic.notes;
  Span span = diagnostic.span;
  if (!is_here(span)) {
    message = tr("in {}: {}", span.short_place(), message);
    notes.insert(notes.begin(), {span, diagnostic.message});
    const auto own = std::ranges::find_if(notes, is_here, &Note::span);
    const editor::Reading* reading = desk.index().read(path);
    span = own != notes.end()                            ? own->span
           : reading != nullptr && reading->file->parent ? reading->file->parent->span
                                                         : Span();
  }
  Value related = Value::array();
  for (const Note& note : notes) {
    if (note.span.source != nullptr)
      related.push_back({{"location", desk.location(note.span)}, {"message", note.message}});
  }
  return {{"range", desk.range(span)}, {"severity", diagnostic.severity == Severity::error ? 1 : 2},
          {"code", diagnostic.code},   {"source", "gamec"},
          {"message", message},        {"relatedInformation", related}};
}

}  // namespace gamec::lsp
