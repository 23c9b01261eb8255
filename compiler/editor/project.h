// What an author has open in an editor, and places in it.
#pragma once

#include <filesystem>
#include <stdexcept>

#include "driver/program.h"

namespace gamec::editor {

// Paths are absolute and normal.
struct Project {
  driver::Texts open;  // as they are in the editor; every other file is read from the disk
  std::vector<std::filesystem::path> folders;

  [[nodiscard]] driver::Request request(const std::string& path) const {
    return {.game = path, .texts = open, .reads_disk_too = true};
  }
};

// Counted as in a Span. It is just before the character in that column.
struct Point {
  int line = 1;
  int column = 1;

  auto operator<=>(const Point&) const = default;
};

inline Point start_of(const Span& span) { return {span.line, span.column}; }
inline Point end_of(const Span& span) { return {span.end_line, span.end_column}; }
inline bool touches(const Span& span, Point point) {
  return start_of(span) <= point && point <= end_of(span);
}
inline bool covers(const Span& span, Point point) { return start_of(span) <= point && point < end_of(span); }

struct Edit {
  Span span;
  std::string text;
};

// The project with the edits made. They must not overlap.
Project edited(Project project, std::vector<Edit> edits);

// What was asked cannot be done, and nothing has changed.
class Refused : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// The rule files that could build on this one: those that are open, beside it or in the project's folders.
// Throws Refused if there are too many to read.
std::vector<std::string> neighbours(const Project& project, const std::string& path);

}  // namespace gamec::editor
