#include "search/guide.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>

namespace gamec::search {
namespace {

float fraction_by_lot(Random& random) { return static_cast<float>(random.next() >> 40) * 0x1p-24F; }

}  // namespace

Guide::Guide(const Policy& policy)
    : policy_(policy), chains_(policy.joined_), patterns_(policy.empty_board_), is_near_(patterns_.size()) {
  for (std::vector<float>& odds : odds_) odds.resize((policy.cells_.back() + lanes) / lanes * lanes);
  if (policy.habits) placing_ = policy.habits->placing;
}

void Guide::look_at(const game::Cursor& cursor, int last) {
  const abi::Schema& schema = cursor.description().schema;
  const std::vector<int>& sides = policy_.traits_.side_of;
  shown_.resize(schema.owners.size() * schema.set_words);
  taken_ = 0;
  for (const bool adds : {false, true}) {
    std::uint64_t* shown = shown_.data();
    for (std::size_t owner = 0; owner < schema.owners.size(); ++owner) {
      const int digit = owner < sides.size() ? 1 + sides[owner] : Policy::not_a_side;
      for (int word = 0; word < schema.set_words; ++word, ++shown) {
        const std::uint64_t now = cursor.state()[schema.owners[owner] + word];
        std::uint64_t changed = adds ? now & ~*shown : *shown & ~now;
        for (*shown ^= changed; changed != 0; changed &= changed - 1) {
          const int cell = (64 * word) + std::countr_zero(changed);
          adds ? chains_.add(cell, digit) : chains_.remove(cell);
          for (const auto [bit, shift] : policy_.neighbours_[cell]) {
            patterns_[bit] ^= digit << shift;
            if (chains_.colour(bit) == Chains::empty) refresh(bit);
          }
          refresh(cell);
          if (!adds) taken_ += digit == 1 ? -1 : 1;
          effort_ += 4;
        }
      }
    }
    if (!adds) chains_.mend();
  }
  side_ = sides[cursor.decider()];
  mark_near(0);
  last_ = last;
  mark_near(1);
}

void Guide::mark_near(std::uint8_t is_near) {
  if (last_ == Gist::no_cell) return;
  for (const Policy::Neighbour& neighbour : policy_.neighbours_[last_]) is_near_[neighbour.bit] = is_near;
}

inline float Guide::pattern_odds(int bit, int side, int is_near) const {
  return policy_.place_odds_[(2 * bit) + side] *
         policy_.pattern_odds_[(2 * policy_.classes_[(2 * patterns_[bit]) + side]) + is_near];
}

inline void Guide::refresh(int bit) {
  for (int side = 0; side < 2; ++side)
    odds_[side][bit] = chains_.colour(bit) == Chains::empty ? pattern_odds(bit, side, 0) : 0;
}

float Guide::odds_at(int bit, Chains::Effect effect) const {
  return pattern_odds(bit, side_, is_near_[bit]) *
         policy_.tactic_odds_[Policy::tactic_of(effect, is_near_[bit])];
}

const std::vector<float>& Guide::weigh(const game::Cursor& cursor, const game::MoveList& moves, int last) {
  look_at(cursor, last);
  sum_up(moves);
  return sums_;
}

void Guide::sum_up(const game::MoveList& moves) {
  sums_.resize(moves.size());
  effort_ += moves.size();
  float sum = 0;
  for (std::size_t index = 0; index < moves.size(); ++index) {
    const int cell = last_cell(moves[index]);
    const float odds = policy_.rule_odds_[Policy::rule_place(moves[index])];
    sums_[index] = sum += cell == Gist::no_cell ? odds : odds * odds_at(cell, effect_at(cell));
  }
}

Policy::Terms Guide::terms_of(game::MoveView move) const {
  const int cell = last_cell(move);
  const int rule = policy_.first_rule_ + Policy::rule_place(move);
  if (cell == Gist::no_cell) return {rule, abi::absent, abi::absent, abi::absent, abi::absent};
  const int one = policy_.classes_[(2 * patterns_[cell]) + side_];
  const int tactic = Policy::tactic_of(effect_at(cell), is_near_[cell]);
  return {rule, policy_.places_[(2 * cell) + side_], (4 * one) + is_near_[cell],
          (4 * policy_.crosses_[one]) + 2 + is_near_[cell],
          tactic < 2 ? abi::absent : policy_.first_tactic_ + tactic};
}

void Guide::list(const game::Cursor& cursor) {
  if (std::exchange(is_listed_, true)) return;
  verdict_ = cursor.list(moves_).verdict;
  effort_ += 8 + (moves_.size() * (cursor.history().data() == nullptr ? 1 : 4) / 3);
  sums_.clear();
}

game::MoveView Guide::draw_from_list(const game::Cursor& cursor, Random& random) {
  list(cursor);
  if (verdict_ != 0) return {};
  if (sums_.empty()) sum_up(moves_);
  return moves_[std::upper_bound(sums_.begin(), sums_.end() - 1, fraction_by_lot(random) * sums_.back()) -
                sums_.begin()];
}

void Guide::override_odds(int bit, float odds) {
  overridden_.emplace_back(bit, std::exchange(odds_[side_][bit], odds));
}

// The sums run down columns of the odds, which a vector unit adds side by side.
int Guide::draw_cell(Random& random, float odds_of_none) const {
  const std::vector<float>& odds = odds_[side_];
  std::array<float, lanes> sums{};
  for (const float* row = odds.data(); row != odds.data() + odds.size(); row += lanes) {
    for (std::size_t lane = 0; lane < lanes; ++lane) sums[lane] += row[lane];
  }
  float lot = fraction_by_lot(random) * std::accumulate(sums.begin(), sums.end(), odds_of_none);
  std::size_t bit = 0;
  for (; bit < lanes && lot >= sums[bit]; ++bit) lot -= sums[bit];
  if (bit == lanes) return Gist::no_cell;
  for (; bit < odds.size() && lot >= odds[bit]; bit += lanes) lot -= odds[bit];
  return bit < odds.size() ? static_cast<int>(bit) : Gist::no_cell;
}

// A cell's chains are looked at only once it is drawn. It is then struck out as often as they make it worse.
game::MoveView Guide::draw_by_habit(const game::Cursor& cursor, Random& random) {
  using Legality = Policy::Habits::Legality;
  const Policy::Habits& habits = *policy_.habits;
  for (const int bit : chains_.last_neighbours()) override_odds(bit, odds_at(bit, effect_at(bit)));
  for (std::size_t index = 0; last_ != Gist::no_cell && index < policy_.neighbours_[last_].size(); ++index) {
    const int bit = policy_.neighbours_[last_][index].bit;
    if (odds_[side_][bit] > 0 && std::ranges::count(overridden_, bit, &std::pair<int, float>::first) == 0)
      override_odds(bit, pattern_odds(bit, side_, 1));
  }
  const float odds_of_none = habits.pass.empty() ? 0
                                                 : policy_.rule_odds_[Policy::rule_place(habits.pass)] /
                                                       policy_.rule_odds_[Policy::rule_place(habits.placing)];
  while (true) {
    effort_ += 4 + (odds_[0].size() / 32);
    const int bit = draw_cell(random, odds_of_none);
    if (bit == Gist::no_cell)
      return habits.pass.empty() ? draw_from_list(cursor, random) : game::MoveView(habits.pass);
    const Chains::Effect effect = effect_at(bit);
    const Legality legality = habits.legalities[Policy::Habits::case_of(effect)];
    placing_[GAMEC_MOVE_CELLS] = bit + 1;
    if (legality != Legality::never &&
        (effect.room == 2 || fraction_by_lot(random) * odds_[side_][bit] < odds_at(bit, effect))) {
      if (legality == Legality::always) return placing_;
      list(cursor);
      if (verdict_ != 0) return {};
      if (!moves_.find(placing_).empty()) return placing_;
    }
    override_odds(bit, 0);
  }
}

game::MoveView Guide::draw(const game::Cursor& cursor, Random& random) {
  if (!policy_.habits) return draw_from_list(cursor, random);
  const gamec_engine& engine = cursor.engine();
  if (engine.judge(engine.context, cursor.state().data(), cursor.history().data(), 0) != 0)
    return draw_from_list(cursor, random);
  const game::MoveView move = draw_by_habit(cursor, random);
  for (; !overridden_.empty(); overridden_.pop_back())
    odds_[side_][overridden_.back().first] = overridden_.back().second;
  return move;
}

// The margin counts for a little, since it tells more than the result does. A game that was cut off has only
// that.
double Guide::reward_at(const game::Cursor& cursor, std::int64_t verdict) const {
  constexpr double share = 0.2;
  const Traits& traits = policy_.traits_;
  if (traits.lead_scale == 0) return verdict == 0 ? 0.5 : traits.rewards(cursor, verdict)[0];
  const double lead = traits.lead_scale * traits.lead(cursor, 0);
  const double by_margin = 0.5 + (0.5 * lead / (1 + std::abs(lead)));
  return verdict == 0 ? by_margin : (share * by_margin) + ((1 - share) * traits.rewards(cursor, verdict)[0]);
}

Guide::Playout Guide::play_out(game::Cursor& cursor, int last, Random& random, std::vector<Played>& played,
                               std::vector<Lesson>* lessons) try {
  look_at(cursor, last);
  for (const int bit : policy_.cells_) refresh(bit);  // the policy may have learnt
  verdict_ = 0;
  for (std::size_t left = 50 + (3 * policy_.cells_.size()); left > 0; --left) {
    is_listed_ = false;
    const game::MoveView rival = lessons == nullptr ? game::MoveView() : draw(cursor, random);
    const Policy::Terms other = rival.empty() ? Policy::Terms() : terms_of(rival);
    const game::MoveView move = draw(cursor, random);
    if (move.empty()) break;
    if (!rival.empty()) lessons->push_back({terms_of(move), other, side_});
    const Gist gist(move);
    played.push_back({key_of(gist), static_cast<std::uint8_t>(side_)});
    cursor.play(move);
    effort_ += 12;
    look_at(cursor, gist.last);
    if (!rival.empty()) lessons->back().taken = taken_;
  }
  return {reward_at(cursor, verdict_), std::exchange(effort_, 0)};
} catch (const game::Fault&) {
  if (!policy_.habits) throw;
  overridden_.clear();
  return {0.5, std::exchange(effort_, 0) +
                   1};  // a habit may have been wrong, and the position one that cannot arise
}

std::optional<Policy::Habits> Guide::find_habits(const game::Cursor& start) try {
  using Legality = Policy::Habits::Legality;
  constexpr std::uint64_t effort = 600'000;
  const abi::Description& description = start.description();
  if (description.move_words != GAMEC_MOVE_CELLS + 1 || description.stages.size() > 1) return std::nullopt;
  Policy::Habits habits;
  std::array<double, Policy::Habits::cases> offered{};
  std::array<double, Policy::Habits::cases> seen{};
  std::optional<std::size_t> passes;
  game::Cursor cursor = start;
  Random random(0);
  for (std::uint64_t spent = 0, ply = 0; spent < effort; spent += policy_.cells_.size(), ++ply) {
    if (cursor.list(moves_).over() || ply > 3 * policy_.cells_.size()) {
      cursor.return_to(start.state());
      ply = 0;
      continue;
    }
    look_at(cursor, Gist::no_cell);
    std::size_t without_a_cell = 0;
    for (std::size_t index = 0; index < moves_.size(); ++index) {
      const game::MoveView move = moves_[index];
      const int cell = last_cell(move);
      game::Move& usual = cell == Gist::no_cell ? habits.pass : habits.placing;
      if (usual.empty()) usual.assign(move.begin(), move.end());
      if (!std::ranges::equal(move.first(GAMEC_MOVE_CELLS), std::span(usual).first(GAMEC_MOVE_CELLS)) ||
          (cell != Gist::no_cell && chains_.colour(cell) != Chains::empty))
        return std::nullopt;
      if (cell == Gist::no_cell) ++without_a_cell;
      if (cell != Gist::no_cell) ++offered[Policy::Habits::case_of(effect_at(cell))];
    }
    if (std::exchange(passes, without_a_cell).value_or(without_a_cell) != without_a_cell) return std::nullopt;
    for (const int bit : policy_.cells_) {
      if (chains_.colour(bit) == Chains::empty) ++seen[Policy::Habits::case_of(effect_at(bit))];
    }
    cursor.play(moves_[random.below(moves_.size())]);
  }
  double doubtful = 0;
  for (std::size_t one = 0; one < seen.size(); ++one) {
    const bool is_always = offered[one] >= 0.999 * seen[one];
    habits.legalities[one] = seen[one] < 100     ? Legality::doubtful
                             : is_always         ? Legality::always
                             : offered[one] == 0 ? Legality::never
                                                 : Legality::doubtful;
    doubtful += habits.legalities[one] == Legality::doubtful ? seen[one] : 0;
  }
  if (habits.placing.empty() || doubtful > 0.2 * std::accumulate(seen.begin(), seen.end(), 0.0))
    return std::nullopt;
  return habits;
} catch (const game::Fault&) {
  return std::nullopt;
}

}  // namespace gamec::search
