// A game at a table: who sits where, who is watching, and what a line of input does.
#pragma once

#include <atomic>
#include <map>
#include <random>
#include <string>
#include <vector>

#include "game/match.h"
#include "game/sight.h"
#include "notation/moves.h"
#include "search/opponent.h"
#include "session/keeper.h"
#include "session/rules.h"

namespace gamec::session {

struct Reply {
  std::string text;
  std::vector<int> marks;  // cells to point out on the board
  bool redraw = false;
  bool quit = false;
};

// The seat of someone at the keyboard. Any other is named by the computer's strength.
inline constexpr std::string_view person = "person";

// "computer", or nothing, is the usual strength. Throws game::Error.
search::Strength read_strength(std::string_view typed);

class Session {
 public:
  struct Settings {
    // For people: chance and the computer move by themselves, and the view follows whoever is to move.
    bool automatic = false;
    std::uint64_t seed = 0;
  };

  Session(Compile compile, Rules rules, game::Match match, Settings settings);

  // A move, or a command after a colon. Throws game::Error, and then nothing has changed.
  Reply execute(std::string_view line);
  // Only a move. `is_command` says that the text is also a command's name, for a refusal to point out.
  Reply play(const std::string& typed, bool is_command = false);

  [[nodiscard]] const Rules& rules() const { return rules_; }
  [[nodiscard]] const abi::Description& description() const { return *rules_.description; }
  [[nodiscard]] const game::Match& match() const { return match_; }
  [[nodiscard]] const notation::MoveReader& reader() const { return reader_; }
  [[nodiscard]] bool automatic() const { return automatic_; }

  [[nodiscard]] Rules compile(const Source& source) const { return compile_(source); }
  // To an earlier or later point of the same game. Chance will give again what it gave before.
  void travel_to(game::Match match);
  // For a match of the present rules.
  void replace(game::Match match);
  // `stranded` are the moves that the new rules cut off. They are kept until the match next changes.
  void replace(Rules rules, game::Match match, std::vector<game::Record::Entry> stranded = {});
  [[nodiscard]] const std::vector<game::Record::Entry>& stranded() const { return stranded_; }

  [[nodiscard]] std::string seat(int player) const;
  void set_seat(int player, const std::string& who);
  [[nodiscard]] bool is_person(int decider) const {
    return decider != abi::chance && seat(decider) == person;
  }
  [[nodiscard]] bool moves_by_itself() const {
    return automatic_ && !match_.over() && !is_person(match_.decider());
  }

  // For a front end that must not block: it can prepare these in slices. Otherwise the first search does.
  search::Studies& studies();

  // What the computer would try first in the viewer's place, who must see a move. Setting `interrupted` cuts
  // the search short.
  search::Choice advise(std::string_view strength);
  // Lets chance or the computer move, unless it is interrupted. No strength means that of the seat.
  Reply play_for_decider(std::string_view strength = {});
  std::atomic<bool> interrupted = false;

  [[nodiscard]] game::Viewer viewer() const;
  // A player's name; "all" for the referee; or "auto", to follow whoever is to move.
  void set_view(const std::string& who);
  // All that the viewer may be shown.
  [[nodiscard]] game::Sight sight() const { return {match_, viewer()}; }

  // "white plays e2-e4", as the viewer sees it.
  [[nodiscard]] std::string last_move_told() const;

  // Runs an action, keeping the moves out of a Fault while they are secret.
  Reply discreetly(const std::function<Reply()>& action) const;

  int width = 80;  // of the text in replies
  Keeper keeper;

 private:
  [[nodiscard]] std::optional<game::Move> move_attempted(const std::string& typed) const;
  [[nodiscard]] const game::Move* dealt_before() const;
  search::Resources resources_for(const search::Strength& strength);
  void advance(const game::Move& move);

  Compile compile_;
  Rules rules_;
  std::shared_ptr<search::Studies> studies_;  // of those rules, once the computer has had to think
  game::Match match_;
  notation::MoveReader reader_{notation::MoveReader::Source::typed};
  bool automatic_;
  std::mt19937_64 random_;
  // Players are kept by name, since new rules may reorder them.
  std::map<std::string, std::string> seats_;
  std::optional<std::string> watcher_;
  bool view_follows_turn_;
  std::vector<game::Record::Entry> stranded_;
  std::vector<game::Move> dealt_;  // chance's moves, as far as the game had got before any was taken back
};

}  // namespace gamec::session
