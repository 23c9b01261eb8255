#include "base/source.h"

#include <filesystem>

#include <algorithm>
#include "game/text.h"

namespace gamec {
namespace {

std::size_t byte_of_column(std::string_view line, int column) {
  std::string_view rest = line;
  for (; column > 1 && !rest.empty(); --column) game::take_character(rest);
  return line.size() - rest.size();
}

std::string_view without_indent(std::string_view text) {
  return text.substr(std::min(text.find_first_not_of(" \t"), text.size()));
}

std::string comment_at(const Source& source, int line) {
  std::string result;
  int above = line;
  while (without_indent(source.line(above - 1)).starts_with("//")) --above;
  for (; above < line; ++above) run_on(result, game::trimmed(without_indent(source.line(above)).substr(2)));
  if (!result.empty()) return result;
  const std::string_view own = source.line(line);
  bool in_quotes = false;
  for (std::size_t at = 0; at < own.size(); ++at) {
    if (own[at] == '"') in_quotes = !in_quotes;
    if (!in_quotes && own.substr(at).starts_with("//")) return std::string(own.substr(at + 2));
  }
  return {};
}

// Where the next `[zh]` or the like begins a word, or the end.
std::size_t next_tag(std::string_view text) {
  for (std::size_t at = 0; at + 3 < text.size(); ++at) {
    const bool begins_word =
        at == 0 || text[at - 1] == ' ' || static_cast<unsigned char>(text[at - 1]) >= 0x80;
    if (begins_word && text[at] == '[' && text[at + 3] == ']' && is_language_tag(text.substr(at + 1, 2)))
      return at;
  }
  return text.size();
}

}  // namespace

void run_on(std::string& paragraph, std::string_view line) {
  const auto is_ascii = [](char byte) { return static_cast<unsigned char>(byte) < 0x80; };
  if (!paragraph.empty() && !line.empty() && (is_ascii(paragraph.back()) || is_ascii(line.front())))
    paragraph += ' ';
  paragraph += line;
}

bool is_language_tag(std::string_view text) {
  return text.size() == 2 && text != "me" &&
         std::ranges::all_of(text, [](char letter) { return letter >= 'a' && letter <= 'z'; });
}

std::vector<std::string_view> characters_of(std::string_view text) {
  std::vector<std::string_view> characters;
  for (; !text.empty(); text.remove_prefix(characters.back().size()))
    characters.push_back(text.substr(0, byte_of_column(text, 2)));
  return characters;
}

int columns_in(std::string_view text) {
  int columns = 0;
  for (; !text.empty(); ++columns) game::take_character(text);
  return columns;
}

std::string_view Source::line(int number) const {
  if (number < 1 || number > std::ssize(line_starts)) return {};
  const std::size_t end = number == std::ssize(line_starts) ? text.size() : line_starts[number] - 1;
  return std::string_view(text).substr(line_starts[number - 1], end - line_starts[number - 1]);
}

std::size_t Source::offset_of(int line, int column) const {
  if (line > std::ssize(line_starts)) return text.size();
  return line < 1 ? 0 : line_starts[line - 1] + byte_of_column(this->line(line), column);
}

std::string Span::short_place() const {
  if (source == nullptr) return tr("the command line");
  return std::filesystem::path(source->path).filename().string() + ":" + std::to_string(line);
}

std::string Span::text() const {
  if (source == nullptr || line < 1 || end_line > std::ssize(source->line_starts)) return {};
  const std::size_t from = source->offset_of(line, column);
  return source->text.substr(from, source->offset_of(end_line, end_column) - from);
}

i18n::Text Span::comment() const {
  if (source == nullptr) return {};
  const std::string whole = comment_at(*source, line);
  std::string_view rest = whole;
  const auto take_words = [&] {
    const std::string_view words = rest.substr(0, next_tag(rest));
    rest.remove_prefix(words.size());
    return game::trimmed(words);
  };
  i18n::Text result{std::string(take_words())};
  while (!rest.empty()) {
    const std::string language(rest.substr(1, 2));
    rest.remove_prefix(4);
    if (const std::string_view words = take_words(); !words.empty()) run_on(result.tagged[language], words);
  }
  return result;
}

bool Span::starts_line() const {
  return source != nullptr &&
         source->line(line).find_first_not_of(" \t") + 1 == static_cast<std::size_t>(column);
}

Source& Sources::add(std::string path, std::string text) {
  Source& source = sources_.emplace_back(Source{std::move(path), std::move(text), {0}});
  for (std::size_t at = 0; at < source.text.size(); ++at) {
    if (source.text[at] == '\n') source.line_starts.push_back(at + 1);
  }
  return source;
}

}  // namespace gamec
