#include "driver/files.h"

#include "base/limits.h"
#include "driver/library.h"
#include "front/source_text.h"
#include "game/error.h"
#include "i18n/tr.h"
#include "storage/files.h"

namespace gamec::driver {
namespace {

namespace fs = std::filesystem;

// Each name that is not found costs a search of the whole library.
constexpr std::size_t most_errors_while_importing = 20;

std::string nearest_game(const std::string& name) {
  static const std::vector<std::string> names = [] {
    std::vector<std::string> all;
    for (const LibraryGame& game : library_games()) {
      all.push_back(game.about.id);
      all.insert(all.end(), game.about.names.begin(), game.about.names.end());
    }
    return all;
  }();
  const std::string hint = did_you_mean(name, names);
  return hint.empty() ? tr("`gamec list` shows the library's games") : hint;
}

bool is_too_large(const fs::path& path, std::uintmax_t size, Diagnostics& diagnostics) {
  if (size <= limits::file_bytes) return false;
  diagnostics.error("file-too-large", {&diagnostics.sources.add(path.string(), {}), 1, 1, 1, 1},
                    tr("this file has {} bytes, and a rule file may have {}", size, limits::file_bytes));
  return true;
}

}  // namespace

Source* read_source(const fs::path& path, const Span& asked_at, Diagnostics& diagnostics) {
  std::error_code failure;
  if (const std::uintmax_t size = fs::file_size(path, failure);
      !failure && is_too_large(path, size, diagnostics))
    return nullptr;
  try {
    return front::add_source(path.string(), storage::read_text_file(path), diagnostics);
  } catch (const game::Error& error) {
    diagnostics.error(
        "cannot-read", asked_at, error.what(),
        fs::is_directory(path, failure) ? tr("this is a folder; name the .game files in it") : "");
    return nullptr;
  }
}

bool Files::is_on_disk(const fs::path& path) const {
  return (reads_disk_ || is_in_library(path)) && !given_.contains(path.lexically_normal());
}

Source* Files::read(const fs::path& path, const Span& asked_at) {
  std::error_code failure;
  const fs::path plain = path.lexically_normal();
  const fs::path identity = is_on_disk(path) ? fs::weakly_canonical(path, failure) : plain;
  const auto [entry, is_new] = sources_.try_emplace(failure ? path : identity);
  if (is_new && is_on_disk(path)) {
    entry->second = read_source(path, asked_at, diagnostics_);
  } else if (is_new && !is_too_large(path, given_.at(plain).size(), diagnostics_)) {
    entry->second = front::add_source(path.string(), given_.at(plain), diagnostics_);
  }
  if (entry->second != nullptr && !is_in_library(path)) own_.try_emplace(plain, entry->second->text);
  return entry->second;
}

std::vector<fs::path> Files::paths() const {
  std::vector<fs::path> all;
  for (const auto& [path, source] : sources_) all.push_back(path);
  return all;
}

front::Workspace* Files::workspace() {
  if (workspace_) return &*workspace_;
  Source* prelude = read(library_root() / "stdlib" / "prelude.game", {});
  if (prelude == nullptr) return nullptr;
  prelude->is_prelude = true;
  return &workspace_.emplace(*prelude, std::bind_front(&Files::imported, this), diagnostics_);
}

const Source* Files::game(const std::string& path_or_name) {
  if (given_.contains(fs::path(path_or_name).lexically_normal())) return read(path_or_name, {});
  const bool is_path = path_or_name.ends_with(".game") || path_or_name.find('/') != std::string::npos;
  if (!is_path) {
    if (const std::optional<fs::path> found = find_in_library(path_or_name)) return read(*found, {});
  }
  std::error_code failure;
  if (is_path || fs::exists(path_or_name, failure)) return read(path_or_name, {});
  diagnostics_.error("unknown-game", {}, tr("there is no game called `{}`", path_or_name),
                     nearest_game(path_or_name));
  return nullptr;
}

// A file beside `from` hides one in the library, unless it is `from` itself.
const Source* Files::imported(const ast::Name& name, const Source& from) {
  if (diagnostics_.error_count() >= most_errors_while_importing) return nullptr;
  const fs::path beside =
      fs::path(from.path).parent_path() / (name.text.ends_with(".game") ? name.text : name.text + ".game");
  std::error_code failure;
  const bool is_beside =
      is_on_disk(beside) ? fs::exists(beside, failure) : given_.contains(beside.lexically_normal());
  const bool is_itself = is_on_disk(beside)
                             ? fs::equivalent(beside, from.path, failure)
                             : beside.lexically_normal() == fs::path(from.path).lexically_normal();
  if (is_beside && !is_itself) return read(beside, name.span);
  if (!in_library_.contains(name.text)) in_library_[name.text] = find_in_library(name.text);
  if (const std::optional<fs::path>& found = in_library_[name.text]) return read(*found, name.span);
  if (is_beside) return &from;
  diagnostics_.error("unknown-game", name.span,
                     tr("\"{}\" is neither beside this file nor in the library", name.text),
                     nearest_game(name.text));
  return nullptr;
}

}  // namespace gamec::driver
