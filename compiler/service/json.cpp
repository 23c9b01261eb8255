#include "service/json.h"

#include "json/value.h"

namespace gamec::service {
namespace {

using json::Value;

Value located(const Span& span, const Value& members) {
  const auto number = [&](int value) { return span.source == nullptr ? Value() : Value(value); };
  Value value = {{"file", span.source == nullptr ? Value() : Value(span.source->path)},
                 {"line", number(span.line)},
                 {"column", number(span.column)},
                 {"end_line", number(span.end_line)},
                 {"end_column", number(span.end_column)}};
  value.update(members);
  return value;
}

}  // namespace

std::string json_of(const std::vector<Diagnostic>& diagnostics) {
  Value all = Value::array();
  for (const Diagnostic& diagnostic : diagnostics) {
    Value notes = Value::array();
    for (const Note& note : diagnostic.notes)
      notes.push_back(located(note.span, {{"message", note.message}}));
    all.push_back(
        located(diagnostic.span, {{"severity", diagnostic.severity == Severity::error ? "error" : "warning"},
                                  {"code", diagnostic.code},
                                  {"message", diagnostic.message},
                                  {"hint", diagnostic.hint.empty() ? Value() : Value(diagnostic.hint)},
                                  {"notes", notes}}));
  }
  return json::one_line(all);
}

std::string json_of(const workbench::Profile& profile) {
  Value rules = Value::array();
  for (const workbench::Profile::Rule& rule : profile.rules) {
    Value reasons = Value::array();
    for (const auto& [place, why] : rule.why_slow) reasons.push_back(located(place, {{"message", why}}));
    rules.push_back(located(rule.place, {{"name", rule.name}, {"share", rule.share}, {"why_slow", reasons}}));
  }
  return json::one_line({{"rules", rules},
                         {"samples", profile.samples},
                         {"moves_per_second", profile.moves_per_second},
                         {"seed", profile.seed}});
}

std::string json_of(const std::vector<driver::LibraryGame>& games) {
  Value all = Value::array();
  for (const driver::LibraryGame& game : games) {
    all.push_back({{"id", game.about.id},
                   {"names", game.about.names},
                   {"fidelity", game.about.fidelity},
                   {"family", game.family},
                   {"example", game.is_example},
                   {"path", game.path.string()}});
  }
  return json::one_line(all);
}

}  // namespace gamec::service
