#include "base/source.h"

#include <filesystem>

namespace gamec {
namespace {

std::size_t byte_of_column(std::string_view line, int column) {
  std::size_t at = 0;
  for (; at < line.size(); ++at) {
    const bool starts_character = (static_cast<unsigned char>(line[at]) & 0xc0) != 0x80;
    if (starts_character && --column <= 0) break;
  }
  return at;
}

std::string_view without_indent(std::string_view text) {
  return text.substr(std::min(text.find_first_not_of(" \t"), text.size()));
}

}  // namespace

std::string_view Source::line(int number) const {
  if (number < 1 || number > std::ssize(line_starts)) return {};
  const std::string_view rest = std::string_view(text).substr(line_starts[number - 1]);
  return rest.substr(0, rest.find('\n'));
}

std::string Span::short_place() const {
  if (source == nullptr) return "the command line";
  return std::filesystem::path(source->path).filename().string() + ":" + std::to_string(line);
}

std::string Span::text() const {
  if (source == nullptr || line < 1 || end_line > std::ssize(source->line_starts)) return {};
  const std::size_t from = source->line_starts[line - 1] + byte_of_column(source->line(line), column);
  const std::size_t to =
      source->line_starts[end_line - 1] + byte_of_column(source->line(end_line), end_column);
  return source->text.substr(from, to - from);
}

std::string Span::comment() const {
  if (source == nullptr) return {};
  std::string result;
  for (int above = line - 1; without_indent(source->line(above)).starts_with("//"); --above) {
    if (!result.empty()) result.insert(0, " ");
    result.insert(0, without_indent(without_indent(source->line(above)).substr(2)));
  }
  if (!result.empty()) return result;
  const std::string_view own = source->line(line);
  const std::size_t slashes = own.find(" //");
  return slashes == std::string_view::npos ? "" : std::string(without_indent(own.substr(slashes + 3)));
}

Source& Sources::add(std::string path, std::string text) {
  Source& source = sources_.emplace_back(Source{std::move(path), std::move(text), {0}});
  for (std::size_t at = 0; at < source.text.size(); ++at) {
    if (source.text[at] == '\n') source.line_starts.push_back(at + 1);
  }
  return source;
}

}  // namespace gamec
