#include "driver/library.h"

#include <algorithm>

#include "driver/files.h"
#include "resolve/notes.h"
#include "syntax/parse.h"

namespace gamec::driver {
namespace {

namespace fs = std::filesystem;

// Parsing is the slow part, so a file that lacks `needle` is passed over.
std::optional<abi::About> read_about(const fs::path& path, const std::string& needle) {
  Diagnostics ignored;
  const Source* source = read_source(path, {}, ignored);
  if (source == nullptr || source->text.find(needle) == std::string::npos) return std::nullopt;
  const ast::File file = syntax::parse_file(*source, ignored);
  return file.is_whole && !file.names.empty() ? std::optional(resolve::about(file)) : std::nullopt;
}

fs::path& chosen_root() {
  static fs::path root = [] {
    std::error_code failure;
    const fs::path installed =
        fs::read_symlink("/proc/self/exe", failure).parent_path().parent_path() / "share" / "gamec";
    return fs::exists(installed / "stdlib", failure) ? installed : fs::path(GAMEC_SOURCE_ROOT);
  }();
  return root;
}

}  // namespace

const fs::path& library_root() { return chosen_root(); }

fs::path resource_folder() {
  std::error_code failure;
  const fs::path here = fs::read_symlink("/proc/self/exe", failure).parent_path();
  return (fs::exists(here / "lib/gamec", failure) ? here : here.parent_path()) /
         "lib/gamec";  // or a build tree
}

void set_library_root(fs::path root) { chosen_root() = std::move(root); }

std::vector<fs::path> library_files() {
  std::vector<fs::path> all;
  for (const char* folder : {"stdlib", "examples"}) {
    std::vector<fs::path> found;
    std::error_code missing;
    for (const auto& entry : fs::recursive_directory_iterator(library_root() / folder, missing)) {
      if (entry.path().extension() == ".game") found.push_back(entry.path());
    }
    std::ranges::sort(found);
    all.insert(all.end(), found.begin(), found.end());
  }
  return all;
}

bool is_in_library(const fs::path& path) {
  const fs::path below = path.lexically_relative(library_root());
  return !below.empty() && (*below.begin() == "stdlib" || *below.begin() == "examples");
}

std::vector<LibraryGame> library_games() {
  std::vector<LibraryGame> games;
  for (const fs::path& path : library_files()) {
    const bool is_example = *path.lexically_relative(library_root()).begin() == "examples";
    if (const auto about = read_about(path, "game"))
      games.push_back({*about, path.parent_path().filename(), path, is_example});
  }
  return games;
}

std::vector<std::string> notated_games() {
  std::vector<std::string> ids;
  for (const fs::path& path : library_files()) {
    if (const auto about = read_about(path, "notation games:")) ids.push_back(about->id);
  }
  return ids;
}

std::optional<fs::path> find_in_library(const std::string& name) {
  static const std::vector<fs::path> files = library_files();
  for (const fs::path& path : files) {
    if (path.stem() == name) return path;
  }
  for (const fs::path& path : files) {
    const std::optional<abi::About> about = read_about(path, '"' + name + '"');
    if (about && std::ranges::count(about->names, name) > 0) return path;
  }
  return std::nullopt;
}

}  // namespace gamec::driver
