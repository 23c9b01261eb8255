// Builds the model's terms and paths, folding constants and tracking the range of every number.
#pragma once

#include <functional>

#include "model/game.h"

namespace gamec::elaborate {

using model::Path;
using model::Sort;
using model::Term;

class Terms {
 public:
  // It adds an arena to the game, and reads its board and its locals.
  explicit Terms(model::Game& game);

  const Term* make(Term term);
  const Term* number(std::int64_t value);
  const Term* flag(bool value);
  const Term* cells(const CellSet& value);
  const Term* anywhere() { return cells(game_.geometry.all); }
  const Term* variable(int local);

  // A set of which nothing is known.
  const Term* some_cells(decltype(Term::form) form);
  const Term* turn_owner();
  const Term* stage();

  const Term* logic(Connective connective, const Term* a, const Term* b);
  const Term* unite(const Term* a, const Term* b);
  const Term* intersect(const Term* a, const Term* b);
  const Term* except(const Term* a, const Term* b);
  const Term* complement(const Term* a) { return except(a->sort == Sort::flag ? flag(true) : anywhere(), a); }
  const Term* first(const Term* a);
  const Term* any(const Term* a);
  const Term* count(const Term* a);
  const Term* arithmetic(Operator operation, const Term* a, const Term* b);
  const Term* equal(const Term* a, const Term* b);
  const Term* equal(const Term* a, std::int64_t b) { return equal(a, number(b)); }
  const Term* is_zero(const Term* a) { return equal(a, number(0)); }
  const Term* less(const Term* a, const Term* b);
  const Term* between(const Term* value, const Term* least, const Term* most);
  const Term* choice(const Term* condition, const Term* a, const Term* b);
  const Term* walk(const Term* from, const Path* path);
  const Term* look_ahead(Sort sort, model::Block block);
  const Term* greatest(model::Block block, Range range);  // of the numbers that it yields
  const Term* elsewhen(model::Elsewhen::When when, const Term* value, int levels = 0);

  // `each` of whichever number from 0 to count - 1 the selector is, or no cells.
  const Term* by_number(const Term* selector, int count, const std::function<const Term*(int)>& each);

  const Path* step(int direction, const Term* onto, bool picked = false);
  const Path* sequence(const std::vector<const Path*>& parts);
  const Path* either(const std::vector<const Path*>& parts);
  const Path* stay() { return sequence({}); }
  const Path* never() { return either({}); }
  const Path* maybe(const Path* path) { return either({stay(), path}); }
  const Path* some(const Path* path);
  const Path* choice(const Term* condition, const Path* a, const Path* b);
  const Path* repeated(const Path* path, const Term* least, const Term* most);

  // The path with each step changed. Shared parts stay shared.
  const Path* mapped(const Path* path,
                     const std::function<const Path*(const model::Step&, bool picks)>& change);

  const std::vector<CellSet>* shapes(const std::set<CellSet>& all) {
    return &arena_->shape_lists.emplace_back(all.begin(), all.end());
  }

  [[nodiscard]] std::int64_t made() const { return std::ssize(arena_->terms) + std::ssize(arena_->paths); }

 private:
  const Path* make_path(Path path);
  template <typename Form>
  const Path* joined(const std::vector<const Path*>& parts);

  const model::Game& game_;
  std::shared_ptr<model::Arena> arena_ = std::make_shared<model::Arena>();
};

}  // namespace gamec::elaborate
