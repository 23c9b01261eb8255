#include "resolve/symbols.h"
#include "i18n/tr.h"

namespace gamec::resolve {

Space Symbol::space() const {
  using namespace ast;
  return match(
      *this, [](const Stage&) { return Space::stage; }, [](const History&) { return Space::history; },
      [](const Decoration&) { return Space::decoration; },
      [](const Notation& it) { return it.is_named ? Space::notation : Space::rule; },
      [](const OneOf<Piece, Option, State, Pile, Region, Define, Extend> auto&) { return Space::value; },
      [](const OneOf<Players, Teams, Board, Stacks, Action, Move, Setup, View, Rule, End, Limit> auto&) {
        return Space::rule;
      });
}

const ast::Block* Symbol::body() const {
  return match(*this, [](const auto& it) -> const ast::Block* {
    if constexpr (requires { it.body; }) return &it.body;
    return nullptr;
  });
}

std::span<const ast::Name> Symbol::parameters() const {
  if (const auto* definition = as<ast::Define>(*this)) return definition->parameters;
  if (const auto* action = as<ast::Action>(*this)) return action->parameters;
  return is<ast::Extend>(*this) ? inherited->parameters() : std::span<const ast::Name>();
}

const Symbol* Symbols::find(Space space, const std::string& name, bool from_prelude) const {
  if (const auto found = own.find({space, name}); found != own.end() && !from_prelude) return found->second;
  const auto shared = prelude.find({space, name});
  return shared == prelude.end() ? nullptr : shared->second;
}

std::vector<std::string> Symbols::names_in(Space space) const {
  std::vector<std::string> result;
  for (const auto* table : {&own, &prelude}) {
    for (const auto& [key, symbol] : *table) {
      if (key.first == space) result.push_back(key.second);
    }
  }
  return result;
}

Diagnostic Symbols::unknown(Space space, const ast::Name& name, std::vector<std::string> candidates) const {
  constexpr std::array<std::string_view, 6> nouns = {translatable("move, action or rule"),
                                                     translatable("name"),
                                                     translatable("stage"),
                                                     translatable("history"),
                                                     translatable("decoration"),
                                                     translatable("notation")};
  const std::vector<std::string> declared = names_in(space);
  candidates.insert(candidates.end(), declared.begin(), declared.end());
  if (space == Space::stage) candidates.emplace_back("main");
  Diagnostic result{.code = "unknown-name", .span = name.span};
  result.message = space == Space::value
                       ? tr("`{}` is not defined here", name.text)
                       : tr("there is no {} called `{}`", translated(spelling(space, nouns)), name.text);
  result.hint = did_you_mean(name.text, candidates);
  if (space == Space::value && find(Space::rule, name.text) != nullptr) {
    result.hint = tr("it names a move or rule; `possible {}` asks whether a move can be made", name.text);
  } else if (name.text == "inherited") {
    result.hint = tr("`inherited` means what a `replace` replaces");
  } else if (name.text == "start" || name.text == "finish") {
    result.hint =
        tr("`start` and `finish` exist after `from … along …`, in that move and the rules attached to it");
  }
  return result;
}

}  // namespace gamec::resolve
