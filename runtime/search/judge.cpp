#include "search/judge.h"

#include <algorithm>
#include <bit>

namespace gamec::search {
namespace {

constexpr std::size_t most_threats = 256;

}  // namespace

Judge::Judge(const abi::Description& description, const Evaluation& evaluation)
    : description_(description), features_(evaluation.features()), evaluator_(evaluation) {
  for (std::size_t kind = 0; kind < description.schema.kinds.size(); ++kind) {
    if (features_.traits.is_royal[kind]) royal_sets_.push_back(description.schema.kinds[kind]);
  }
  if (!royal_sets_.empty()) replies_.resize(most_threats * description.move_words);
}

int Judge::value(const game::Cursor& cursor, std::size_t moves, int side) {
  outlook_ = {.moves = static_cast<int>(moves)};
  is_check_ = false;
  if (features_.traits.mobility_matters) count_replies(cursor);
  return weigh(cursor, side);
}

int Judge::rough_value(const game::Cursor& cursor, int side) {
  const int usual = static_cast<int>(features_.traits.branching);
  outlook_ = {usual, usual};
  return weigh(cursor, side);
}

void Judge::count_replies(const game::Cursor& cursor) {
  const abi::Schema& schema = description_.schema;
  passed_ = cursor.state();
  pass_turn(description_, passed_);
  const gamec_engine& engine = cursor.engine();
  const std::size_t room = replies_.empty() ? 0 : most_threats;
  const std::int64_t replies =
      engine.moves(engine.context, passed_.data(), cursor.history().data(), replies_.data(), room);
  outlook_.replies = static_cast<int>(std::clamp<std::int64_t>(replies, 0, game::most_moves_listed));
  effort_ += 4 + (outlook_.replies / 2);

  const std::size_t width = description_.move_words;
  const std::size_t end = width * std::min<std::size_t>(room, outlook_.replies);
  const int own = schema.owners[cursor.state()[schema.turn]];
  for (const int set : royal_sets_) {
    for (int word = 0; word < schema.set_words; ++word) {
      const std::uint64_t royals = passed_[set + word] & passed_[own + word];
      if (!std::has_single_bit(royals)) continue;
      const std::uint32_t target = (64 * word) + std::countr_zero(royals) + 1;
      int hits = 0;
      for (std::size_t at = GAMEC_MOVE_CELLS + 1; at < end; at += width)
        hits += replies_[at] == target ? 1 : 0;
      is_check_ = is_check_ || hits > 0;
    }
  }
}

int Judge::weigh(const game::Cursor& cursor, int side) {
  const Traits& traits = features_.traits;
  const game::State& state = cursor.state();
  const int view = traits.is_zero_sum ? traits.side_of[state[description_.schema.turn]] : side;
  if (traits.lead_scale != 0)
    outlook_.lead = static_cast<float>(traits.lead_scale * traits.lead(cursor, view));
  effort_ += 4 + (features_.numbers.size() / 2) + (features_.channels[0].sets.size() / 2);
  const int value = evaluator_.board_value(state, view) + evaluator_.other_value(state, view, outlook_);
  return view == side ? value : -value;
}

std::uint64_t Judge::take_effort() {
  return std::exchange(effort_, 0) +
         ((evaluator_.updates() - std::exchange(updates_, evaluator_.updates())) / 6);
}

}  // namespace gamec::search
