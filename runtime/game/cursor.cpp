#include "game/cursor.h"

#include <algorithm>
#include <memory>
#include <utility>

namespace gamec::game {
namespace {

// A copy with room for more moves. The room is not cleared, so it costs nothing unused.
std::unique_ptr<std::uint64_t[]> history_with_room(const Cursor& cursor, std::uint64_t more) {
  const std::uint64_t* history = cursor.history().data();
  if (history == nullptr) return nullptr;
  const std::size_t entry = cursor.description().history_entry_words;
  const std::uint64_t capacity = history[0] + more;
  auto copy = std::make_unique_for_overwrite<std::uint64_t[]>(GAMEC_HISTORY_HEADER + (capacity * entry));
  std::copy_n(history, GAMEC_HISTORY_HEADER + (history[0] * entry), copy.get());
  copy[0] = capacity;
  return copy;
}

}  // namespace

Cursor::Cursor(const abi::Description& description, const gamec_engine& engine, State state, History history)
    : history_(std::move(history)), state_(std::move(state)), description_(&description), engine_(engine) {}

Cursor::Cursor(const abi::Description& description, const gamec_engine& engine, Position position)
    : Cursor(description, engine, std::move(position.state), History(description)) {
  const std::int64_t result = begin_game(description, engine, state_, history_, position.earlier);
  if (result < 0) fail(result);
}

Cursor Cursor::supposing(const abi::Description& description, const gamec_engine& engine, State state) {
  Cursor cursor(description, engine, std::move(state), History(description));
  begin_game(description, engine, cursor.state_, cursor.history_);
  return cursor;
}

void Cursor::refill(MoveList& moves, std::size_t count, std::size_t most) const {
  if (count > most) {
    throw Fault(tr("a position has {} legal moves; at most {} can be listed", count, most));
  }
  moves.grow(moves.width_, count + (count / 4));
  fill(moves);
}

void Cursor::list_unjudged(MoveList& moves, std::size_t most) const {
  const std::int64_t count = fill(moves);
  if (count < 0) fail(count);
  keep(moves, count, most);
}

void Cursor::jump_to(const State& state) {
  state_ = state;
  if (history_.data() == nullptr) return;
  // Only an engine can work out a state's records, so it begins a game there.
  Cursor begun = supposing(*description_, engine_, state);
  ++begun.state_[description_->schema.history_size];  // which puts them in the past
  std::vector<Key> keys;
  for (std::vector<Key>& records : position_of(*description_, begun.state_, begun.history_).earlier) {
    keys.push_back(std::move(records.front()));
  }
  history_.reserve(state_, 1);
  add_entry(*description_, state_.data(), history_.data(), keys);
}

void Cursor::ignore_move_limit() {
  ignored_counter_ = description_->schema.move_count;
  if (ignored_counter_ != abi::absent) state_[ignored_counter_] = 0;
}

void Cursor::hide_from(int player, State& state) const {
  const std::int64_t result = engine_.view(engine_.context, state.data(), history_.data(), player);
  if (result < 0) fail(result, translatable("in the view of this position"));
}

State Cursor::view(int player) const {
  State shown = state_;
  hide_from(player, shown);
  return shown;
}

void Cursor::write_scores(std::int64_t* scores) const {
  const std::int64_t result = engine_.scores(engine_.context, state_.data(), history_.data(), scores, 0);
  if (result < 0) fail(result);
}

void Cursor::write_payoffs(std::int64_t verdict, std::int64_t* payoffs) const {
  const Outcome outcome = outcome_of(verdict);
  const int players = static_cast<int>(description_->players.size());
  const std::int64_t end = verdict >> GAMEC_VERDICT_END_SHIFT;
  const abi::Stake stake = end == 0 ? abi::Stake::none : description_->ends[end - 1].stake;
  std::fill_n(payoffs, players, 1);
  if (stake != abi::Stake::none) {
    if (const std::int64_t result =
            engine_.scores(engine_.context, state_.data(), history_.data(), payoffs, end);
        result < 0)
      fail(result);
  }
  if (stake == abi::Stake::own) return;
  // Those whom the rule names get or give their own stakes, and each of the others the greatest of those.
  const auto is_named = [&](int player) { return wins(outcome, player) == (stake != abi::Stake::losers); };
  std::int64_t greatest = stake == abi::Stake::none ? 1 : std::numeric_limits<std::int64_t>::min();
  for (int player = 0; player < players; ++player)
    greatest = is_named(player) ? std::max(greatest, payoffs[player]) : greatest;
  for (int player = 0; player < players; ++player)
    payoffs[player] =
        outcome == 0 ? 0 : payoff(outcome, player) * (is_named(player) ? payoffs[player] : greatest);
}

std::vector<std::int64_t> Cursor::scores() const {
  if (!description_->has_scores) return {};
  std::vector<std::int64_t> all(description_->players.size());
  write_scores(all.data());
  return all;
}

gamec_tally Cursor::playout(std::uint64_t seed, std::uint64_t longest) {
  history_.reserve(state_, longest);
  gamec_tally tally{};
  const std::int64_t result =
      engine_.playouts(engine_.context, state_.data(), history_.data(), seed, 0, 1, longest, &tally);
  if (result < 0) fail(result, translatable("in a random game from this position"));
  return tally;
}

gamec_tally Cursor::playouts(std::uint64_t seed, std::uint64_t first, std::uint64_t count,
                             std::uint64_t longest) const {
  gamec_tally tally{};
  const std::int64_t result =
      engine_.playouts(engine_.context, state_.data(), history_with_room(*this, longest).get(), seed, first,
                       count, longest, &tally);
  if (result < 0) fail(result, translatable("in a random game from this position"));
  return tally;
}

std::uint64_t Cursor::perft(int depth) const {
  if (depth == 0) return 1;
  const std::int64_t result =
      engine_.perft(engine_.context, state_.data(), history_with_room(*this, depth).get(), depth);
  if (result < 0) fail(result);
  return result;
}

void Cursor::fail(std::int64_t failure, const char* occasion) const {
  throw EngineFault(*description_, failure, translated(occasion), state_);
}

void Cursor::fail_at(std::int64_t failure, MoveView move) const {
  throw EngineFault(*description_, failure,
                    tr("at the move {} from this position", move_text(*description_, move)), state_);
}

}  // namespace gamec::game
