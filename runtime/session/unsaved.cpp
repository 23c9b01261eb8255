#include "session/unsaved.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <cstdlib>
#include <ctime>
#include <random>

#include "game/error.h"
#include "storage/files.h"
#include "storage/saved_games.h"

namespace gamec::session {
namespace {

namespace fs = std::filesystem;

// Empty if there is no home.
fs::path folder() {
  const char* state = std::getenv("XDG_STATE_HOME");
  const char* home = std::getenv("HOME");
  if (state != nullptr && *state == '/') return fs::path(state) / "gamec/unsaved";
  return home != nullptr && *home != '\0' ? fs::absolute(home) / ".local/state/gamec/unsaved" : fs::path();
}

std::string time_text(std::time_t time, const char* format) {
  std::tm local{};
  std::array<char, 32> text{};
  return {text.data(), std::strftime(text.data(), text.size(), format, localtime_r(&time, &local))};
}

}  // namespace

std::vector<UnsavedGame> unsaved_games() {
  std::vector<std::pair<fs::file_time_type, fs::path>> files;
  std::error_code problem;
  for (fs::directory_iterator entry(folder(), problem), end; entry != end; entry.increment(problem)) {
    if (entry->path().extension() == ".saved") files.emplace_back(entry->last_write_time(problem), *entry);
  }
  std::ranges::sort(files, std::greater());
  std::vector<UnsavedGame> games;
  for (const auto& [time, path] : files) {
    try {
      const game::Record record = storage::load_record(path);
      const auto when = std::chrono::system_clock::to_time_t(std::chrono::file_clock::to_sys(time));
      games.push_back({path, record.game, tr("{}, {}", summary_of(record), time_text(when, "%F %R"))});
    } catch (const game::Error&) {
      continue;
    }
  }
  return games;
}

bool is_unsaved_game(const fs::path& path) {
  std::error_code ignored;
  return path.extension() == ".saved" && fs::equivalent(fs::absolute(path).parent_path(), folder(), ignored);
}

fs::path new_unsaved_path() {
  const fs::path place = folder();
  if (place.empty()) throw game::Error(tr("neither HOME nor XDG_STATE_HOME is set"));
  std::error_code problem;
  // A saved game holds every secret.
  if (fs::create_directories(place, problem)) fs::permissions(place, fs::perms::owner_all, problem);
  if (problem) throw game::Error(tr("cannot make {}: {}", place.string(), storage::reason_of(problem)));
  return place /
         fmt::format("{}-{:08x}.saved", time_text(std::time(nullptr), "%F-%H%M"), std::random_device()());
}

std::string summary_of(const game::Record& record) {
  return tr_n("{}, {} move", "{}, {} moves", record.moves.size(), record.game, record.moves.size());
}

}  // namespace gamec::session
