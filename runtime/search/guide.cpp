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
    : policy_(policy),
      chains_(policy.joined_),
      patterns_(policy.empty_board_),
      is_near_(patterns_.size()),
      vacancies_(policy.place_odds_),
      rows_((policy.cells_.back() + lanes) / lanes) {
  for (std::vector<float>& odds : odds_) odds.resize(patterns_.size());
  for (const int bit : policy.cells_) refresh(bit);
  if (policy.habits) placing_ = policy.habits->placing;
}

void Guide::notice_learning() {
  for (const int bit : policy_.cells_) {
    if (chains_.colour(bit) == Chains::empty) vacancies_[bit] = policy_.place_odds_[bit];
    refresh(bit);
  }
}

void Guide::look_at(const game::Cursor& cursor, int last) {
  const abi::Schema& schema = cursor.description().schema;
  const std::vector<int>& sides = policy_.traits_.side_of;
  shown_.resize(schema.owners.size() * schema.set_words);
  taken_ = 0;
  added_.clear();
  bool has_removed = false;
  std::uint64_t* shown = shown_.data();
  for (std::size_t owner = 0; owner < schema.owners.size(); ++owner) {
    const int digit = owner < sides.size() ? 1 + sides[owner] : Policy::not_a_side;
    const std::uint64_t* const now = &cursor.state()[schema.owners[owner]];
    for (int word = 0; word < schema.set_words; ++word, ++shown) {
      const std::uint64_t before = std::exchange(*shown, now[word]);
      for (std::uint64_t rest = now[word] & ~before; rest != 0; rest &= rest - 1)
        added_.emplace_back((64 * word) + std::countr_zero(rest), digit);
      for (std::uint64_t rest = before & ~now[word]; rest != 0; rest &= rest - 1) {
        const int cell = (64 * word) + std::countr_zero(rest);
        chains_.remove(cell);
        flip(cell, digit, policy_.place_odds_[cell]);
        taken_ += digit == 1 ? -1 : 1;
        has_removed = true;
      }
    }
  }
  if (has_removed) chains_.mend();
  for (const auto& [cell, digit] : added_) {
    chains_.add(cell, digit);
    flip(cell, digit, {});
  }
  side_ = sides[cursor.decider()];
  mark_near(0);
  last_ = last;
  mark_near(1);
}

// A piece has come or gone.
inline void Guide::flip(int cell, int digit, Policy::BySide vacancy) {
  vacancies_[cell] = vacancy;
  for (const int bit : policy_.neighbours_[cell]) {
    patterns_[bit] ^= digit;
    refresh(bit);
    digit <<= 2;
  }
  refresh(cell);
  effort_ += 3;
}

inline void Guide::mark_near(std::uint16_t is_near) {
  if (last_ == Gist::no_cell) return;
  for (const int bit : policy_.neighbours_[last_]) is_near_[bit] = is_near;
}

inline float Guide::pattern_odds(int bit, int side, int is_near) const {
  return policy_.place_odds_[bit][side] * policy_.pattern_odds_[patterns_[bit]][is_near][side];
}

inline void Guide::refresh(int bit) {
  for (int side = 0; side < 2; ++side)
    odds_[side][bit] = vacancies_[bit][side] * policy_.pattern_odds_[patterns_[bit]][0][side];
}

float Guide::odds_at(int bit, Chains::Effect effect) const {
  return pattern_odds(bit, side_, is_near_[bit]) * nearness_[is_near_[bit]] *
         policy_.tactic_odds_[Policy::tactic_of(effect, is_near_[bit])];
}

const std::vector<float>& Guide::weigh(const game::Cursor& cursor, const game::MoveList& moves, int last) {
  look_at(cursor, last);
  nearness_[1] = policy_.manner.nearness_in_trees;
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
  overridden_.push_back(bit);
  odds_[side_][bit] = odds;
}

void Guide::restore_odds() {
  for (const int bit : overridden_) refresh(bit);
  overridden_.clear();
  if (last_ == Gist::no_cell) return;
  for (const int bit : policy_.neighbours_[last_])
    odds_[side_][bit] = vacancies_[bit][side_] * policy_.pattern_odds_[patterns_[bit]][0][side_];
}

// The sums run down columns of the odds, which a vector unit adds side by side. Counting the sums that the
// lot passes is quicker than stopping at a place that cannot be predicted.
int Guide::draw_cell(Random& random, float odds_of_none) const {
  const float* const odds = odds_[side_].data();
  std::array<float, lanes> sums{};
  for (const float* row = odds; row != odds + (rows_ * lanes); row += lanes) {
    for (std::size_t lane = 0; lane < lanes; ++lane) sums[lane] += row[lane];
  }
  std::array<float, lanes + 1> starts{};
  std::partial_sum(sums.begin(), sums.end(), starts.begin() + 1);
  const float lot = fraction_by_lot(random) * (starts.back() + odds_of_none);
  std::size_t lane = 0;
  for (std::size_t next = 1; next <= lanes; ++next) lane += lot >= starts[next] ? 1 : 0;
  if (lane == lanes) return Gist::no_cell;
  std::size_t passed = 0;
  float sum = starts[lane];
  for (std::size_t row = 0; row < rows_; ++row) passed += lot >= (sum += odds[(row * lanes) + lane]) ? 1 : 0;
  return passed < rows_ ? static_cast<int>((passed * lanes) + lane) : Gist::no_cell;
}

// A cell's chains are looked at only once it is drawn. It is then struck out as often as they make it worse.
game::MoveView Guide::draw_by_habit(const game::Cursor& cursor, Random& random) {
  using Legality = Policy::Habits::Legality;
  const Policy::Habits& habits = *policy_.habits;
  if (last_ != Gist::no_cell) {
    for (const int bit : policy_.neighbours_[last_])
      odds_[side_][bit] =
          vacancies_[bit][side_] * policy_.pattern_odds_[patterns_[bit]][1][side_] * nearness_[1];
  }
  for (const int bit : chains_.last_neighbours()) override_odds(bit, odds_at(bit, effect_at(bit)));
  const float odds_of_none = habits.pass.empty() ? 0
                                                 : policy_.rule_odds_[Policy::rule_place(habits.pass)] /
                                                       policy_.rule_odds_[Policy::rule_place(habits.placing)];
  while (true) {
    effort_ += 4 + (rows_ / 4);
    const int bit = draw_cell(random, passes_last_ ? 0 : odds_of_none);
    if (bit == Gist::no_cell)
      return habits.pass.empty() ? draw_from_list(cursor, random) : game::MoveView(habits.pass);
    const Chains::Effect effect = effect_at(bit);
    const Legality legality = habits.legalities[Policy::Habits::case_of(effect)];
    placing_[GAMEC_MOVE_CELLS] = bit + 1;
    const float odds = odds_at(bit, effect);
    // A sacrifice in a good place is not ruled out, since nothing else may ever take a dead chain.
    const bool is_harmful = passes_last_ && odds < odds_of_none * nearness_[is_near_[bit]] &&
                            pattern_odds(bit, side_, is_near_[bit]) < odds_of_none;
    if (legality != Legality::never && !is_harmful &&
        (effect.room == 2 || fraction_by_lot(random) * odds_[side_][bit] < odds)) {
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
  restore_odds();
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
  if (lessons != nullptr) notice_learning();
  const Policy::Manner manner = lessons == nullptr ? policy_.manner : Policy::Manner();
  nearness_[1] = manner.nearness_in_playouts;
  passes_last_ = manner.passes_last;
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
  restore_odds();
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
