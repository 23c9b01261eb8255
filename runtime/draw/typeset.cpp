#include "draw/typeset.h"

#include <utf8proc.h>

#include <algorithm>

#include "game/text.h"

namespace gamec::draw {
namespace {

bool symbols_may_be_wide = false;

int take_width(std::string_view& text) {
  return utf8proc_charwidth(static_cast<utf8proc_int32_t>(game::take_character(text)));
}

bool starts_with_closing_mark(std::string_view text) {
  constexpr std::u32string_view marks = U"，。、；：？！）」』》”’,.;:)";
  return !text.empty() && marks.find(game::take_character(text)) != std::u32string_view::npos;
}

// The front of the text, as far as the next place where a line may break. With `whole`, not inside a name.
std::string_view first_word(std::string_view text, bool whole) {
  constexpr int widest_unbroken_name = 28;
  const std::string_view to_space = text.substr(0, text.find(' '));
  if (whole && width_of(to_space) <= widest_unbroken_name) return to_space;
  std::string_view rest = text;
  bool may_break = false;
  while (!rest.empty() && rest.front() != ' ' && (!may_break || starts_with_closing_mark(rest))) {
    may_break = take_width(rest) == 2;
  }
  return text.substr(0, text.size() - rest.size());
}

}  // namespace

void expect_terminal_of(std::string_view locale) {
  const std::string_view language = locale.substr(0, locale.find_first_of("_.@"));
  symbols_may_be_wide = language == "zh" || language == "ja" || language == "ko";
}

bool is_steady(std::string_view text) {
  // These are narrow everywhere, by Unicode's East_Asian_Width.
  constexpr std::u32string_view narrow = U"⬤♔♕♖♗♘♙♚♛♜♝♞♟⛀⛁⛂⛃⚀⚁⚂⚃⚄⚅";
  while (symbols_may_be_wide && !text.empty()) {
    const char32_t character = game::take_character(text);
    const bool is_known = character < 0x80 || narrow.find(character) != std::u32string_view::npos;
    if (!is_known && utf8proc_charwidth(static_cast<utf8proc_int32_t>(character)) != 2) return false;
  }
  return true;
}

int width_of(std::string_view text) {
  int width = 0;
  while (!text.empty()) {
    if (text.starts_with("\033[") && text.find('m') != std::string_view::npos) {
      text.remove_prefix(text.find('m') + 1);
    } else {
      width += take_width(text);
    }
  }
  return width;
}

std::string padded(std::string_view text, int width) {
  return std::string(text) + std::string(std::max(0, width - width_of(text)), ' ');
}

std::string shortened(std::string_view text, int width) {
  if (width_of(text) <= width) return std::string(text);
  std::size_t kept = 0;
  int used = 3;
  for (std::string_view rest = text; !rest.empty() && (used += take_width(rest)) <= width;) {
    kept = text.size() - rest.size();
  }
  // Half a cell's name would be another cell's.
  const std::size_t space = text.rfind(' ', kept);
  return std::string(text.substr(0, space == std::string_view::npos ? kept : space)) + "...";
}

std::string wrapped(std::string_view text, int width, std::string_view first_indent) {
  const int indent = width_of(first_indent);
  std::string result(first_indent);
  for (const std::string& paragraph : game::split(text, '\n')) {
    if (result.ends_with('\n')) result.append(indent, ' ');
    int column = indent;
    for (std::string_view rest = paragraph; !rest.empty();) {
      const int gap = rest.front() == ' ' ? 1 : 0;
      rest = game::trimmed(rest);
      const std::string_view word = first_word(rest, gap > 0);
      rest.remove_prefix(word.size());
      const bool fits = column == indent || column + gap + width_of(word) <= width;
      result += (fits ? std::string(gap, ' ') : "\n" + std::string(indent, ' ')) + std::string(word);
      column = (fits ? column + gap : indent) + width_of(word);
    }
    result += '\n';
  }
  return result;
}

std::string in_columns(const std::vector<std::string>& items, int width) {
  int pitch = 1;
  for (const std::string& item : items) pitch = std::max(pitch, width_of(item) + 2);
  const std::size_t columns = std::max(1, width / pitch);
  std::string result;
  for (std::size_t i = 0; i < items.size(); ++i) {
    const bool ends_line = (i + 1) % columns == 0 || i + 1 == items.size();
    result += ends_line ? items[i] + "\n" : padded(items[i], pitch);
  }
  return result;
}

}  // namespace gamec::draw
