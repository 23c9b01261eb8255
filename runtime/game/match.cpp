#include "game/match.h"

#include <algorithm>
#include <utility>

#include "game/error.h"
#include "game/text.h"

namespace gamec::game {

Verdict Verdict::decode(std::int64_t verdict) {
  Verdict result{.end = static_cast<int>(verdict >> GAMEC_VERDICT_END_SHIFT) - 1,
                 .outcome = outcome_of(verdict)};
  for (int player = 0; player < GAMEC_MAX_PLAYERS; ++player) {
    if ((verdict >> player & 1) != 0) result.winners.push_back(player);
  }
  return result;
}

Match::Match(const abi::Description& description, const gamec_engine& engine)
    : Match(description, engine, description.start) {}

Match::Match(const abi::Description& description, const gamec_engine& engine, Position position) try
    : cursor_(description, engine, std::move(position)), prospects_(look_ahead()) {
} catch (const EngineFault& fault) {
  throw fault_after(description, fault.failure, "");
}

Match::Prospects Match::look_ahead() const {
  MoveList moves;
  const Status status = cursor_.list(moves);
  if (status.over()) return {.verdict = Verdict::decode(status.verdict)};
  return {moves.sorted()};
}

std::optional<Move> Match::find(std::string_view typed) const {
  return move_meant(description(), moves(), typed);
}

const Move* Match::legal(MoveView move) const {
  const auto found = std::lower_bound(moves().begin(), moves().end(), move, listed_before);
  return found != moves().end() && same_move(*found, move) ? &*found : nullptr;
}

// Moves the cursor and looks ahead, or else puts it back.
template <typename Step>
void Match::go(const Step& step, const Move* last) {
  const State before = state();
  try {
    step();
    prospects_ = look_ahead();
  } catch (const EngineFault& fault) {
    cursor_.return_to(before);
    fail(fault.failure, last);
  } catch (...) {
    cursor_.return_to(before);
    throw;
  }
}

void Match::advance(Move move) {
  Ply ply{state(), std::move(move), decider()};
  go([&] { ply.concealed = cursor_.play(ply.move); }, &ply.move);
  past_.push_back(std::move(ply));
}

void Match::play(const Move& move) {
  advance(move);
  undone_.clear();
  undone_resigner_.reset();
}

void Match::play(std::string_view typed) {
  if (over()) throw Error(tr("the game is over, so {} cannot be played", quote(typed)));
  const std::optional<Move> move = find(typed);
  if (!move) throw Error(tr("{} is not a legal move", quote(typed)));
  play(*move);
}

void Match::resign(int player) {
  if (over()) throw Error(tr("the game is over, so nobody can resign"));
  const std::vector<int>& teams = description().teams;
  std::int64_t winners = 0;
  for (int other = 0; other < std::ssize(description().players) && !description().one_side; ++other) {
    if (teams.empty() ? other != player : teams[other] != teams[player]) winners |= 1 << other;
  }
  prospects_ = {.verdict = Verdict::decode(winners == 0 ? all_lose : winners)};
  prospects_.verdict->resigner = player;
  undone_.clear();
  undone_resigner_.reset();
}

bool Match::undo() {
  if (const std::optional<int> player = resigner()) {
    prospects_ = look_ahead();
    undone_resigner_ = player;
    return true;
  }
  if (past_.empty()) return false;
  go([&] { cursor_.return_to(past_.back().before); }, nullptr);
  undone_.push_back(std::move(past_.back().move));
  past_.pop_back();
  known_.clear();
  return true;
}

bool Match::redo() {
  if (undone_.empty()) {
    const std::optional<int> player = undone_resigner_;
    if (player) resign(*player);
    return player.has_value();
  }
  advance(undone_.back());
  undone_.pop_back();
  return true;
}

bool Match::keeps_secrets_from(Viewer viewer) const {
  return game::keeps_secrets_from(description(), viewer, over());
}

const Knowledge& Match::known_to(int seat) const {
  const auto view_after = [&](std::size_t plies) {
    return view_of(cursor_, plies < past_.size() ? past_[plies].before : state(), seat);
  };
  if (!known_.contains(seat)) known_.try_emplace(seat, description(), engine(), seat, view_after(0));
  Knowledge& known = known_.at(seat);
  for (std::size_t index = known.steps().size(); index < past_.size(); ++index) {
    const Ply& ply = past_[index];
    known.learn(known.announcement(ply.move, ply.decider, ply.concealed), view_after(index + 1));
  }
  return known;
}

std::vector<std::int64_t> Match::scores() const {
  try {
    return cursor_.scores();
  } catch (const EngineFault& fault) {
    fail(fault.failure);
  }
}

std::vector<std::int64_t> Match::payoffs() const {
  std::vector<std::int64_t> all(description().players.size());
  if (!over()) return all;
  try {
    cursor_.write_payoffs(verdict()->outcome | ((verdict()->end + 1) << GAMEC_VERDICT_END_SHIFT), all.data());
  } catch (const EngineFault& fault) {
    fail(fault.failure);
  }
  return all;
}

void Match::fail(std::int64_t failure, const Move* last) const {
  std::string moves;
  for (const Ply& ply : past_) moves += " " + text(ply.move);
  if (last != nullptr) moves += " " + text(*last);
  throw fault_after(description(), failure, moves);
}

}  // namespace gamec::game
