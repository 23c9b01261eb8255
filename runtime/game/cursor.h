// A game in play, with no past to undo. A match, a search and the C functions all reach the engine through
// it.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "game/fault.h"
#include "game/history.h"
#include "game/move_list.h"
#include "game/outcome.h"

namespace gamec::game {

inline constexpr std::size_t most_moves_listed = 2'000'000;

// Someone who watches: a player, the onlooker, or else the referee, who sees everything.
using Viewer = std::optional<int>;

// True if something may be hidden from this viewer. Nothing is once the game is over.
inline bool keeps_secrets_from(const abi::Description& description, Viewer viewer, bool over) {
  return viewer && description.has_secrets && !over;
}

struct Status {
  std::int64_t verdict = 0;  // as gamec_engine::judge gives it
  std::size_t moves = 0;     // none once it is over

  [[nodiscard]] bool over() const { return verdict != 0; }
  [[nodiscard]] Outcome outcome() const { return outcome_of(verdict); }
};

// Once its buffers have grown, it lists, judges, plays, views, scores and is assigned without allocating.
// Whatever runs the rules may throw EngineFault, and then leaves the cursor as it was.
// The description and the engine's context must outlive it.
class Cursor {
 public:
  // A game that starts from this position.
  Cursor(const abi::Description& description, const gamec_engine& engine, Position position);
  // The same for a state that is only supposed, where a fault in its first record is of no account.
  static Cursor supposing(const abi::Description& description, const gamec_engine& engine, State state);

  [[nodiscard]] const abi::Description& description() const { return *description_; }
  [[nodiscard]] const gamec_engine& engine() const { return engine_; }
  [[nodiscard]] const State& state() const { return state_; }
  [[nodiscard]] const History& history() const { return history_; }
  [[nodiscard]] int decider() const { return game::decider(*description_, state_); }  // or abi::chance

  [[nodiscard]] Status status() const {
    return judge(engine_.moves(engine_.context, state_.data(), history_.data(), nullptr, 0));
  }

  // Judges, and lists the legal moves in the engine's order. More than `most` are a Fault.
  Status list(MoveList& moves, std::size_t most = most_moves_listed) const {
    const Status status = judge(fill(moves));
    keep(moves, status.moves, most);
    return status;
  }

  // The moves that there would be if no end rule held.
  void list_unjudged(MoveList& moves, std::size_t most = most_moves_listed) const;

  // Plays a listed move, and returns whether it was concealed.
  bool play(MoveView move) {
    history_.reserve(state_, 1);
    const std::int64_t result = engine_.apply(engine_.context, state_.data(), history_.data(), move.data());
    if (result < 0) fail_at(result, move);
    if (ignored_counter_ != abi::absent) state_[ignored_counter_] = 0;
    return result == GAMEC_CONCEALED;
  }

  // To a state on the way to this one, or to any state if the game keeps no history.
  void return_to(const State& state) { state_ = state; }

  // Goes to a state as if a move had led there. Its history must be as long as this one's.
  void jump_to(const State& state);

  // From now on no game ends by move_limit.
  void ignore_move_limit();

  // Turns this state, or one on the way to it, into what a player is shown.
  void hide_from(int player, State& state) const;
  [[nodiscard]] State view(int player) const;

  // Writes one for each player.
  void write_scores(std::int64_t* scores) const;
  // What the verdict on this position is worth to each player: zeros while the game goes on.
  void write_payoffs(std::int64_t verdict, std::int64_t* payoffs) const;
  // None unless the game has scores.
  [[nodiscard]] std::vector<std::int64_t> scores() const;

  // One random game from here, which must not be over.
  gamec_tally playout(std::uint64_t seed, std::uint64_t longest);

  // As the engine's. They allocate a copy of the history, so that threads may share the cursor.
  [[nodiscard]] gamec_tally playouts(std::uint64_t seed, std::uint64_t first, std::uint64_t count,
                                     std::uint64_t longest) const;
  [[nodiscard]] std::uint64_t perft(int depth) const;

 private:
  Cursor(const abi::Description& description, const gamec_engine& engine, State state, History history);

  std::int64_t fill(MoveList& moves) const {
    if (moves.words_.empty()) moves.grow(description_->move_words, moves.room_);
    return engine_.moves(engine_.context, state_.data(), history_.data(), moves.words_.data(), moves.room_);
  }

  void keep(MoveList& moves, std::size_t count, std::size_t most) const {
    if (count > moves.room_ || count > most) refill(moves, count, most);
    moves.size_ = count;
  }

  [[nodiscard]] Status judge(std::int64_t moves) const {
    // A fault among the moves of a finished game is none, since nobody can play them.
    const std::int64_t verdict =
        engine_.judge(engine_.context, state_.data(), history_.data(), moves == 0 ? 1 : 0);
    if (verdict > 0) return {.verdict = verdict};
    if (moves < 0 || verdict < 0) fail(moves < 0 ? moves : verdict);
    return {.moves = static_cast<std::size_t>(moves)};
  }

  void refill(MoveList& moves, std::size_t count, std::size_t most) const;
  [[noreturn]] void fail(std::int64_t failure, const char* occasion = translatable("in this position")) const;
  [[noreturn]] void fail_at(std::int64_t failure, MoveView move) const;

  History history_;  // first, so that an assignment which runs out of memory has changed nothing
  State state_;
  const abi::Description* description_;
  gamec_engine engine_;
  int ignored_counter_ = abi::absent;
};

}  // namespace gamec::game
