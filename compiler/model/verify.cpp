#include "model/verify.h"

#include <stdexcept>

#include "model/parts.h"

namespace gamec::model {
namespace {

bool has(const Term* term, Sort sort) { return term != nullptr && term->sort == sort; }
bool is_set(const Term* term) { return has(term, Sort::cells); }
bool is_number(const Term* term) { return has(term, Sort::number); }
bool is_flag(const Term* term) { return has(term, Sort::flag); }
bool indexes(int index, const auto& list) { return 0 <= index && index < std::ssize(list); }

struct Verifier {
  const Game& game;

  [[nodiscard]] bool is_local(int local, Sort sort) const {
    return indexes(local, game.locals) && game.locals[local].sort == sort;
  }

  [[nodiscard]] bool is_slot(int index, int copy, const Term* at, Sort sort) const {
    if (!indexes(index, game.schema().slots)) return false;
    const abi::Slot& slot = game.schema().slots[index];
    return 0 <= copy && copy < slot.copies && (slot.has(abi::Axis::cell) ? is_set(at) : at == nullptr) &&
           slot.holds_cells() == (sort == Sort::cells);
  }

  [[nodiscard]] bool is_sound(const Term& term) const {
    const Term* self = &term;
    return match(
        term, [&](const Number&) { return !is_set(self); },
        [&](const Cells& it) { return is_set(self) && it.set.within(game.geometry.all); },
        [&](const Variable& it) { return is_local(it.local, term.sort); },
        [&](const Stored& it) { return is_slot(it.slot, it.copy, it.at, term.sort); },
        [&](const Owned& it) { return is_set(self) && 0 <= it.owner && it.owner <= game.players(); },
        [&](const OfKind& it) { return is_set(self) && indexes(it.kind, game.description.pieces); },
        [&](const Occupied&) { return is_set(self); },
        [&](const OneOf<TurnOwner, Stage> auto&) { return is_number(self); },
        [&](const LastMover&) { return is_number(self) && game.schema().last_mover != abi::absent; },
        [&](const Blocked&) { return is_flag(self); },
        [&](const Times& it) {
          return is_number(self) && indexes(it.history, game.histories) && game.histories[it.history].is_read;
        },
        [&](const Logic& it) {
          return !is_number(self) && has(it.left, term.sort) && has(it.right, term.sort);
        },
        [&](const Arithmetic& it) { return is_number(self) && is_number(it.left) && is_number(it.right); },
        [&](const Equal& it) {
          return is_flag(self) && it.left != nullptr && !is_set(it.left) && has(it.right, it.left->sort);
        },
        [&](const Less& it) { return is_flag(self) && is_number(it.left) && is_number(it.right); },
        [&](const First& it) { return is_set(self) && is_set(it.cells); },
        [&](const Any& it) { return is_flag(self) && is_set(it.cells); },
        [&](const Count& it) { return is_number(self) && is_set(it.cells); },
        [&](const Conditional& it) {
          return is_flag(it.condition) && has(it.then, term.sort) && has(it.otherwise, term.sort);
        },
        [&](const Walk& it) { return is_set(self) && is_set(it.from) && it.path != nullptr; },
        [&](const Gather& it) {
          return !is_flag(self) && is_local(it.local, Sort::cells) && is_set(it.over) &&
                 has(it.each, term.sort);
        },
        [&](const LookAhead& it) { return it.block != nullptr; },
        [&](const Elsewhen& it) { return has(it.value, term.sort); });
  }

  [[nodiscard]] bool is_sound(const Choose& choice) const {
    return match(
        choice, [&](const FromCells& it) { return is_local(choice.local, Sort::cells) && is_set(it.cells); },
        [&](const FromNumbers& it) {
          return is_local(choice.local, Sort::number) && is_number(it.first) && is_number(it.last);
        },
        [&](const FromLabels& it) { return indexes(choice.local, game.locals) && !it.labels.empty(); },
        [&](const FromShapes& it) { return is_local(choice.local, Sort::cells) && it.shapes != nullptr; });
  }

  [[nodiscard]] bool is_sound(const Effect& effect) const {
    return match(
        effect, [](const Put& it) { return is_set(it.cells) && is_number(it.owner) && is_number(it.kind); },
        [](const Remove& it) { return is_set(it.cells); },
        [](const Yield& it) { return is_set(it.value) || is_number(it.value); },
        [](const Shift& it) { return is_set(it.from) && is_set(it.to); },
        [&](const Store& it) {
          return it.value != nullptr && is_slot(it.slot, it.copy, it.at, it.value->sort);
        },
        [&](const NextStage& it) { return indexes(it.stage, game.description.stages); },
        [](const NextTurn& it) { return is_number(it.player); },
        [&](const Forget& it) { return indexes(it.history, game.histories); },
        [](const Conceal&) { return true; },
        [](const Weigh& it) { return is_number(it.times) && it.times->range.low > 0; });
  }

  [[nodiscard]] bool is_sound(const Statement& statement) const {
    const auto has_choice = [](const Block* block) {
      return std::ranges::any_of(*block, &Statement::chooses);
    };
    if (statement.chooses !=
        (is<Choose>(statement) || std::ranges::any_of(parts_of(statement).blocks, has_choice)))
      return false;
    if (statement.fault != abi::absent && !indexes(statement.fault, game.description.faults)) return false;
    return match(
        statement, [&](const OneOf<Choose, Effect> auto& it) { return is_sound(it); },
        [&](const Say& it) { return indexes(static_cast<int>(it.label) - 1, game.description.words); },
        [](const OneOf<Require, Branch> auto& it) { return is_flag(it.condition); },
        [&](const Assign& it) { return it.value != nullptr && is_local(it.local, it.value->sort); },
        [](const Repeat& it) { return is_number(it.least) && (it.most == nullptr || is_number(it.most)); });
  }
};

}  // namespace

void verify(const Game& game) {
  const Verifier verifier{game};
  const Statement* last = nullptr;
  const auto insist = [&](bool is_sound) {
    if (is_sound) return true;
    throw std::logic_error("the model of " + game.description.about.id + " is unsound" +
                           (last == nullptr ? "" : ", at or after " + last->span.short_place()));
  };
  Traversal traversal;
  traversal.on_term = [&](const Term& term) { return insist(verifier.is_sound(term)); };
  traversal.on_statement = [&](const Statement& statement) {
    last = &statement;
    return insist(verifier.is_sound(statement));
  };
  traversal.visit(game.setup);
  std::vector<const std::vector<Block>*> rules = {&game.before_turn, &game.views, &game.on_position,
                                                  &game.on_notation};
  for (const Move& move : game.moves) rules.push_back(&move.bodies);
  for (const std::vector<Block>* blocks : rules) {
    insist(std::ssize(*blocks) == game.players());
    for (const Block& block : *blocks) traversal.visit(block);
  }
  for (const End& end : game.ends) {
    insist(std::ranges::all_of(end.conditions, is_flag) && std::ranges::all_of(end.scores, is_number));
    traversal.visit(Parts{end.conditions});
    traversal.visit(Parts{end.scores});
    traversal.visit(Parts{end.stakes});
  }
  for (const History& history : game.histories) {
    for (const std::vector<const Term*>& key : history.keys) traversal.visit(Parts{key});
  }
}

}  // namespace gamec::model
