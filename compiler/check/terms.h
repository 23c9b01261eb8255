// Builds the model's terms and paths, folding constants and tracking the range of every number.
#pragma once

#include <functional>

#include "model/game.h"

namespace gamec::check {

using model::Path;
using model::Sort;
using model::Term;

class Terms {
 public:
  explicit Terms(model::Game& game) : game_(game) {}

  const Term* make(Term term);
  const Term* number(std::int64_t value);
  const Term* flag(bool value);
  const Term* cells(const CellSet& value);
  const Term* anywhere() { return cells(game_.geometry.all); }
  const Term* leaf(Term::Kind kind, Sort sort, std::int64_t index = 0, Range range = {0, 1});
  const Term* local(int index);

  const Term* unite(const Term* a, const Term* b);
  const Term* intersect(const Term* a, const Term* b);
  const Term* except(const Term* a, const Term* b);
  const Term* complement(const Term* a) { return except(a->sort == Sort::flag ? flag(true) : anywhere(), a); }
  const Term* first(const Term* a);
  const Term* any(const Term* a);
  const Term* count(const Term* a);
  const Term* arithmetic(Term::Kind kind, const Term* a, const Term* b);
  const Term* equal(const Term* a, const Term* b);
  const Term* less(const Term* a, const Term* b);
  const Term* choice(const Term* condition, const Term* a, const Term* b);
  const Term* walk(const Term* from, const Path* path);

  // `was` and `outer`.
  const Term* elsewhen(Term::Kind kind, const Term* a, int levels = 0);

  const Path* enter(int direction, const Term* onto, bool picked = false);
  const Path* sequence(const std::vector<const Path*>& parts);
  const Path* either(const std::vector<const Path*>& parts);
  const Path* stay() { return sequence({}); }
  const Path* never() { return either({}); }
  const Path* maybe(const Path* path) { return either({stay(), path}); }
  const Path* some(const Path* path);
  const Path* choice(const Term* condition, const Path* a, const Path* b);
  const Path* repeated(const Path* path, const Term* least, const Term* most);

  // The path with each step changed. Shared parts stay shared.
  const Path* mapped(const Path* path, const std::function<const Path*(const Path&)>& change);

  [[nodiscard]] std::int64_t made() const { return std::ssize(game_.terms) + std::ssize(game_.paths); }

 private:
  const Path* make(Path path);
  const Path* joined(Path::Kind kind, const std::vector<const Path*>& parts);

  model::Game& game_;
};

inline bool is_true(const Term* term) { return term->is_constant() && term->index != 0; }
inline bool is_nothing(const Term* term) {
  return term->is_constant() && term->index == 0 && term->cells.empty();
}
inline bool is_never(const Path* path) { return path->kind == Path::Kind::either && path->parts.empty(); }

}  // namespace gamec::check
