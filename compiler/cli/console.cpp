#include "cli/console.h"

#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <system_error>

#include "base/render.h"
#include "game/interrupt.h"
#include "game/text.h"
#include "storage/files.h"

namespace gamec::cli {
namespace {

std::string_view environment(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? "" : value;
}

void print_aside(const std::string& text) {
  std::fflush(stdout);
  std::fputs(text.c_str(), stderr);
  if (!text.ends_with('\n')) std::fputc('\n', stderr);
}

}  // namespace

bool is_terminal(std::FILE* stream) { return isatty(fileno(stream)) != 0 && environment("TERM") != "dumb"; }

bool wants_colour(std::FILE* stream) { return is_terminal(stream) && environment("NO_COLOR").empty(); }

void print(std::string_view text) {
  if (!text.empty()) std::fwrite(text.data(), 1, text.size(), stdout);
}

void print_line(std::string_view text) { print(std::string(text) + '\n'); }

void flush_output() {
  if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0) {
    throw std::runtime_error(tr("cannot write the output: {}", storage::reason_of(errno)));
  }
}

void print_error(std::string_view message) {
  print_aside((wants_colour(stderr) ? "\033[1;31merror:\033[0m " : "error: ") + game::printable(message));
}

void print_diagnostics(const Diagnostics& diagnostics) {
  if (!diagnostics.all().empty()) print_aside(render(diagnostics.all(), wants_colour(stderr)));
}

void end_if_interrupted() {
  if (!game::interrupted()) return;
  print_aside(tr("interrupted before the work was finished"));
  game::pass_on_interrupt();
}

}  // namespace gamec::cli
