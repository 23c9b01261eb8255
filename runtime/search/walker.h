// Walks a game's positions for a search. Unlike a Match it keeps no past and does not sort the moves.
#pragma once

#include <cstdint>
#include <vector>

#include "game/match.h"

namespace gamec::search {

// One bit for each player; none in a draw.
using Winners = std::uint8_t;
inline bool includes(Winners winners, int player) { return (winners >> player & 1) != 0; }

class MoveList {
 public:
  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] game::MoveView operator[](std::size_t index) const {
    return {words_.data() + (index * width_), width_};
  }

 private:
  friend class Walker;
  std::vector<std::uint32_t> words_;
  std::size_t width_ = 0;
  std::size_t size_ = 0;
};

// Whether two moves have the same text.
bool same_move(game::MoveView left, game::MoveView right);

struct Standing {
  bool over = false;
  Winners winners = 0;
  std::size_t moves = 0;  // none once it is over
};

// Whatever runs the rules may throw game::Fault.
class Walker {
 public:
  explicit Walker(const game::Match& match);
  // A game that starts from this position.
  Walker(const abi::Description& description, const gamec_engine& engine, game::State position);

  [[nodiscard]] const abi::Description& description() const { return *description_; }
  [[nodiscard]] const game::State& state() const { return state_; }
  [[nodiscard]] const game::History& history() const { return history_; }
  [[nodiscard]] int decider() const { return game::decider(*description_, state_); }

  // From now on no game ends by move_limit.
  void ignore_move_limit();

  [[nodiscard]] Standing standing() const;
  Standing list(MoveList& moves) const;

  // Returns whether the move was concealed.
  bool play(game::MoveView move);

  // To a state on the way to this one, or to any state if the game keeps no history.
  void return_to(const game::State& state) { state_ = state; }

  [[nodiscard]] game::State view(int player) const;

  // A player's score less the best of the others'; in a game without scores, the same for their pieces.
  [[nodiscard]] std::int64_t lead(int player) const;

  // One random game from here, which must not be over.
  gamec_tally playout(std::uint64_t seed, std::uint64_t number, std::uint64_t longest);

 private:
  [[nodiscard]] Standing judge(std::int64_t moves) const;
  [[noreturn]] void fail(std::int64_t failure, const std::string& occasion) const;

  const abi::Description* description_;
  gamec_engine engine_;
  game::State state_;
  game::History history_;
  int ignored_counter_ = abi::absent;
};

}  // namespace gamec::search
