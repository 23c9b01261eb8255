// A session as a page plays it: by tapping, with one screen for all, and with the computer thinking
// elsewhere.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "page/selection.h"
#include "session/session.h"

namespace gamec::page {

// Whom the game is waiting for. A `roll` is a move of chance that a person sets off.
enum class Awaited : std::uint8_t { nobody, person, roll, chance, computer };

// Its functions throw game::Error, and then the game is as it was.
class Table {
 public:
  // The source of the rules names the rule file, if it is not in the library, and gives the value that each
  // option has in a saved game that leaves it out.
  Table(session::Rules rules, std::uint64_t seed);

  [[nodiscard]] const session::Session& session() const { return session_; }
  [[nodiscard]] const Selection& selection() const { return selection_; }
  [[nodiscard]] Awaited awaited() const;
  [[nodiscard]] bool can_undo() const;
  [[nodiscard]] bool can_redo() const;

  // The person to whom the screen must be passed before anything more is shown.
  [[nodiscard]] std::optional<int> handover() const;
  void take_over();

  void tap(const std::string& cell);
  void choose(const std::string& label);
  void turn_to(std::size_t form);
  void select(Selection selection) { selection_ = std::move(selection); }
  void play(const std::string& move);
  void let_chance_move();
  // Meets any fault that chance could, and leaves the game as it is.
  void rehearse_chance() const;

  // One of session::commands.
  void command(session::Reply (*run)(session::Session&, const std::string&), const std::string& argument);

  // With `stranded`, also the moves that changed rules have cut off.
  [[nodiscard]] std::string saved_game(bool stranded) const;
  // Refuses another game, other options, or any move that does not fit. `origin` names the text in errors.
  void load(std::string_view text, const std::string& origin);
  // Plays as many of the moves as fit. Returns why the next does not, or nothing if all do.
  std::string resume(std::string_view text);

  // What the computer would play in a saved game: for a seat of its own, or as a hint to the person to move.
  game::Move think(std::string_view text, const std::string& strength, bool is_hint);

 private:
  [[nodiscard]] game::Sight sight_to_move() const;
  void require_chance() const;
  void attempt(const std::optional<std::string>& move);

  session::Session session_;
  Selection selection_;
  game::Viewer holder_;  // who last took the screen
  bool has_undone_ = false;
};

}  // namespace gamec::page
