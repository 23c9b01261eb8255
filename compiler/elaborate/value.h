// What an expression stands for while the game is being written out. Only terms and paths reach the model;
// the other values are used up on the way.
#pragma once

#include <memory>

#include "abi/schema.h"
#include "ast/expression.h"
#include "board/sketch.h"
#include "model/term.h"

namespace gamec::elaborate {

enum class Type : std::uint8_t {
  broken,  // its error has been reported
  cells,   // these six have a term
  number,
  flag,
  word,
  player,
  piece,
  range,       // term to last
  directions,  // members, each a `direction`
  direction,   // index
  item,        // a path that still lacks its direction
  corner,      // such items, to follow a path at the inner angle `index`
  path,
  list,    // members
  places,  // cells as written, which mean nothing until the board is known
  board,   // sketch
  picture,
  cases,  // members, of which the one whose guard holds is meant: pictures, or lists of shapes
  top,    // the `last` uppermost pieces on the cells of `term`
  diagram
};

struct Value;
using Values = std::vector<Value>;

struct Value {
  Type type = Type::broken;
  const model::Term* term = nullptr;
  const model::Term* last = nullptr;    // also how many of a pile's things are unseen
  const model::Term* guard = nullptr;   // of a member: whether it is present; null for always
  const model::Term* weight = nullptr;  // of a member: how many times it counts; null for once
  const model::Path* path = nullptr;
  int index = 0;
  int route = abi::absent;                // of a direction that is part of a track which crosses itself
  std::shared_ptr<const Values> members;  // also an option's words, a path's legs, and what `3 of king` holds
  std::shared_ptr<const board::Sketch> sketch;
  const ast::Cells* places = nullptr;
  const ast::Picture* picture = nullptr;
  Span span;

  [[nodiscard]] bool has_term() const { return type >= Type::cells && type <= Type::piece; }
  [[nodiscard]] bool is_cells() const {
    return type == Type::cells || type == Type::places || type == Type::player || type == Type::piece;
  }
};

inline model::Sort sort_of(Type type) {
  return type == Type::cells  ? model::Sort::cells
         : type == Type::flag ? model::Sort::flag
                              : model::Sort::number;
}

inline Value of(Type type, const model::Term* term) { return {.type = type, .term = term}; }
inline Value of(const model::Path* path) { return {.type = Type::path, .path = path}; }
inline Value of(Type type, Values members) {
  return {.type = type, .members = std::make_shared<const Values>(std::move(members))};
}
inline Value direction(int index) {
  return of(Type::directions, Values{{.type = Type::direction, .index = index}});
}

// The directions of a step in an item, before its leg gives it one.
inline constexpr int unaimed = -2;
inline constexpr int unaimed_edge = -3;

}  // namespace gamec::elaborate
