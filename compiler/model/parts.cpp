#include "model/parts.h"

namespace gamec::model {
namespace {

Parts of_terms(std::vector<const Term*> terms) {
  std::erase(terms, nullptr);
  return {std::move(terms)};
}

Parts parts_of(const Choose& choice) {
  return match(
      choice, [](const FromCells& it) { return of_terms({it.cells}); },
      [](const FromNumbers& it) { return of_terms({it.first, it.last}); },
      [](const OneOf<FromLabels, FromShapes> auto&) { return Parts(); });
}

Parts parts_of(const Effect& effect) {
  // clang-format off
  return match(effect,
               [](const OneOf<NextStage, Forget, Conceal> auto&) { return Parts(); },
               [](const Put& it) { return of_terms({it.cells, it.owner, it.kind}); },
               [](const Remove& it) { return of_terms({it.cells}); },
               [](const Yield& it) { return of_terms({it.value}); },
               [](const Shift& it) { return of_terms({it.from, it.to}); },
               [](const Store& it) { return of_terms({it.value, it.at}); },
               [](const Weigh& it) { return of_terms({it.times}); },
               [](const NextTurn& it) { return of_terms({it.player}); });
  // clang-format on
}

}  // namespace

Parts parts_of(const Term& term) {
  // clang-format off
  return match(term,
               [](const OneOf<Number, Cells, Variable, Owned, OfKind, Occupied, TurnOwner, Stage, LastMover,
                              Blocked, Times> auto&) { return Parts(); },
               [](const Stored& it) { return of_terms({it.at}); },
               [](const OneOf<Logic, Arithmetic, Equal, Less> auto& it) { return of_terms({it.left, it.right}); },
               [](const OneOf<First, Any, Count> auto& it) { return of_terms({it.cells}); },
               [](const Conditional& it) { return of_terms({it.condition, it.then, it.otherwise}); },
               [](const Walk& it) { return Parts{{it.from}, {it.path}}; },
               [](const Gather& it) { return of_terms({it.over, it.each}); },
               [](const LookAhead& it) { return Parts{.blocks = {it.block}}; },
               [](const Elsewhen& it) { return of_terms({it.value}); });
  // clang-format on
}

Parts parts_of(const Path& path) {
  return match(
      path, [](const Step& it) { return of_terms({it.onto}); },
      [](const OneOf<Sequence, Either> auto& it) { return Parts{.paths = it.parts}; },
      [](const Some& it) { return Parts{.paths = {it.once}}; },
      [](const Fork& it) { return Parts{{it.condition}, {it.then, it.otherwise}}; });
}

Parts parts_of(const Statement& statement) {
  // clang-format off
  return match(statement,
               [](const OneOf<Choose, Effect> auto& it) { return parts_of(it); },
               [](const Say&) { return Parts(); },
               [](const Require& it) { return of_terms({it.condition}); },
               [](const Assign& it) { return of_terms({it.value}); },
               [](const Branch& it) { return Parts{{it.condition}, {}, {&it.then, &it.otherwise}}; },
               [](const Repeat& it) { return Parts{of_terms({it.least, it.most}).terms, {}, {&it.body}}; });
  // clang-format on
}

void for_each_statement(std::span<const Statement> block,
                        const std::function<void(const Statement&)>& visit) {
  for (const Statement& statement : block) {
    visit(statement);
    for (const Block* inner : parts_of(statement).blocks) for_each_statement(*inner, visit);
  }
}

void Traversal::visit(const Term& term) {
  if (seen_.insert(&term).second && on_term(term)) visit(parts_of(term));
}

void Traversal::visit(const Block& block) {
  for (const Statement& statement : block) {
    if (on_statement(statement)) visit(parts_of(statement));
  }
}

void Traversal::visit(const Parts& parts) {
  for (const Term* term : parts.terms) visit(*term);
  for (const Path* path : parts.paths) {
    if (seen_.insert(path).second) visit(parts_of(*path));
  }
  for (const Block* block : parts.blocks) visit(*block);
}

}  // namespace gamec::model
