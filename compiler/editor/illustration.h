// The value of an expression, shown on the board.
#pragma once

#include "draw/scene.h"
#include "editor/index.h"

namespace gamec::editor {

struct Illustration {
  std::string type;
  std::string caption;               // with the value, or what the marks mean
  std::optional<draw::Scene> scene;  // of a set or a path; it refers to the program
};

// What is at a point, if it needs no variable: a name, or else the innermost expression. It is shown at the
// start, or in the first position of a few random games in which a set is not empty. `program` may be that of
// an earlier text.
struct Subject {
  Span span;
  std::optional<Illustration> shown;
};
std::optional<Subject> subject_at(const Reading& reading, const driver::Program& program, Point point);

// The subject if it has a scene, and otherwise the set-up.
Illustration board_at(const Reading& reading, const driver::Program& program, Point point);

}  // namespace gamec::editor
