// A text as the editor has it, in which a place is counted from 0 and in UTF-16.
#pragma once

#include <string>
#include <vector>

#include "editor/project.h"

namespace gamec::lsp {

struct Position {
  int line = 0;
  int character = 0;

  auto operator<=>(const Position&) const = default;
};

class Document {
 public:
  explicit Document(std::string text = {});

  [[nodiscard]] const std::string& text() const { return text_; }
  [[nodiscard]] Position end() const;
  [[nodiscard]] Document changed(Position from, Position to, const std::string& text) const;

  // The compiler's source has the same lines, but accents are composed and invisible characters left out.
  [[nodiscard]] editor::Point point_of(Position position, const Source& source) const;
  [[nodiscard]] Position position_of(editor::Point point, const Source& source) const;

 private:
  [[nodiscard]] std::string_view line(int number) const;
  [[nodiscard]] std::size_t offset_of(Position position) const;
  [[nodiscard]] std::vector<int> characters_of_columns(int number, const Source& source) const;

  std::string text_;
  std::vector<std::size_t> line_starts_{0};
};

}  // namespace gamec::lsp
