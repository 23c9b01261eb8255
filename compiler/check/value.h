// What an expression stands for while the game is being written out. Only terms and paths reach the model;
// the other values are used up on the way.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "ast/ast.h"
#include "check/sketch.h"
#include "model/game.h"

namespace gamec::check {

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
  path,
  list,     // members
  places,   // written cells, which mean nothing until the board is known
  board,    // sketch
  picture,  // written
  diagram
};

struct Value {
  Type type = Type::broken;
  const model::Term* term = nullptr;
  const model::Term* last = nullptr;
  const model::Term* guard = nullptr;  // of a member: whether it is present; null for always
  const model::Path* path = nullptr;
  int index = 0;
  std::shared_ptr<const std::vector<Value>> members;  // also an option's words, and a path's legs
  std::shared_ptr<const Sketch> sketch;
  const ast::Expression* written = nullptr;
  Span span;

  [[nodiscard]] bool has_term() const { return type >= Type::cells && type <= Type::piece; }
  [[nodiscard]] bool is_cells() const {
    return type == Type::cells || type == Type::places || type == Type::player || type == Type::piece;
  }
};

// The directions of a step in an item, before its leg gives it one.
inline constexpr int unaimed = -2;
inline constexpr int unaimed_edge = -3;

// "a set of cells"
std::string describe(Type type);

}  // namespace gamec::check
