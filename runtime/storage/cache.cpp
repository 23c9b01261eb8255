#include "storage/cache.h"

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <vector>

#include "game/error.h"
#include "storage/files.h"

namespace gamec::storage {
namespace {

constexpr std::size_t most_cached = 64;

// Empty if there is no home.
std::filesystem::path cache_folder() {
  const char* cache = std::getenv("XDG_CACHE_HOME");
  const char* home = std::getenv("HOME");
  if (cache != nullptr && *cache == '/') return std::filesystem::path(cache) / "gamec/studies";
  return home != nullptr && *home == '/' ? std::filesystem::path(home) / ".cache/gamec/studies" : "";
}

void forget_oldest(const std::filesystem::path& folder) {
  std::vector<std::pair<std::filesystem::file_time_type, std::filesystem::path>> files;
  for (const auto& entry : std::filesystem::directory_iterator(folder)) {
    if (entry.path().extension() == ".study") files.emplace_back(entry.last_write_time(), entry.path());
  }
  std::ranges::sort(files, std::greater());
  for (std::size_t index = most_cached; index < files.size(); ++index)
    std::filesystem::remove(files[index].second);
}

}  // namespace

std::string read_cached(const std::string& name) try {
  const std::filesystem::path folder = cache_folder();
  return folder.empty() ? "" : read_text_file(folder / (name + ".study"));
} catch (const game::Error&) {
  return {};
}

bool write_cached(const std::string& name, const std::string& text) try {
  const std::filesystem::path folder = cache_folder();
  if (folder.empty()) return false;
  std::filesystem::create_directories(folder);
  // Whatever is there is not to be followed or waited for.
  const std::filesystem::path path = folder / (name + ".study");
  if (!std::filesystem::is_regular_file(std::filesystem::symlink_status(path))) std::filesystem::remove(path);
  write_file(path, text);
  forget_oldest(folder);
  return true;
} catch (const game::Error&) {
  return false;
} catch (const std::filesystem::filesystem_error&) {
  return false;
}

}  // namespace gamec::storage
