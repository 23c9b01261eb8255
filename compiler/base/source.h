// Source files, and places in them.
#pragma once

#include <compare>
#include <deque>
#include <string>
#include <string_view>
#include <vector>
#include "i18n/text.h"

namespace gamec {

// A column is a code point, or a stray byte.
std::vector<std::string_view> characters_of(std::string_view text);
int columns_in(std::string_view text);

// Adds the next line of a paragraph. Chinese takes no space at the join.
void run_on(std::string& paragraph, std::string_view line);

bool is_language_tag(std::string_view text);

struct Source {
  std::string path;  // as it is shown to the user
  std::string text;  // UTF-8, with "\n" between lines
  std::vector<std::size_t> line_starts;
  bool is_prelude = false;

  // The text of a line, counted from 1, without its ending. Empty past the end of the file.
  [[nodiscard]] std::string_view line(int number) const;
  [[nodiscard]] std::size_t offset_of(int line, int column) const;  // the end, for a place past it
};

// Lines and columns count from 1, columns in code points. The end is just past the last character.
struct Span {
  const Source* source = nullptr;
  int line = 0;
  int column = 0;
  int end_line = 0;
  int end_column = 0;

  auto operator<=>(const Span&) const = default;

  [[nodiscard]] std::string short_place() const;  // "go.game:31"
  [[nodiscard]] std::string text() const;

  // The comment above this line, or else at its end. A tag such as `[zh]` begins its words in that language.
  [[nodiscard]] i18n::Text comment() const;
  [[nodiscard]] bool starts_line() const;
};

// Owns the sources, which must outlive every span.
class Sources {
 public:
  Source& add(std::string path, std::string text);

 private:
  std::deque<Source> sources_;
};

}  // namespace gamec
