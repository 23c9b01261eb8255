#include "game/match.h"

#include <algorithm>
#include <utility>

#include "game/error.h"
#include "game/text.h"

namespace gamec::game {
namespace {

constexpr std::size_t usual_room = 512;
constexpr std::int64_t most_moves = 2'000'000;

}  // namespace

Verdict Verdict::decode(std::int64_t verdict) {
  Verdict result{.end = static_cast<int>(verdict >> GAMEC_VERDICT_END_SHIFT) - 1};
  for (int player = 0; player < GAMEC_MAX_PLAYERS; ++player) {
    if ((verdict >> player & 1) != 0) result.winners.push_back(player);
  }
  return result;
}

std::string failure_text(const abi::Description& description, std::int64_t failure) {
  if (failure == GAMEC_NO_MOVE) return "no move is legal and no end rule holds";
  const std::int64_t index = GAMEC_FIRST_FAULT - failure;
  if (index >= 0 && index < std::ssize(description.faults)) return description.faults[index];
  return "the engine failed with code " + std::to_string(failure);
}

std::int64_t begin_game(const abi::Description& description, const gamec_engine& engine, State& position,
                        History& history) {
  const int counter = description.layout.move_count;
  const std::uint64_t moves_made = counter == abi::absent ? 0 : position[counter];
  const std::int64_t result = engine.begin(engine.context, position.data(), history.data());
  if (counter != abi::absent) position[counter] = moves_made;
  return result;
}

Match::Match(const abi::Description& description, const gamec_engine& engine)
    : Match(description, engine, description.start) {}

Match::Match(const abi::Description& description, const gamec_engine& engine, State position)
    : description_(&description), engine_(engine), state_(std::move(position)), history_(description) {
  if (const std::int64_t result = begin_game(description, engine, state_, history_); result < 0) fail(result);
  prospects_ = look_ahead(state_, nullptr);
}

int Match::decider() const { return game::decider(*description_, state_); }

Match::Prospects Match::look_ahead(const State& state, const Move* last) const {
  const std::size_t width = description_->move_words;
  std::vector<std::uint32_t> words;
  const auto list = [&](std::size_t room) {
    words.assign(room * width, 0);
    return engine_.moves(engine_.context, state.data(), history_.data(), words.data(), room);
  };
  std::int64_t count = list(usual_room);

  // A fault among the moves of a finished game is none, since nobody can play them.
  const std::int64_t verdict =
      engine_.judge(engine_.context, state.data(), history_.data(), count == 0 ? 1 : 0);
  if (verdict > 0) return {.verdict = Verdict::decode(verdict)};
  if (count > most_moves) {
    throw Fault("a position has " + std::to_string(count) + " legal moves; at most " +
                std::to_string(most_moves) + " can be listed");
  }
  if (std::cmp_greater(count, usual_room)) count = list(count);
  if (count < 0 || verdict < 0) fail(count < 0 ? count : verdict, last);

  Prospects prospects;
  prospects.moves.reserve(count);
  for (auto move = words.begin(); count > 0; --count, move += description_->move_words) {
    prospects.moves.emplace_back(move, move + description_->move_words);
  }
  std::ranges::sort(prospects.moves, listed_before);
  return prospects;
}

std::optional<Move> Match::find(std::string_view typed) const {
  const std::vector<Move> matches = moves_matching(*description_, moves(), typed);
  if (matches.empty()) return std::nullopt;
  if (matches.size() == 1) return matches.front();
  throw Error(quote(typed) + " could be " + text(matches[0]) + " or " + text(matches[1]));
}

void Match::advance(Move move) {
  State after = state_;
  history_.reserve(state_, 1);
  const std::int64_t result = engine_.apply(engine_.context, after.data(), history_.data(), move.data());
  if (result < 0) fail(result, &move);
  prospects_ = look_ahead(after, &move);
  past_.push_back({state_, std::move(move), decider(), result == GAMEC_CONCEALED});
  state_ = std::move(after);
}

void Match::play(const Move& move) {
  advance(move);
  undone_.clear();
}

void Match::play(std::string_view typed) {
  if (over()) throw Error("the game is over, so " + quote(typed) + " cannot be played");
  const std::optional<Move> move = find(typed);
  if (!move) throw Error(quote(typed) + " is not a legal move");
  play(*move);
}

bool Match::undo() {
  if (past_.empty()) return false;
  prospects_ = look_ahead(past_.back().before, nullptr);
  state_ = std::move(past_.back().before);
  undone_.push_back(std::move(past_.back().move));
  past_.pop_back();
  return true;
}

bool Match::redo() {
  if (undone_.empty()) return false;
  advance(undone_.back());
  undone_.pop_back();
  return true;
}

bool Match::keeps_secrets_from(Viewer viewer) const { return viewer && description_->has_secrets && !over(); }

State Match::view(Viewer viewer) const {
  State shown = state_;
  if (!viewer || !keeps_secrets_from(viewer)) return shown;
  const std::int64_t result = engine_.view(engine_.context, shown.data(), history_.data(), *viewer);
  if (result < 0) fail(result);
  return shown;
}

bool Match::is_concealed_from(const Ply& ply, Viewer viewer) const {
  // What chance conceals is dealt to the owner of the turn.
  const int knower = ply.decider == abi::chance ? turn_owner(*description_, ply.before) : ply.decider;
  return ply.concealed && viewer && *viewer != knower && !over();
}

std::string Match::text_seen(const Ply& ply, Viewer viewer) const {
  if (!is_concealed_from(ply, viewer)) return text(ply.move);
  const int word = static_cast<int>(ply.move[GAMEC_MOVE_LABEL]) - 1;
  if (std::ranges::count(description_->moves[ply.move[GAMEC_MOVE_RULE]].said, word) == 0) return "?";
  return (move_cells(ply.move).empty() ? "" : "?=") + move_label(*description_, ply.move);
}

std::vector<std::int64_t> Match::scores(Viewer viewer) const {
  if (!description_->has_scores) return {};
  std::vector<std::int64_t> result(description_->players.size());
  const std::int64_t status =
      engine_.scores(engine_.context, view(viewer).data(), history_.data(), result.data());
  if (status < 0) fail(status);
  return result;
}

void Match::fail(std::int64_t failure, const Move* last) const {
  std::string moves;
  for (const Ply& ply : past_) moves += " " + text(ply.move);
  if (last != nullptr) moves += " " + text(*last);
  throw Fault(failure_text(*description_, failure),
              moves.empty() ? "in the first position" : "after the moves" + moves);
}

}  // namespace gamec::game
