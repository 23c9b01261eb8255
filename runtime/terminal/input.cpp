#include "terminal/input.h"

#include <cstdio>

#include "game/error.h"
#include "i18n/tr.h"

namespace gamec::terminal {

std::optional<std::string> read_plain_line() {
  constexpr std::size_t longest_line = 1 << 20;
  std::string line;
  int next = 0;
  while ((next = std::getchar()) != EOF && next != '\n') {
    if (line.size() <= longest_line) line += static_cast<char>(next);
  }
  if (line.size() > longest_line) throw game::Error(tr("the line is longer than a megabyte"));
  if (next == EOF && line.empty()) return std::nullopt;
  return line;
}

}  // namespace gamec::terminal
