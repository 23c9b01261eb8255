#include "front/source_text.h"

#include <utf8proc.h>

#include <algorithm>
#include <cstdlib>
#include <memory>
#include <optional>

#include "game/text.h"
#include "i18n/tr.h"

namespace gamec::front {
namespace {

using Text = std::u32string_view;

constexpr Text quotes = U"\"“”„＂";
constexpr std::size_t nowhere = Text::npos;
constexpr int most_inner_quotes = 32;
constexpr std::size_t most_accents = 30;  // as in Unicode's stream-safe format; ordering more is quadratic

std::string with_plain_line_ends(std::string_view bytes) {
  if (bytes.ends_with('\x1a')) bytes.remove_suffix(1);  // DOS ends files so
  std::string text;
  for (std::size_t at = 0; at < bytes.size(); ++at) {
    if (!bytes.substr(at).starts_with("\r\n")) text += bytes[at] == '\r' ? '\n' : bytes[at];
  }
  return text;
}

// The offset of the first byte that is not part of UTF-8 text.
std::size_t first_stray_byte(std::string_view text) {
  for (std::string_view rest = text; !rest.empty();) {
    const std::size_t at = text.size() - rest.size();
    const char32_t character = game::take_character(rest);
    const bool is_stray = character == game::bad_character && text.size() - rest.size() == at + 1;
    if (is_stray || character == 0) return at;
  }
  return nowhere;
}

std::u32string decoded(std::string_view text) {
  std::u32string result;
  while (!text.empty()) result += game::take_character(text);
  return result;
}

std::u32string composed(const std::string& text) {
  std::u32string characters = decoded(text);
  std::size_t accents = 0;
  for (const char32_t character : characters) {
    accents = utf8proc_charwidth(static_cast<utf8proc_int32_t>(character)) == 0 && character > 0x7f
                  ? accents + 1
                  : 0;
    if (accents > most_accents) return characters;
  }
  const std::unique_ptr<utf8proc_uint8_t, void (*)(void*)> result(
      utf8proc_NFC(reinterpret_cast<const utf8proc_uint8_t*>(text.c_str())), std::free);
  return result == nullptr ? characters : decoded(reinterpret_cast<const char*>(result.get()));
}

// What a character of the rules themselves stands for; nothing if it is invisible.
std::string plain(char32_t character) {
  if (character < 0x80) return {static_cast<char>(character == '\f' ? ' ' : character)};
  if (const std::size_t index = Text(U"。【】《》").find(character); index != nowhere)
    return {".[]<>"[index]};
  std::string framed = "(";  // so that a space is not trimmed
  game::append_character(framed, character);
  framed = game::plain(framed + ")");
  return framed.substr(1, framed.size() - 2);
}

std::size_t quotes_at(Text text, std::size_t at) {
  const Text some = text.substr(at, 8);
  return std::min(some.find_first_not_of(quotes), some.size());
}

// A Chinese keyboard gives opening and closing quotes by turns, so any three will do.
std::size_t end_of_long_string(Text body) {
  for (std::size_t at = 0; (at = body.find_first_of(quotes, at)) != nowhere; ++at) {
    const std::size_t run = quotes_at(body, at);
    if (run >= 3) return at + std::min(body.substr(at, run).find(U"\"\"\""), run - 3);
  }
  return nowhere;
}

// Curly quotes within a string are part of it, unless nothing else on the line would close it.
std::size_t end_of_string(char32_t opening, Text body) {
  std::size_t first = nowhere;
  int depth = 1;
  int inner = 0;
  for (std::size_t at = 0; at < body.size() && body[at] != '\n'; ++at) {
    if (quotes.find(body[at]) == nowhere) continue;
    first = std::min(first, at);
    if (opening != '"' && ++inner > most_inner_quotes) break;
    depth += body[at] == U'“' ? 1 : -1;
    if (body[at] == '"' || (opening == U'“' ? depth == 0 : opening != '"')) return at;
  }
  return first;
}

std::string with_plain_punctuation(Text rest) {
  std::string result;
  const auto copy = [&](std::size_t count) {
    for (const char32_t character : rest.substr(0, count))
      game::append_character(result, character == U'\u00a0' ? U' ' : character);
    rest.remove_prefix(std::min(count, rest.size()));
  };
  const auto replace = [&](std::size_t count, const std::string& text) {
    rest.remove_prefix(count);
    result += text;
  };
  while (!rest.empty()) {
    if (const std::size_t run = quotes_at(rest, 0); run > 0) {
      const std::size_t count = run >= 3 ? 3 : 1;
      const std::size_t end =
          count == 3 ? end_of_long_string(rest.substr(3)) : end_of_string(rest[0], rest.substr(1));
      replace(count, std::string(count, '"'));
      copy(end != nowhere || count == 3 ? end : 0);
      if (end != nowhere) replace(count, std::string(count, '"'));
    } else if (rest.size() > 1 && plain(rest[0]) == "/" && plain(rest[1]) == "/") {
      replace(2, "//");
      copy(rest.find('\n'));
    } else {
      replace(1, plain(rest[0]));
    }
  }
  return result;
}

}  // namespace

Source* add_source(std::string path, std::string_view bytes, Diagnostics& diagnostics) {
  const std::string text = with_plain_line_ends(bytes);
  const std::size_t stray = first_stray_byte(text);
  if (stray == nowhere)
    return &diagnostics.sources.add(std::move(path), with_plain_punctuation(composed(text)));

  const Source& source = diagnostics.sources.add(std::move(path), text);
  const auto line =
      static_cast<int>(std::ranges::upper_bound(source.line_starts, stray) - source.line_starts.begin());
  const int column = columns_in(source.line(line).substr(0, stray - source.line_starts[line - 1])) + 1;
  diagnostics.error("encoding", {&source, line, column, line, column + 1}, tr("this is not UTF-8"),
                    tr("open the file in an editor, and save it as UTF-8"));
  return nullptr;
}

}  // namespace gamec::front
