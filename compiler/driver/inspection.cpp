// Questions about a program: the value of an expression, and its rules as they finally stand.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/render.h"
#include "driver/source_text.h"
#include "driver/values.h"
#include "interpret/interpreter.h"
#include "syntax/parse.h"

namespace gamec::driver {
namespace {

void append(std::string& text, const check::Declaration& declaration) {
  const std::string written = declaration.item->span.text();
  if (declaration.inherited != nullptr &&
      (declaration.kind == ast::Item::Kind::extend || written.find("inherited") != std::string::npos)) {
    append(text, *declaration.inherited);
  }
  const std::string comment = declaration.item->span.comment();
  text += fmt::format("// {}", declaration.item->span.short_place());
  if (declaration.inherited != nullptr)
    text += ", changing " + declaration.inherited->name.span.short_place();
  text += fmt::format("{}{}\n{}\n\n", comment.empty() ? "" : ": ", comment, written);
}

}  // namespace

Answer Program::evaluate(const std::uint64_t* state, const std::uint64_t* history,
                         const std::string& expression) {
  const model::Game& game = parts_->game();
  Diagnostics& diagnostics = parts_->diagnostics;
  const std::size_t earlier = diagnostics.all().size();
  const interpret::Position position(game, state);
  const Source* source = add_source("input", expression, diagnostics);
  const auto parsed = source == nullptr ? std::nullopt : syntax::parse_expression(*source, diagnostics);
  std::optional<check::Query> query;
  if (parsed) query = parts_->checked->query(*parsed, position.turn());
  const std::string problems = render(diagnostics.take_after(earlier), false);
  return query ? answer(game, *query, state, history) : Answer{.failed = true, .text = problems};
}

std::string Program::flattened() const {
  const check::Flat& flat = parts_->checked->flat;
  std::string text;
  std::set<const ast::Item*> shown;
  for (const check::Declaration* declaration : flat.order) {
    const bool is_inner_rule = declaration->container != nullptr && declaration->inherited == nullptr;
    if (!is_inner_rule && shown.insert(declaration->item).second) append(text, *declaration);
  }
  if (!flat.dropped.empty()) text += fmt::format("// dropped: {}\n", fmt::join(flat.dropped, ", "));
  return text;
}

}  // namespace gamec::driver
