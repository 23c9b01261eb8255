#include "resolve/resolve.h"

#include "i18n/tr.h"
#include "resolve/names.h"

namespace gamec::resolve {
namespace {

void check_target(const Symbols& symbols, ast::Side side, const ast::Name& target, Diagnostics& diagnostics) {
  const Symbol* found = symbols.find(Space::rule, target.text);
  const bool is_general = target.text == "every move" || target.text == "setup" ||
                          target.text == "every position" ||
                          (target.text == "every turn" && side == ast::Side::before);
  const bool is_stage = side == ast::Side::after && symbols.find(Space::stage, target.text) != nullptr;
  if (is_general || (found == nullptr && (is_stage || symbols.dropped.contains(target.text)))) return;
  if (target.text == "every turn") {
    diagnostics.error("bad-target", target.span, tr("a rule can come before every turn, but not after"),
                      tr("attach it to the moves that end a turn"));
  } else if (target.text.starts_with("every ")) {
    diagnostics.error("bad-target", target.span,
                      tr("a rule runs with `every move`, `every turn` or `every position`"));
  } else if (found == nullptr) {
    diagnostics.add(symbols.unknown(Space::rule, target));
  } else if (is<ast::End, ast::Limit>(*found)) {
    diagnostics.error("bad-target", target.span, tr("`{}` has no statements for a rule to join", target.text),
                      tr("a rule is attached to a move, an action, a rule, `setup`, `notation`, `every "
                         "move`, `every turn` or `every position`"));
  }
}

void order_ends(Symbols& symbols, Diagnostics& diagnostics) {
  std::vector<const Symbol*>& ends = symbols.ends = symbols.all<ast::End>();
  for (const Symbol* end : symbols.all<ast::End>()) {
    const std::optional<ast::Name>& later = as<ast::End>(*end)->before;
    if (!later) continue;
    std::erase(ends, end);
    const auto found =
        std::ranges::find_if(ends, [&](const Symbol* one) { return one->name.text == later->text; });
    if (found != ends.end()) {
      symbols.references.uses[&*later].symbol = *found;
    } else if (!symbols.dropped.contains(later->text)) {
      std::vector<std::string> names;
      for (const Symbol* other : ends) names.push_back(other->name.text);
      diagnostics.error("unknown-name", later->span,
                        tr("there is no other end rule called `{}`", later->text),
                        did_you_mean(later->text, names));
    }
    ends.insert(found, end);
  }
  if (const Symbol* limit = symbols.find(Space::rule, "limit")) ends.push_back(limit);
}

}  // namespace

std::unique_ptr<const Symbols> resolve(const ast::File& file, const ast::File& prelude,
                                       const Importer& importer, std::span<const BuiltIn> built_ins,
                                       Diagnostics& diagnostics) {
  // What is missing would be reported again at each use.
  Diagnostics unheard;
  auto symbols = std::make_unique<Symbols>();
  symbols->built_ins = built_ins;
  flatten(file, prelude, importer, *symbols, file.is_whole ? diagnostics : unheard);
  symbols->is_complete = symbols->is_complete && file.is_whole;
  Diagnostics& heard = symbols->is_complete ? diagnostics : unheard;
  resolve_names(file, *symbols, heard);
  for (const Symbol* rule : symbols->order) {
    if (rule->attachment == nullptr) continue;
    for (const ast::Name& target : rule->attachment->targets) {
      symbols->references.uses[&target].symbol = symbols->find(Space::rule, target.text);
      std::vector<const Symbol*>& rules = symbols->attached[{rule->attachment->side, target.text}];
      if (rules.empty() || rules.back() != rule) rules.push_back(rule);
      check_target(*symbols, rule->attachment->side, target, heard);
    }
  }
  order_ends(*symbols, heard);
  return symbols;
}

}  // namespace gamec::resolve
