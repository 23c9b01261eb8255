// The Universal Chess Interface, for any game of two players without chance or secrets.
#pragma once

#include <mutex>

#include "notation/moves.h"
#include "protocol/uci_search.h"

namespace gamec::protocol {

class Uci {
 public:
  // Throws game::Error if the game does not fit.
  Uci(session::Compile compile, const session::Rules& rules, Settings settings, Print print);

  // False after `quit`.
  bool execute(std::string_view line);
  void refuse(const std::string& why);

 private:
  using Words = std::span<const std::string>;

  void say(const std::string& line);
  void introduce();
  void get_ready();
  void set_option(Words words);
  void use(session::Rules rules);
  void set_position(Words words);
  [[nodiscard]] game::Match replayed(const session::Rules& rules, Words words);
  void go(Words words);
  [[nodiscard]] game::Move read_move(const game::Match& match, const std::string& text);

  session::Compile compile_;
  Settings settings_;
  Print print_;
  std::mutex printing_;
  std::unique_ptr<Thinker> thinker_;
  std::unique_ptr<Thinker> lenient_;  // by rules that go on past an end which the client does not claim
  std::optional<game::Match> match_;  // none after a position that was refused
  bool is_lenient_ = false;
  bool names_variant_ = false;  // as the clients of Fairy-Stockfish do, which number rows from 1
  notation::MoveReader reader_{notation::MoveReader::Source::engine};
  std::atomic<bool> is_searching_ = false;
  std::optional<UciSearch> search_;  // last, since it uses the others until it ends
};

}  // namespace gamec::protocol
