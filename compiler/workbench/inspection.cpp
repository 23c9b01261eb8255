#include "workbench/inspection.h"

#include "base/render.h"
#include "front/source_text.h"
#include "i18n/tr.h"
#include "interpret/interpreter.h"
#include "syntax/parse.h"

namespace gamec::workbench {
namespace {

void append(std::string& text, const resolve::Symbol& symbol) {
  const std::string written = symbol.written.span.text();
  if (symbol.inherited != nullptr &&
      (is<ast::Extend>(symbol) || written.find("inherited") != std::string::npos)) {
    append(text, *symbol.inherited);
  }
  const std::string comment = symbol.written.span.comment().shown();
  std::string heading = symbol.written.span.short_place();
  if (symbol.inherited != nullptr)
    heading = tr("{}, changing {}", heading, symbol.inherited->name.span.short_place());
  if (!comment.empty()) heading = tr("{}: {}", heading, comment);
  text += "// " + heading + "\n" + written + "\n\n";
}

}  // namespace

Answer evaluate(const driver::Program& program, const std::uint64_t* state, const std::uint64_t* history,
                const std::string& expression) {
  const model::Game& game = program.game();
  Diagnostics diagnostics;
  const Source* source = front::add_source("input", expression, diagnostics);
  const auto parsed = source == nullptr ? std::nullopt : syntax::parse_expression(*source, diagnostics);
  std::optional<elaborate::Query> query;
  if (parsed)
    query = program.elaborated().query(*parsed, interpret::Position(game, state).turn(), diagnostics);
  return query ? answer(game, *query, state, history)
               : Answer{.failed = true, .text = render(diagnostics.all(), false)};
}

std::string flattened(const resolve::Symbols& symbols) {
  std::string text;
  std::set<Span> shown;
  for (const resolve::Symbol* symbol : symbols.order) {
    const bool is_inner_rule = symbol->container != nullptr && symbol->inherited == nullptr;
    if (!is_inner_rule && shown.insert(symbol->written.span).second) append(text, *symbol);
  }
  if (!symbols.dropped.empty())
    text += "// " + tr("dropped: {}", listed({symbols.dropped.begin(), symbols.dropped.end()})) + "\n";
  return text;
}

}  // namespace gamec::workbench
