#include "editor/hover.h"

#include "draw/text_board.h"
#include "editor/completion.h"
#include "syntax/parse.h"

namespace gamec::editor {
namespace {

// A variable, or a definition with parameters, has the types that its uses give it.
std::string type_in_use(const Reading& reading, const driver::Program& program, const Occurrence& name) {
  std::set<std::pair<std::string, Point>> places;
  for (const auto& [span, other] : reading.occurrences) {
    if (other.name == name.name && (span == name.span || other.shares_a_home(name.homes)))
      places.emplace(span.source->path, start_of(span));
  }
  return listed_or(elaborate::types_in_use(program.symbols(), [&](const ast::Name& used) {
    return used.text == name.name && places.contains({used.span.source->path, start_of(used.span)});
  }));
}

Hover of_name(const Reading& reading, const Occurrence& name) {
  Hover result{name.span, name.name};
  if (name.built_in != nullptr) {
    result.signature = signature_of(*name.built_in);
    result.doc = translated(name.built_in->doc);
    result.origin = tr("Built in.");
    return result;
  }
  const Span& place = name.symbol != nullptr ? name.symbol->name.span : name.definitions.front();
  result.origin = tr("Declared at {}.", place.short_place());
  if (name.symbol != nullptr) {
    result.signature = signature_of(*name.symbol);
    result.doc = doc_of(*name.symbol);
    if (name.symbol->inherited != nullptr)
      result.origin = tr("Declared at {}, changing {}.", place.short_place(),
                         name.symbol->inherited->name.span.short_place());
  }
  if (const std::string called = reading.symbols->about.called(name.name);
      called != name.name && name.role != Occurrence::Role::variable)
    result.doc = result.doc.empty() ? called : tr("{}: {}", called, result.doc);
  return result;
}

std::optional<Hover> of_keyword(const Source& source, Point point) {
  for (const syntax::Token& token : syntax::tokens_of(source)) {
    if (token.kind != syntax::Token::Kind::keyword || !covers(token.span, point)) continue;
    if (const std::string form = translated(syntax::form_of(token.text)); !form.empty())
      return Hover{.span = token.span, .doc = form};
  }
  return std::nullopt;
}

}  // namespace

std::optional<Hover> hover(const Reading& reading, const driver::Program* program, Point point) {
  const Occurrence* name = reading.at(point);
  if (name != nullptr && (name->role == Occurrence::Role::unknown || !covers(name->span, point)))
    name = nullptr;
  std::optional<Hover> result =
      name != nullptr ? of_name(reading, *name) : of_keyword(reading.source(), point);
  if (program == nullptr) return result;
  if (const std::optional<Subject> subject = subject_at(reading, *program, point);
      subject && subject->shown) {
    if (!result) result = {subject->span};
    result->type = subject->shown->type;
    result->caption = subject->shown->caption;
    if (subject->shown->scene) result->board = draw::text_board(*subject->shown->scene, false);
  } else if (name != nullptr && (name->symbol == nullptr || name->symbol->space() == resolve::Space::value)) {
    result->type =
        name->role == Occurrence::Role::player ? tr("a player") : type_in_use(reading, *program, *name);
  }
  return result;
}

}  // namespace gamec::editor
