#include "model/influence.h"

#include "model/parts.h"

namespace gamec::model {
namespace {

class Influence {
 public:
  explicit Influence(const Game& game) {
    reader_.on_term = [&](const Term& term) {
      if (const auto* stored = as<Stored>(term)) slots.insert(stored->slot);
      if (const auto* variable = as<Variable>(term)) locals_.insert(variable->local);
      reads_history = reads_history || is<Times>(term);
      return true;
    };
    for (const End& end : game.ends) {
      if (!end.adjudicates) reader_.visit(Parts{end.conditions});
      if (!end.adjudicates) reader_.visit(Parts{end.scores});
    }
    for (std::size_t known = 0; std::exchange(known, size()) != size();) {
      for (const Move& move : game.moves) {
        for (const Block& body : move.bodies) follow(body);
      }
      for (const Block& block : game.before_turn) follow(block);
      // The histories share one index, so they are kept all or none.
      for (const History& history : game.histories) {
        if (!reads_history || !history.is_read) continue;
        for (const std::vector<const Term*>& key : history.keys) reader_.visit(Parts{key});
      }
    }
  }

  std::set<int> slots;
  bool reads_history = false;

  void prune(Block& block) const {
    std::erase_if(block, [&](const Statement& statement) { return !matters(statement); });
    for (Statement& statement : block) {
      if (auto* loop = std::get_if<Repeat>(&statement.form)) prune(loop->body);
      if (auto* branch = std::get_if<Branch>(&statement.form)) {
        prune(branch->then);
        prune(branch->otherwise);
      }
    }
  }

 private:
  [[nodiscard]] std::size_t size() const {
    return 1 + slots.size() + locals_.size() + (reads_history ? 1 : 0);
  }

  [[nodiscard]] bool matters(const Statement& statement) const {
    if (statement.fault != abi::absent) return true;
    if (const auto* store = as_effect<Store>(statement)) return slots.contains(store->slot);
    if (const auto* assign = as<Assign>(statement)) return locals_.contains(assign->local);
    if (as_effect<Forget>(statement) != nullptr) return reads_history;
    if (!is<Branch, Repeat>(statement)) return true;
    return std::ranges::any_of(parts_of(statement).blocks, [&](const Block* block) {
      return std::ranges::any_of(*block, [&](const Statement& inner) { return matters(inner); });
    });
  }

  // Backwards, since most of what a statement reads was set before it.
  void follow(const Block& block) {
    for (auto statement = block.rbegin(); statement != block.rend(); ++statement) {
      if (!matters(*statement)) continue;
      const Parts parts = parts_of(*statement);
      for (const Block* inner : parts.blocks) follow(*inner);
      reader_.visit(Parts{parts.terms});
      if (const auto* store = as_effect<Store>(*statement)) slots.insert(store->slot);
      if (const auto* assign = as<Assign>(*statement)) locals_.insert(assign->local);
      // Whether such a loop settles depends on all that it changes.
      if (!is<Repeat>(*statement) || statement->fault == abi::absent) continue;
      for_each_statement(*parts.blocks[0], [&](const Statement& inner) {
        if (const auto* store = as_effect<Store>(inner)) slots.insert(store->slot);
        if (const auto* assign = as<Assign>(inner)) locals_.insert(assign->local);
        reads_history = reads_history || as_effect<Forget>(inner) != nullptr;
      });
    }
  }

  Traversal reader_;
  std::set<int> locals_;
};

}  // namespace

Unadjudicated without_adjudication(const Game& game) {
  const Influence influence(game);
  Unadjudicated result{game};
  for (Move& move : result.game.moves) {
    for (Block& body : move.bodies) influence.prune(body);
  }
  for (Block& block : result.game.before_turn) influence.prune(block);
  for (History& history : result.game.histories) history.is_read = history.is_read && influence.reads_history;
  const std::vector<abi::Slot>& slots = game.schema().slots;
  for (int slot = 0; slot < std::ssize(slots); ++slot) {
    if (slots[slot].role == abi::Role::declared && !influence.slots.contains(slot))
      result.idle_slots.insert(slot);
  }
  return result;
}

}  // namespace gamec::model
