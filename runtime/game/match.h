// One game in play: its position, its legal moves, its past and its result.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "abi/description.h"
#include "abi/engine.h"
#include "game/history.h"
#include "game/move.h"
#include "game/state.h"

namespace gamec::game {

struct Verdict {
  std::vector<int> winners;  // none in a draw
  int end = 0;               // an index of Description::ends

  // From what gamec_engine::judge returned for a finished game.
  static Verdict decode(std::int64_t verdict);
};

// A move that has been played.
struct Ply {
  State before;
  Move move;
  int decider = 0;  // a player, or abi::chance
  bool concealed = false;
};

// Someone who watches: a player, or else the referee, who sees everything.
using Viewer = std::optional<int>;

// What an engine's negative result means.
std::string failure_text(const abi::Description& description, std::int64_t failure);

// A copy is an independent game. The description and the engine's context must outlive it.
// Anything that runs the rules may throw Fault, and then leaves the match as it was.
class Match {
 public:
  Match(const abi::Description& description, const gamec_engine& engine);
  // From a position that `read_position` gave.
  Match(const abi::Description& description, const gamec_engine& engine, State position);

  [[nodiscard]] const abi::Description& description() const { return *description_; }
  [[nodiscard]] const gamec_engine& engine() const { return engine_; }
  [[nodiscard]] const State& state() const { return state_; }
  [[nodiscard]] const History& history() const { return history_; }
  [[nodiscard]] const State& first_state() const { return past_.empty() ? state_ : past_.front().before; }
  [[nodiscard]] const std::vector<Ply>& past() const { return past_; }

  // In the same order with every engine. None when the game is over.
  [[nodiscard]] const std::vector<Move>& moves() const { return prospects_.moves; }
  [[nodiscard]] const std::optional<Verdict>& verdict() const { return prospects_.verdict; }
  [[nodiscard]] bool over() const { return prospects_.verdict.has_value(); }
  [[nodiscard]] int decider() const;  // a player, or abi::chance
  [[nodiscard]] std::string text(MoveView move) const { return move_text(*description_, move); }

  // The legal move that someone typed, if any. Throws Error if it names no cell or could be several moves.
  [[nodiscard]] std::optional<Move> find(std::string_view typed) const;

  void play(const Move& move);        // one of moves()
  void play(std::string_view typed);  // throws Error unless it is legal

  // False when there is no move to take back, or to play again.
  bool undo();
  bool redo();

  // True if something may be hidden from this viewer now. Nothing is once the game is over.
  [[nodiscard]] bool keeps_secrets_from(Viewer viewer) const;
  [[nodiscard]] State view(Viewer viewer) const;
  [[nodiscard]] bool is_concealed_from(const Ply& ply, Viewer viewer) const;
  // The text of a past move, with `?` for the choices that were concealed from the viewer.
  [[nodiscard]] std::string text_seen(const Ply& ply, Viewer viewer) const;

  // One for each player, as far as the viewer can tell; none unless the game has scores.
  [[nodiscard]] std::vector<std::int64_t> scores(Viewer viewer = {}) const;

  // Throws the Fault that an engine's negative result stands for, with the moves that led to it.
  [[noreturn]] void fail(std::int64_t failure, const Move* last = nullptr) const;

 private:
  struct Prospects {
    std::vector<Move> moves;
    std::optional<Verdict> verdict;
  };

  [[nodiscard]] Prospects look_ahead(const State& state, const Move* last) const;
  void advance(Move move);

  const abi::Description* description_;
  gamec_engine engine_;
  State state_;
  History history_;
  Prospects prospects_;
  std::vector<Ply> past_;
  std::vector<Move> undone_;  // the next to redo is last
};

// Makes a position the first of a game, keeping its count of moves. Returns what `begin` does.
std::int64_t begin_game(const abi::Description& description, const gamec_engine& engine, State& position,
                        History& history);

}  // namespace gamec::game
