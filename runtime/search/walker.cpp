#include "search/walker.h"

#include <algorithm>
#include <bit>
#include <utility>

#include "game/error.h"
#include "game/position.h"

namespace gamec::search {
namespace {

constexpr std::size_t first_room = 256;
constexpr std::size_t most_moves = 2'000'000;

}  // namespace

bool same_move(game::MoveView left, game::MoveView right) {
  return std::ranges::equal(left.subspan(GAMEC_MOVE_LABEL), right.subspan(GAMEC_MOVE_LABEL));
}

Walker::Walker(const game::Match& match)
    : description_(&match.description()),
      engine_(match.engine()),
      state_(match.state()),
      history_(match.history()) {}

Walker::Walker(const abi::Description& description, const gamec_engine& engine, game::State position)
    : description_(&description), engine_(engine), state_(std::move(position)), history_(description) {
  if (const std::int64_t result = game::begin_game(description, engine, state_, history_); result < 0) {
    fail(result, "in");
  }
}

void Walker::ignore_move_limit() {
  ignored_counter_ = description_->layout.move_count;
  if (ignored_counter_ != abi::absent) state_[ignored_counter_] = 0;
}

Standing Walker::judge(std::int64_t moves) const {
  // A fault among the moves of a finished game is none, since nobody can play them.
  const std::int64_t verdict =
      engine_.judge(engine_.context, state_.data(), history_.data(), moves == 0 ? 1 : 0);
  if (verdict > 0) return {.over = true, .winners = static_cast<Winners>(verdict & GAMEC_VERDICT_WINNERS)};
  if (moves < 0 || verdict < 0) fail(moves < 0 ? moves : verdict, "in");
  return {.moves = static_cast<std::size_t>(moves)};
}

Standing Walker::standing() const {
  return judge(engine_.moves(engine_.context, state_.data(), history_.data(), nullptr, 0));
}

Standing Walker::list(MoveList& moves) const {
  moves.width_ = description_->move_words;
  const auto fill = [&](std::size_t room) {
    moves.words_.resize(room * moves.width_);
    return engine_.moves(engine_.context, state_.data(), history_.data(), moves.words_.data(), room);
  };
  const std::size_t room = std::max(first_room, moves.words_.size() / moves.width_);
  const Standing standing = judge(fill(room));
  if (standing.moves > most_moves) {
    throw game::Fault("a position has " + std::to_string(standing.moves) +
                      " legal moves, too many to search");
  }
  if (standing.moves > room) fill(standing.moves);
  moves.size_ = standing.moves;
  return standing;
}

bool Walker::play(game::MoveView move) {
  history_.reserve(state_, 1);
  const std::int64_t result = engine_.apply(engine_.context, state_.data(), history_.data(), move.data());
  if (result < 0) fail(result, "at the move " + game::move_text(*description_, move) + " from");
  if (ignored_counter_ != abi::absent) state_[ignored_counter_] = 0;
  return result == GAMEC_CONCEALED;
}

game::State Walker::view(int player) const {
  game::State shown = state_;
  const std::int64_t result = engine_.view(engine_.context, shown.data(), history_.data(), player);
  if (result < 0) fail(result, "in the view of");
  return shown;
}

std::int64_t Walker::lead(int player) const {
  const abi::Layout& layout = description_->layout;
  std::vector<std::int64_t> scores(description_->players.size());
  if (description_->has_scores)
    engine_.scores(engine_.context, state_.data(), history_.data(), scores.data());
  for (std::size_t owner = 0; owner < scores.size() && !description_->has_scores; ++owner) {
    for (int word = 0; word < layout.set_words; ++word)
      scores[owner] += std::popcount(state_[layout.owners[owner] + word]);
  }
  const std::int64_t own = scores[player];
  scores.erase(scores.begin() + player);
  return own - (scores.empty() ? 0 : std::ranges::max(scores));
}

gamec_tally Walker::playout(std::uint64_t seed, std::uint64_t number, std::uint64_t longest) {
  history_.reserve(state_, longest);
  gamec_tally tally{};
  const std::int64_t result =
      engine_.playouts(engine_.context, state_.data(), history_.data(), seed, number, 1, longest, &tally);
  if (result < 0) fail(result, "in a random game from");
  return tally;
}

void Walker::fail(std::int64_t failure, const std::string& occasion) const {
  throw game::Fault(game::failure_text(*description_, failure),
                    occasion + " this position of a search: " + game::position_text(*description_, state_));
}

}  // namespace gamec::search
