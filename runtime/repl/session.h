// What a line of input does to a game.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "game/match.h"

namespace gamec::repl {

struct Reply {
  std::string text;
  std::vector<int> marks;  // cells to point out on the board
  bool quit = false;
};

class Session {
 public:
  explicit Session(game::Match match) : match_(std::move(match)) {}

  // A move, or a command after a colon. Throws game::Error, and then nothing has changed.
  Reply execute(std::string_view line);

  [[nodiscard]] const game::Match& match() const { return match_; }
  [[nodiscard]] game::Viewer viewer() const { return viewer_; }
  // None if another player is to move, whose moves would tell what that player knows.
  [[nodiscard]] std::span<const game::Move> visible_moves() const;

 private:
  game::Match match_;
  game::Viewer viewer_;
};

}  // namespace gamec::repl
