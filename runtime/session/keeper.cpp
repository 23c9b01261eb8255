#include "session/keeper.h"

#include <algorithm>
#include <utility>

#include "game/error.h"
#include "game/text.h"
#include "records/writing.h"
#include "session/session.h"
#include "session/unsaved.h"
#include "storage/files.h"
#include "storage/saved_games.h"

namespace gamec::session {
namespace {

namespace fs = std::filesystem;

std::size_t hash_of_file(const fs::path& path) {
  return std::hash<std::string>()(storage::read_text_file(path));
}

bool carries_on(const game::Record& later, const game::Record& earlier) {
  const auto move = &game::Record::Entry::move;
  return later.game == earlier.game && later.options == earlier.options &&
         later.position == earlier.position &&
         (earlier.resigner.empty() ||
          (later.resigner == earlier.resigner && later.moves.size() == earlier.moves.size())) &&
         std::ranges::mismatch(earlier.moves, later.moves, {}, move, move).in1 == earlier.moves.end();
}

fs::path backed_up(const fs::path& path) {
  fs::path backup;
  std::error_code problem;
  for (int number = 1; backup.empty() || fs::exists(fs::symlink_status(backup, problem)); ++number)
    backup = path.string() + ".~" + std::to_string(number) + "~";
  if (fs::copy_file(path, backup, problem)) return backup;
  const std::string why = storage::reason_of(problem);
  fs::remove(backup, problem);
  throw game::Error(tr("cannot write {}: {}", game::printable(backup.string()), why));
}

}  // namespace

game::Record record_of(const Session& session) {
  game::Record record = game::record_of(session.match());
  std::error_code ignored;
  const std::string& game = session.rules().source.game;
  if (fs::is_regular_file(game, ignored)) record.file = game;
  return record;
}

void Keeper::keep(const Session& session) {
  if (!keeps_copies) return;
  // When new rules cut moves off, the copy that has them all is left as it is.
  const bool is_cut = !session.stranded().empty();
  if (!std::exchange(was_cut_, is_cut) && is_cut) copy_.clear();
  const auto is_chosen = [](const game::Ply& ply) { return ply.decider != abi::chance; };
  if (std::ranges::none_of(session.match().past(), is_chosen)) return;

  const game::Record record = record_of(session);
  std::string text = game::record_text(record);
  std::error_code ignored;
  if (text == saved_) {
    fs::remove(std::exchange(copy_, {}), ignored);
  } else if (text != copied_ || !fs::exists(copy_, ignored)) {
    if (!fs::exists(copy_, ignored)) copy_ = new_unsaved_path();
    storage::save_record(copy_, record);
    copied_ = std::move(text);
  }
}

bool Keeper::secure(const Session& session) {
  try {
    keep(session);
    return !copy_.empty();
  } catch (const game::Error& error) {
    if (confirm &&
        !confirm(tr("The game is not saved, and no copy can be kept: {}.\nDrop it?", error.what())))
      throw game::Error(tr("The game goes on; `:save FILE` saves it."));
    return false;
  }
}

void Keeper::begin(const Session& session, const fs::path& origin) {
  copy_.clear();
  saved_.clear();
  versions_.clear();
  tags_.clear();
  if (origin.empty()) return;
  const std::string text = game::record_text(record_of(session));
  if (!keeps_copies || !is_unsaved_game(origin)) {
    saved_ = text;
    versions_.insert(hash_of_file(origin));
    return;
  }
  // Under a new name, in case the game is still in play in another terminal too.
  const fs::path name = new_unsaved_path();
  std::error_code problem;
  fs::rename(origin, name, problem);
  if (problem) return;
  copy_ = name;
  copied_ = text;
}

void Keeper::begin_from_record(const Session& session, records::Tags tags) {
  begin(session);
  saved_ = recorded_ = game::record_text(record_of(session));
  tags_ = std::move(tags);
}

std::string Keeper::record_text(const Session& session, records::Format format,
                                const abi::MoveNotation* moves) const {
  const bool is_as_read = recorded_ == game::record_text(record_of(session));
  return records::record_text(session.match(), {format, moves, tags_, is_as_read, session.rules().in_check});
}

// Returns where the old file was put, if anywhere.
fs::path Keeper::make_way(const fs::path& path, const game::Record& record) const {
  // A file with the ending of a record is one, though it may be in any state.
  if (!records::format_of(path.extension().string())) storage::require_record_replaceable(path);
  if (!storage::would_replace(path) || versions_.contains(hash_of_file(path))) return {};
  std::optional<game::Record> old;
  try {
    old = storage::load_record(path);
    if (carries_on(record, *old)) return {};
  } catch (const game::Error&) {
    old.reset();  // damaged, or of a later version, and someone's game all the same
  }
  const std::string finding =
      game::printable(old ? tr("{} holds another saved game ({})", path.string(), summary_of(*old))
                          : tr("{} holds another saved game", path.string()));
  if (confirm) {
    if (!confirm(tr("{}. Replace it?", finding))) throw game::Error(tr("Not saved."));
    return {};
  }
  // A script that runs again may well mean to replace its own file, but hardly that of other rules.
  if (old && old->game != record.game)
    throw game::Error(tr("{}; remove it, or choose another name", finding));
  return backed_up(path);
}

std::string Keeper::save(const Session& session, const fs::path& path) {
  const game::Record record = record_of(session);
  const bool replaces = storage::would_replace(path);
  const std::optional<records::Format> format = records::format_of(path.extension().string());
  const std::string text = format ? record_text(session, *format) : "";
  const fs::path backup = make_way(path, record);
  try {
    format ? storage::write_file(path, text) : storage::save_record(path, record);
  } catch (const game::Error&) {
    std::error_code ignored;
    fs::remove(backup, ignored);
    throw;
  }
  // What went to a device or a pipe cannot be loaded again.
  if (storage::would_replace(path)) {
    saved_ = game::record_text(record);
    versions_.insert(hash_of_file(path));
    if (std::error_code ignored; fs::equivalent(path, copy_, ignored)) copy_.clear();
  }
  if (!backup.empty())
    return tr("Saved to {}; the game that was there is now {}.", path.string(), backup.string());
  return replaces ? tr("Saved to {}, in place of what was there.", path.string())
                  : tr("Saved to {}.", path.string());
}

}  // namespace gamec::session
