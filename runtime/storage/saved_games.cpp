#include "storage/saved_games.h"

#include "game/error.h"
#include "game/text.h"
#include "storage/files.h"

namespace gamec::storage {
namespace {

namespace fs = std::filesystem;

fs::path folder_of(const fs::path& path) { return fs::absolute(path).parent_path(); }

}  // namespace

void save_record(const fs::path& path, game::Record record) {
  std::error_code ignored;
  if (!record.file.empty()) record.file = fs::proximate(fs::absolute(record.file), folder_of(path), ignored);
  require_record_replaceable(path);
  const std::string text = game::record_text(record);
  const auto refusal = [&](const std::string& why) {
    return game::Error(
        tr("cannot write {}, since it could not be loaded: {}", game::printable(path.string()), why));
  };
  if (text.size() > largest_text_file)
    throw refusal(tr("it is larger than 16 MB; `:position` prints the position"));
  try {
    game::read_record(text, path.string());
  } catch (const game::Error& error) {
    throw refusal(error.what());
  }
  write_file(path, text);
}

void require_record_replaceable(const fs::path& path) {
  require_replaceable(path, game::record_signature, tr("a saved game"));
}

game::Record load_record(const fs::path& path) {
  game::Record record = game::read_record(read_text_file(path), path.string());
  if (!record.file.empty()) record.file = folder_of(path) / record.file;
  return record;
}

}  // namespace gamec::storage
