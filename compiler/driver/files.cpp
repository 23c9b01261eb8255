#include "driver/files.h"

#include <fmt/format.h>

#include "driver/library.h"
#include "driver/source_text.h"
#include "syntax/parse.h"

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
  return hint.empty() ? "`gamec list` shows the library's games" : hint;
}

}  // namespace

const ast::File* Files::parsed(const fs::path& path, const Span& asked_at, bool is_prelude) {
  std::error_code failure;
  const fs::path identity = fs::weakly_canonical(path, failure);
  const auto [entry, is_new] = files_.try_emplace(failure ? path : identity);
  std::optional<ast::File>& file = entry->second;
  if (is_new) {
    if (Source* source = read_source(path, asked_at, diagnostics_)) {
      source->is_prelude = is_prelude;
      file = syntax::parse_file(*source, diagnostics_);
    }
  }
  return file ? &*file : nullptr;
}

const ast::File* Files::prelude() { return parsed(library_root() / "stdlib" / "prelude.game", {}, true); }

const ast::File* Files::game(const std::string& path_or_name) {
  const bool is_path = path_or_name.ends_with(".game") || path_or_name.find('/') != std::string::npos;
  if (!is_path) {
    if (const std::optional<fs::path> found = find_in_library(path_or_name)) return parsed(*found, {});
  }
  std::error_code failure;
  if (is_path || fs::exists(path_or_name, failure)) return parsed(path_or_name, {});
  diagnostics_.error("unknown-game", {}, fmt::format("there is no game called `{}`", path_or_name),
                     nearest_game(path_or_name));
  return nullptr;
}

const ast::File* Files::imported(const ast::Name& name, const ast::File& from) {
  if (diagnostics_.error_count() >= most_errors_while_importing) return nullptr;
  const fs::path beside = fs::path(from.source->path).parent_path() /
                          (name.text.ends_with(".game") ? name.text : name.text + ".game");
  std::error_code failure;
  const bool is_beside = fs::exists(beside, failure);
  if (is_beside && !fs::equivalent(beside, from.source->path, failure)) return parsed(beside, name.span);
  if (!in_library_.contains(name.text)) in_library_[name.text] = find_in_library(name.text);
  if (const std::optional<fs::path>& found = in_library_[name.text]) return parsed(*found, name.span);
  if (is_beside) return &from;
  diagnostics_.error("unknown-game", name.span,
                     fmt::format("\"{}\" is neither beside this file nor in the library", name.text),
                     nearest_game(name.text));
  return nullptr;
}

}  // namespace gamec::driver
