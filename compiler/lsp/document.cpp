#include "lsp/document.h"

#include <utf8proc.h>

#include <algorithm>

#include "game/text.h"

namespace gamec::lsp {
namespace {

int units_of(char32_t character) { return character > 0xffff ? 2 : 1; }

}  // namespace

Document::Document(std::string text) : text_(std::move(text)) {
  for (std::size_t at = 0; at < text_.size(); ++at) {
    if (text_[at] == '\n' || (text_[at] == '\r' && text_[at + 1] != '\n')) line_starts_.push_back(at + 1);
  }
}

std::string_view Document::line(int number) const {
  if (number < 0 || number >= std::ssize(line_starts_)) return {};
  const std::string_view rest = std::string_view(text_).substr(line_starts_[number]);
  return rest.substr(0, rest.find_first_of("\r\n"));
}

Position Document::end() const {
  Position last{static_cast<int>(line_starts_.size()) - 1};
  for (std::string_view rest = line(last.line); !rest.empty();)
    last.character += units_of(game::take_character(rest));
  return last;
}

std::size_t Document::offset_of(Position position) const {
  if (position.line >= std::ssize(line_starts_)) return text_.size();
  std::string_view rest = line(position.line);
  for (int left = position.character; left > 0 && !rest.empty();)
    left -= units_of(game::take_character(rest));
  return rest.data() - text_.data();
}

Document Document::changed(Position from, Position to, const std::string& text) const {
  return Document(text_.substr(0, offset_of(from)) + text + text_.substr(offset_of(std::max(from, to))));
}

// Where each column of the source begins, and where the line ends.
std::vector<int> Document::characters_of_columns(int number, const Source& source) const {
  std::vector<int> starts;
  std::string_view read = source.line(number + 1);
  int at = 0;
  for (std::string_view written = line(number); !written.empty();) {
    const char32_t character = game::take_character(written);
    std::string_view after = read;
    const bool is_kept = !read.empty() && (game::take_character(after) == character || character < 0x80 ||
                                           utf8proc_charwidth(static_cast<utf8proc_int32_t>(character)) > 0);
    if (is_kept) {
      starts.push_back(at);
      read = after;
    }
    at += units_of(character);
  }
  starts.push_back(at);
  return starts;
}

editor::Point Document::point_of(Position position, const Source& source) const {
  position = std::min(position, end());
  const std::vector<int> starts = characters_of_columns(position.line, source);
  const auto column = std::ranges::upper_bound(starts, position.character) - starts.begin();
  return {position.line + 1, std::max(static_cast<int>(column), 1)};
}

Position Document::position_of(editor::Point point, const Source& source) const {
  if (point.line > std::ssize(line_starts_)) return end();
  const int number = std::max(point.line, 1) - 1;
  const std::vector<int> starts = characters_of_columns(number, source);
  return {number, starts[std::clamp(point.column, 1, static_cast<int>(starts.size())) - 1]};
}

}  // namespace gamec::lsp
