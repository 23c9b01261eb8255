// What to say of the name, expression or keyword at a point.
#pragma once

#include "editor/illustration.h"

namespace gamec::editor {

struct Hover {
  Span span;
  std::string signature;  // as it is written
  std::string type;
  std::string doc;
  std::string origin;
  std::string caption;
  std::vector<std::string> board;
};

// `program` is the file's latest game without an error, if it has had one.
std::optional<Hover> hover(const Reading& reading, const driver::Program* program, Point point);

}  // namespace gamec::editor
