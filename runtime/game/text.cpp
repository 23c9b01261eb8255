#include "game/text.h"

#include <algorithm>
#include <array>
#include <bit>
#include <charconv>

namespace gamec::game {
namespace {

constexpr std::size_t longest_quotation = 60;

bool is_one_of(char32_t character, std::u32string_view choices) {
  return choices.find(character) != std::u32string_view::npos;
}

char32_t plain_character(char32_t character) {
  if (character >= U'！' && character <= U'～') return character - U'！' + U'!';
  if (character >= 0x2000 && character <= 0x200a) return ' ';
  if (is_one_of(character, U"\t\r\v\f\u00a0\u202f\u205f\u3000")) return ' ';
  if (is_one_of(character, U"‐‑‒–—―−")) return '-';
  if (is_one_of(character, U"“”")) return '"';
  if (is_one_of(character, U"‘’")) return '\'';
  return character == U'、' ? U',' : character;
}

bool is_control(char32_t character) {
  const bool reorders_text =
      (character >= 0x2028 && character <= 0x202e) || (character >= 0x2066 && character <= 0x2069);
  return character < ' ' || (character >= 0x7f && character < 0xa0) || reorders_text;
}

std::string with_letters_moved(std::string_view text, char from, char to) {
  std::string result(text);
  for (char& letter : result) {
    if (letter >= from && letter <= from + ('z' - 'a')) letter = static_cast<char>(letter - from + to);
  }
  return result;
}

}  // namespace

char32_t take_character(std::string_view& text) {
  constexpr std::array<char32_t, 5> least_of_length{0, 0, 0x80, 0x800, 0x10000};
  const auto first = static_cast<unsigned char>(text.front());
  text.remove_prefix(1);
  const std::size_t length = std::countl_one(first);
  if (length == 0) return first;
  if (length == 1 || length > 4 || text.size() < length - 1) return bad_character;
  char32_t character = first & (0x7f >> length);
  for (const char byte : text.substr(0, length - 1)) {
    if ((byte & 0xc0) != 0x80) return bad_character;
    character = character << 6 | (byte & 0x3f);
  }
  const bool is_surrogate = character >= 0xd800 && character < 0xe000;
  if (character < least_of_length[length] || character > 0x10ffff || is_surrogate) return bad_character;
  text.remove_prefix(length - 1);
  return character;
}

void append_character(std::string& text, char32_t character) {
  constexpr std::array<int, 4> lead{0, 0xc0, 0xe0, 0xf0};
  const int more = (character >= 0x80) + (character >= 0x800) + (character >= 0x10000);
  text += static_cast<char>(lead[more] | character >> (6 * more));
  for (int i = more - 1; i >= 0; --i) text += static_cast<char>(0x80 | (character >> (6 * i) & 0x3f));
}

std::string plain(std::string_view typed) {
  std::string result;
  while (!typed.empty()) {
    const char32_t character = take_character(typed);
    const bool is_invisible = is_one_of(character, U"\ufeff\u200b\u2060");
    if (!is_invisible) append_character(result, plain_character(character));
  }
  return std::string(trimmed(result));
}

std::string lower_case(std::string_view text) { return with_letters_moved(text, 'A', 'a'); }
std::string upper_case(std::string_view text) { return with_letters_moved(text, 'a', 'A'); }

std::string_view trimmed(std::string_view text) {
  constexpr std::string_view blanks = " \t\r\n";
  text.remove_prefix(std::min(text.find_first_not_of(blanks), text.size()));
  return text.substr(0, text.find_last_not_of(blanks) + 1);
}

std::string printable(std::string_view text) {
  std::string result;
  while (!text.empty()) {
    char32_t character = take_character(text);
    if (character == '\t') character = ' ';
    append_character(result, character != '\n' && is_control(character) ? bad_character : character);
  }
  return result;
}

std::string quote(std::string_view text) {
  std::string_view rest = text;
  for (std::size_t taken = 0; taken < longest_quotation && !rest.empty(); ++taken) take_character(rest);
  std::string shown = printable(text.substr(0, text.size() - rest.size()));
  std::ranges::replace(shown, '\n', ' ');
  return "`" + shown + (rest.empty() ? "`" : "...`");
}

std::vector<std::string> split(std::string_view text, char separator) {
  std::vector<std::string> parts;
  for (std::size_t from = 0; from <= text.size();) {
    const std::size_t to = std::min(text.find(separator, from), text.size());
    parts.emplace_back(trimmed(text.substr(from, to - from)));
    from = to + 1;
  }
  return parts;
}

std::vector<std::string> words_of(std::string_view text) {
  std::vector<std::string> words = split(text, ' ');
  std::erase(words, "");
  return words;
}

std::string join(const std::vector<std::string>& parts, std::string_view separator) {
  std::string result;
  for (const std::string& part : parts) {
    if (&part != parts.data()) result += separator;
    result += part;
  }
  return result;
}

std::optional<std::int64_t> whole_number(std::string_view text) {
  std::int64_t number = 0;
  const auto [end, problem] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (problem != std::errc() || end != text.data() + text.size()) return std::nullopt;
  return number;
}

}  // namespace gamec::game
