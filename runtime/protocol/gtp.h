// The Go Text Protocol, version 2, for any game of two players without chance or secrets.
#pragma once

#include <array>
#include <map>

#include "protocol/gtp_board.h"

namespace gamec::protocol {

class Gtp {
 public:
  // Throws game::Error if the game does not fit.
  Gtp(session::Compile compile, const session::Rules& rules, Settings settings, Print print);

  // False after `quit`.
  bool execute(std::string_view line);
  void refuse(const std::string& why) { answer('?', {}, why); }

 private:
  using Words = std::vector<std::string>;
  struct Command {
    std::size_t arguments;  // at least
    std::function<std::string(const Words&)> run;
  };
  struct Clock {
    double seconds = no_clock;
    std::int64_t stones = 0;  // to be played in them; none in main time
  };

  void add_board_commands();
  void add_play_commands();
  void answer(char sign, const std::string& id, const std::string& text);
  [[nodiscard]] int player_named(const std::string& colour) const;
  [[nodiscard]] game::Options option_of_tag(const std::string& tag, const std::string& value) const;
  std::string place_handicap(const std::vector<int>& bits);
  std::string load_sgf(const Words& words);
  std::string generate(int player, bool plays);
  [[nodiscard]] double seconds_for(const game::Match& match) const;
  void charge(int player, double seconds);

  GtpBoard board_;
  Settings settings_;
  Print print_;
  std::map<std::string, Command> commands_;
  Clock first_;
  Clock overtime_{0, 0};
  std::array<Clock, 2> clocks_;
};

}  // namespace gamec::protocol
