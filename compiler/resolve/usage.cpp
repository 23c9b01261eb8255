#include "resolve/usage.h"

#include "base/limits.h"
#include "i18n/tr.h"

namespace gamec::resolve {
namespace {

using Names = std::vector<std::string>;

const Names& variables_of(const Usage& usage, const Symbol* symbol) {
  static const Names none;
  const auto found = usage.variables.find(symbol);
  return found == usage.variables.end() ? none : found->second;
}

Names given_names(const Usage& usage, const Symbols& symbols) {
  Names names;
  for (const BuiltIn& built_in : symbols.built_ins) names.emplace_back(built_in.name);
  names.insert(names.end(), symbols.properties.begin(), symbols.properties.end());
  names.insert(names.end(), usage.seats.begin(), usage.seats.end());
  return names;
}

// A variable that is only out of view is a mistake just where the options let the rules reach it, which is
// for the elaborator to say. So here it counts throughout its declaration, and in every rule.
void report_unknown(const Usage& usage, const Symbols& symbols, Diagnostics& diagnostics) {
  const Names given = given_names(usage, symbols);
  Names all_variables;
  for (const Symbol& symbol : symbols.ever_declared) {
    if (!symbol.from_prelude())
      std::ranges::copy(variables_of(usage, &symbol), std::back_inserter(all_variables));
  }
  for (const auto& [space, name, within] : usage.mentions) {
    if (within == nullptr || symbols.find(space, name->text, within->from_prelude()) != nullptr ||
        (space == Space::stage && name->text == "main"))
      continue;
    if (std::ssize(diagnostics.all()) >= limits::diagnostics && diagnostics.has_errors()) return;
    Names others;
    if (space == Space::value) {
      const Use& use = symbols.references.uses.at(name);
      if (!use.variables.empty() || use.built_in != abi::absent) continue;
      others = is<ast::Rule>(*within) ? all_variables : variables_of(usage, within);
      others.insert(others.end(), given.begin(), given.end());
      if (std::ranges::find(others, name->text) != others.end()) continue;
    }
    diagnostics.add(symbols.unknown(space, *name, others));
  }
}

// Only the game's own file is judged: a parent or a module may declare things for others.
void warn_of_unused(const Usage& usage, const Symbols& symbols, Diagnostics& diagnostics) {
  std::set<std::pair<Space, std::string_view>> mentioned;
  mentioned.emplace(Space::stage, "main");
  for (const Usage::Mention& mention : usage.mentions) mentioned.emplace(mention.space, mention.name->text);
  for (const Symbol* symbol : symbols.order) {
    if (!is<ast::Define, ast::Action, ast::State, ast::Pile, ast::Option, ast::History, ast::Stage>(
            *symbol) ||
        symbol->name.span.source != symbols.title.source || symbol->inherited != nullptr ||
        mentioned.contains({symbol->space(), symbol->name.text}))
      continue;
    diagnostics.warning("unused", symbol->name.span, tr("`{}` is never used", symbol->name.text),
                        tr("use it in a rule, or take it out"));
  }
}

// A new name also hides the prelude's from the rules that this game inherits.
void warn_of_captured_names(const Usage& usage, const Symbols& symbols, Diagnostics& diagnostics) {
  const Names given = given_names(usage, symbols);
  for (const auto& [space, name, within] : usage.mentions) {
    if (within == nullptr || within->from_prelude() || name->span.source == symbols.title.source) continue;
    const Symbol* own = symbols.find(space, name->text);
    if (own == nullptr || own->name.span.source != symbols.title.source || own->inherited != nullptr ||
        std::ranges::count(variables_of(usage, within), name->text) > 0 ||
        symbols.properties.contains(name->text) ||
        (!symbols.prelude.contains({space, name->text}) && std::ranges::count(given, name->text) == 0))
      continue;
    diagnostics.add({Severity::warning,
                     "hides-name",
                     own->name.span,
                     tr("this changes what `{}` means in the inherited rules", name->text),
                     tr("choose another name, and `replace` the rules that should use it"),
                     {{name->span, tr("it is used here")}}});
  }
}

}  // namespace

void check_usage(const Usage& usage, const Symbols& symbols, Diagnostics& diagnostics) {
  report_unknown(usage, symbols, diagnostics);
  if (!diagnostics.has_errors()) warn_of_unused(usage, symbols, diagnostics);
  warn_of_captured_names(usage, symbols, diagnostics);
}

std::vector<Diagnostic> hiding_warnings(const Usage& usage) {
  std::vector<Diagnostic> warnings;
  for (const auto& [variable, hidden, may_mean_set] : usage.hidings) {
    warnings.push_back(
        {Severity::warning,
         "hides-name",
         variable->span,
         tr("this makes a new `{}`, which hides the other until the block ends", variable->text),
         may_mean_set ? tr("to change the other, write `set {} = …`", variable->text)
                      : tr("choose another name"),
         {{hidden, tr("the other is here")}}});
  }
  std::ranges::sort(warnings, {}, &Diagnostic::span);
  return warnings;
}

}  // namespace gamec::resolve
