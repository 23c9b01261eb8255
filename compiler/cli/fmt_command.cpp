#include <algorithm>
#include <fstream>

#include "cli/commands.h"
#include "cli/console.h"
#include "cli/loaded_game.h"
#include "driver/files.h"
#include "game/error.h"
#include "game/text.h"
#include "storage/files.h"
#include "workbench/formatting.h"

namespace gamec::cli {
namespace {

struct FmtArguments {
  std::vector<std::string> files;
  bool check = false;
};

int format_file(const std::string& path, bool check) {
  Diagnostics diagnostics;
  const Source* source = driver::read_source(path, {}, diagnostics);
  const std::optional<std::string> tidy =
      source == nullptr ? std::nullopt : workbench::formatted(*source, diagnostics);
  print_diagnostics(diagnostics);
  if (!tidy) return exit_status(diagnostics);
  std::ifstream saved(path, std::ios::binary);
  if (*tidy == std::string(std::istreambuf_iterator<char>(saved), {})) return exit_success;
  try {
    if (!check) storage::write_file(path == "-" ? "./-" : path, *tidy);
  } catch (const game::Error& error) {
    print_error(error.what());
    return exit_fault;
  }
  print_line(game::printable(check ? tr("not formatted: {}", path) : tr("formatted {}", path)));
  return check ? exit_fault : exit_success;
}

}  // namespace

Command fmt_command() {
  const auto arguments = std::make_shared<FmtArguments>();
  return {"fmt",
          tr("Tidy the layout and punctuation of rule files"),
          {required(texts("FILE", arguments->files, tr("The .game files to rewrite"))),
           flag("--check", arguments->check, tr("Change nothing, and fail if a file is not tidy"))},
          [arguments] {
            int status = exit_success;
            for (const std::string& path : arguments->files)
              status = std::max(status, format_file(path, arguments->check));
            return status;
          }};
}

}  // namespace gamec::cli
