// Statements: choices, conditions, effects, and the control between them.
#pragma once

#include "abi/schema.h"
#include "base/source.h"
#include "model/term.h"

namespace gamec::model {

struct FromCells {
  const Term* cells = nullptr;
};
struct FromNumbers {
  const Term* first = nullptr;
  const Term* last = nullptr;
};
struct FromLabels {
  struct Labelled {
    std::int64_t value = 0;   // in the rules
    std::uint32_t label = 0;  // in the move
  };
  std::vector<Labelled> labels;
};
struct FromShapes {
  const std::vector<CellSet>* shapes = nullptr;
};
struct Choose {
  std::variant<FromCells, FromNumbers, FromLabels, FromShapes> form;
  int local = 0;
};

struct Put {
  const Term* cells = nullptr;
  const Term* owner = nullptr;
  const Term* kind = nullptr;
  bool is_stacked = false;  // what it replaces has gone into the stack below
};
struct Remove {
  const Term* cells = nullptr;
};
struct Shift {
  const Term* from = nullptr;
  const Term* to = nullptr;
};
// A slot that is kept for each cell is written at all the cells of `at`.
struct Store {
  int slot = 0;
  int copy = 0;
  const Term* at = nullptr;
  const Term* value = nullptr;
};
struct NextStage {
  int stage = 0;
};
struct NextTurn {
  const Term* player = nullptr;
};
struct Forget {
  int history = 0;
};
struct Conceal {};
// Makes a move of chance so many times as likely.
struct Weigh {
  const Term* times = nullptr;
};
struct Yield {
  const Term* value = nullptr;  // cells, or a number
};
// Changes the position or what follows the move, and never makes it illegal.
struct Effect {
  std::variant<Put, Remove, Shift, Store, NextStage, NextTurn, Forget, Conceal, Weigh, Yield> form;
};

struct Say {
  std::uint32_t label = 0;
};
struct Require {
  const Term* condition = nullptr;
};
struct Assign {
  int local = 0;
  const Term* value = nullptr;
};
struct Branch {
  const Term* condition = nullptr;
  Block then;
  Block otherwise;
};
struct Repeat {
  const Term* least = nullptr;
  const Term* most = nullptr;  // null for exactly `least` passes; else the move's text says how many
  Block body;
  bool counts_off = false;  // a `for`: each pass has less left to visit, so none can repeat the last

  [[nodiscard]] std::int64_t most_passes() const {
    return std::max<std::int64_t>((most != nullptr ? most : least)->range.high, 0);
  }
};

// An arm of a `match`, or a kind's property, whose comment explains a refusal when it applies.
struct Case {
  std::vector<std::pair<const Term*, bool>> conditions;  // each with the value that it must have
  int kind = abi::absent;  // that the move's first cell must hold, where the rules go through every kind
  Span span;
};

struct Statement {
  using Form = std::variant<Choose, Say, Require, Assign, Effect, Branch, Repeat>;
  Form form;
  Span span;
  int rule = abi::absent;   // an index of Game::rules
  int fault = abi::absent;  // raised by a value out of range, by too many cells, or by a loop that makes all
                            // its passes
  bool chooses = false;     // it is a choice, or has one within; its terms do not count
  std::vector<Case> cases;  // of a choice or a requirement; an inner one comes before the one that it is in
};

// Null unless the statement is this effect, or a choice of this sort.
template <typename Form>
const Form* as_effect(const Statement& statement) {
  const auto* effect = as<Effect>(statement);
  return effect == nullptr ? nullptr : as<Form>(*effect);
}
template <typename Form>
const Form* as_choice(const Statement& statement) {
  const auto* choice = as<Choose>(statement);
  return choice == nullptr ? nullptr : as<Form>(*choice);
}

}  // namespace gamec::model
