// Terms and paths. A term is a set of cells, a number or a flag; players, kinds and words are numbers by now.
#pragma once

#include <cstdint>
#include <vector>

#include "base/cell_set.h"
#include "base/forms.h"
#include "base/operators.h"
#include "base/range.h"

namespace gamec::model {

struct Term;
struct Path;
struct Statement;
using Block = std::vector<Statement>;

enum class Sort : std::uint8_t { cells, number, flag };

// Or a flag, as 0 or 1.
struct Number {
  std::int64_t value = 0;
};
struct Cells {
  CellSet set;
};
struct Variable {
  int local = 0;
};
// A copy of a slot of the state. One that is kept for each cell is read at the first cell of `at`.
struct Stored {
  int slot = 0;
  int copy = 0;
  const Term* at = nullptr;
};
// The owner after the last player is the neutral one.
struct Owned {
  int owner = 0;
};
struct OfKind {
  int kind = 0;
};
struct Occupied {};
struct TurnOwner {};
struct Stage {};
// -1 before the first move.
struct LastMover {};
// Whoever must decide has no legal move.
struct Blocked {};
struct Times {
  int history = 0;
};

struct Logic {
  Connective connective = Connective::unite;
  const Term* left = nullptr;
  const Term* right = nullptr;
};
struct Arithmetic {
  Operator operation = Operator::add;
  const Term* left = nullptr;
  const Term* right = nullptr;
};
// Of numbers or flags.
struct Equal {
  const Term* left = nullptr;
  const Term* right = nullptr;
};
struct Less {
  const Term* left = nullptr;
  const Term* right = nullptr;
};
struct First {
  const Term* cells = nullptr;
};
struct Any {
  const Term* cells = nullptr;
};
struct Count {
  const Term* cells = nullptr;
};
struct Conditional {
  const Term* condition = nullptr;
  const Term* then = nullptr;
  const Term* otherwise = nullptr;
};
// The picked cells of the matches, or else their last cells.
struct Walk {
  const Term* from = nullptr;
  const Path* path = nullptr;
  bool picks = false;
};
// `each` for each cell of `over` in the local: united if it is a set, and added up if a number.
struct Gather {
  int local = 0;
  const Term* over = nullptr;
  const Term* each = nullptr;
};
// `possible` if it is a flag, and `collect` if it is a set. A number is the greatest that is yielded, or else
// the least of its range.
struct LookAhead {
  const Block* block = nullptr;
};
// A value in another position.
struct Elsewhen {
  enum class When : std::uint8_t { before_the_move, at_start, outside };
  When when = When::before_the_move;
  const Term* value = nullptr;
  int levels = 0;  // how many enclosing look-aheads, `was` and `at_start` it steps outside of
};

struct Term {
  std::variant<Number, Cells, Variable, Stored, Owned, OfKind, Occupied, TurnOwner, Stage, LastMover, Blocked,
               Times, Logic, Arithmetic, Equal, Less, First, Any, Count, Conditional, Walk, Gather, LookAhead,
               Elsewhen>
      form;
  Sort sort = Sort::number;
  Range range = {0, 1};   // of a number, or of the size of a set
  std::int64_t size = 1;  // as a tree
  int depth = 1;

  [[nodiscard]] bool is_constant() const { return is<Number, Cells>(*this); }
  [[nodiscard]] std::int64_t number() const { return std::get<Number>(form).value; }
  [[nodiscard]] const CellSet& cells() const { return std::get<Cells>(form).set; }
  [[nodiscard]] bool is_true() const { return is<Number>(*this) && number() != 0; }
  [[nodiscard]] bool is_nothing() const {
    return is<Number>(*this) ? number() == 0 : is<Cells>(*this) && cells().empty();
  }
};

inline constexpr int in_place = -1;

// One step in a direction, or in_place, onto one of some cells.
struct Step {
  int direction = in_place;
  const Term* onto = nullptr;
};
// With no parts it matches where it stands.
struct Sequence {
  std::vector<const Path*> parts;
};
// With no parts it never matches.
struct Either {
  std::vector<const Path*> parts;
};
// Once or more.
struct Some {
  const Path* once = nullptr;
};
struct Fork {
  const Term* condition = nullptr;
  const Path* then = nullptr;
  const Path* otherwise = nullptr;
};

struct Path {
  std::variant<Step, Sequence, Either, Some, Fork> form;
  bool picks = false;  // this step is picked, or some step within
  std::int64_t size = 1;
  int depth = 1;

  [[nodiscard]] bool is_never() const { return is<Either>(*this) && as<Either>(*this)->parts.empty(); }
};

}  // namespace gamec::model
