// Sees to it that no game is lost: neither the one in play, nor a saved one that it would replace.
#pragma once

#include <filesystem>
#include <functional>
#include <set>
#include <string>

#include "game/record.h"
#include "records/game.h"

namespace gamec::session {

class Session;

// The game in play, with the name of its rule file.
game::Record record_of(const Session& session);

// Its functions throw game::Error.
class Keeper {
 public:
  // For a person at a keyboard: an unsaved game is kept in the folder of unsaved games.
  bool keeps_copies = false;
  // Puts a question of yes or no. Empty if nobody can be asked.
  std::function<bool(const std::string&)> confirm;

  // Brings the copy up to date, or removes it if the game is as it was saved.
  void keep(const Session& session);

  // Before the game is left or replaced. True if a copy holds it. If none can be made, it asks.
  bool secure(const Session& session);
  [[nodiscard]] const std::filesystem::path& copy() const { return copy_; }

  // Another game is in play now, loaded from `origin` unless that is empty. The last one's copy stays.
  void begin(const Session& session, const std::filesystem::path& origin = {});

  // It came from another program's record, which is never written over unasked, since its comments are not
  // kept.
  void begin_from_record(const Session& session, records::Tags tags);
  [[nodiscard]] std::string record_text(const Session& session, records::Format format,
                                        const abi::MoveNotation* moves = nullptr) const;

  // In the format that the name's ending asks for, if any. Returns what to tell the player.
  std::string save(const Session& session, const std::filesystem::path& path);

 private:
  [[nodiscard]] std::filesystem::path make_way(const std::filesystem::path& path,
                                               const game::Record& record) const;

  std::filesystem::path copy_;
  std::string copied_;              // the text of the game as it was last copied
  std::string saved_;               // and as it was last saved or loaded
  std::set<std::size_t> versions_;  // hashes of the files that it was loaded from or saved as
  records::Tags tags_;              // of the record that it came from
  std::string recorded_;            // and its text as it was then
  bool was_cut_ = false;
};

}  // namespace gamec::session
