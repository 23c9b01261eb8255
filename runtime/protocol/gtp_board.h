// The game that a client of the Go Text Protocol sets up: its options, first stones and moves.
#pragma once

#include "protocol/thinker.h"
#include "records/game.h"

namespace gamec::protocol {

// Whatever throws game::Error has changed nothing.
class GtpBoard {
 public:
  GtpBoard(session::Compile compile, session::Rules rules);

  [[nodiscard]] Thinker& thinker() const { return *thinker_; }
  [[nodiscard]] const game::Match& match() const { return match_; }
  [[nodiscard]] const abi::Description& description() const { return match_.description(); }
  [[nodiscard]] bool is_empty() const { return moves_.empty() && first_.empty(); }

  // The moves so far are played again by the new rules, unless it `clears` the board.
  void set_options(const game::Options& options, bool clears);
  void clear();
  void set_handicap(const std::vector<int>& bits);
  void load(const records::Game& record);

  // The colours may move in any order. The match after the passes that this takes, if the rules allow it.
  [[nodiscard]] std::optional<game::Match> with_turn_of(int player) const;
  void play(int player, const std::string& vertex);
  void undo();

  // Columns skip the letter I, except on a board of hexagons. A move that is not one cell has its own text.
  [[nodiscard]] std::string vertex_of(int bit) const;
  [[nodiscard]] std::string vertex_of(const game::Move& move) const;
  [[nodiscard]] const abi::Cell* cell_of(const std::string& vertex) const;

 private:
  using Moves = std::vector<std::pair<int, std::string>>;  // each player, with the move's own text

  void rebuild(session::Rules rules, std::string first, Moves moves);

  session::Compile compile_;
  std::unique_ptr<Thinker> thinker_;
  game::Match match_;
  std::string first_;  // the first position, unless it is the set-up
  Moves moves_;
};

}  // namespace gamec::protocol
