#include "search/alpha_beta.h"

#include <algorithm>
#include <bit>
#include <cmath>

#include "game/chance.h"

namespace gamec::search {
namespace {

constexpr int unbounded = won + 1;
constexpr int longest_line = 126;
constexpr std::uint8_t to_the_end = 255;  // as the depth of an entry
constexpr int history_bits = 14;
constexpr std::int32_t full_history = 1 << 14;
constexpr std::int32_t remembered_rank = 1 << 30;
constexpr std::int32_t capture_rank = 1 << 29;
constexpr std::int32_t killer_rank = 1 << 28;
constexpr std::size_t picked_singly = 3;  // a cut usually comes before the rest need sorting
constexpr std::size_t most_outcomes = 36;
constexpr std::size_t outcomes_sampled = 12;
constexpr int margin = logit * 2 / 5;  // what one quiet move seldom gains
constexpr int free_captures = 4;       // then only the last mover may be taken
constexpr int most_captures = 10;
constexpr std::size_t moves_to_spare = 12;  // with fewer, it may be a burden to have to move

using Captures = Traits::Captures;

// Late moves are searched less deeply, unless they turn out well.
int reduction(int depth, std::size_t tried) {
  static const auto logarithms = [] {
    std::array<float, 256> all{};
    for (std::size_t number = 1; number < all.size(); ++number)
      all[number] = std::log(static_cast<float>(number));
    return all;
  }();
  return static_cast<int>(
      std::lround(logarithms[depth] * logarithms[std::min<std::size_t>(tried, 255)] * 0.45F));
}

template <typename Candidates>
void bring_forward(Candidates& order, std::size_t place) {
  const auto rest = order.begin() + static_cast<std::ptrdiff_t>(place);
  const auto is_better = [](const auto& one, const auto& other) {
    return one.rank != other.rank ? one.rank > other.rank : one.hash < other.hash;
  };
  if (place < picked_singly) std::iter_swap(rest, std::min_element(rest, order.end(), is_better));
  if (place == picked_singly) std::sort(rest, order.end(), is_better);
}

}  // namespace

AlphaBeta::AlphaBeta(game::Cursor cursor, const Evaluation& evaluation, std::size_t bytes)
    : cursor_(std::move(cursor)),
      schema_(cursor_.description().schema),
      evaluation_(evaluation),
      traits_(evaluation.features().traits),
      judge_(cursor_.description(), evaluation),
      table_(std::bit_floor(bytes / sizeof(Entry))),
      history_(std::size_t{2} << history_bits),
      frames_(longest_line + 1) {
  for (const abi::Stage& stage : cursor_.description().stages)
    deciders_.insert(deciders_.end(), stage.deciders.begin(), stage.deciders.end());
  Random random(0);
  for (int word = 0; word < schema_.position_words; ++word)
    key_factors_.push_back(std::ranges::count(traits_.clocks, word) > 0 ? 0 : random.next() | 1);
}

AlphaBeta::Result AlphaBeta::search(const Request& request, Budget& budget, Random& random) {
  budget_ = &budget;
  random_ = &random;
  is_stopped_ = false;
  positions_ = 0;
  Frame& root = frames_[0];
  side_ = root.side = traits_.side_of[decider()];
  draw_ = value_of_reward(traits_, traits_.even_reward());
  root.state = cursor_.state();
  root.key = key_of(root.state);
  past_.clear();
  for (std::size_t ply = 0; request.past != nullptr && ply < request.past->size(); ++ply)
    past_.push_back(key_of((*request.past)[ply]));
  std::ranges::sort(past_);

  // The order must not depend on the engine's.
  Result result;
  cursor_.list(root.moves);
  const std::uint64_t salt = random.next();
  for (std::size_t index = 0; index < root.moves.size(); ++index) {
    const game::MoveView move = root.moves[index];
    const std::uint64_t lot = game::scrambled(salt + Gist(move).hash);
    result.lines.push_back({{move.begin(), move.end()},
                            -unbounded + static_cast<int>(lot >> 48),
                            static_cast<int>(lot % (request.noise + 1))});
  }
  std::ranges::sort(result.lines, std::greater(), &Line::value);
  budget.spend(8 * result.lines.size());

  for (root_depth_ = 1; root_depth_ <= request.depth && !result.is_exact; ++root_depth_) {
    const std::uint64_t guessed = guesses_;
    if (!search_first_moves(request, root_depth_, result.lines)) break;
    result.depth = root_depth_;
    result.is_exact = guesses_ == guessed;
    if (won - std::abs(result.lines[0].value) <= root_depth_ && !request.values_every_move) break;
  }
  cursor_.return_to(root.state);
  result.positions = positions_;
  return result;
}

// False if it was stopped. The best of the moves that it finished is first even then.
bool AlphaBeta::search_first_moves(const Request& request, int depth, std::vector<Line>& lines) {
  Frame& root = frames_[0];
  const auto merit = [](const Line& line) { return line.value + (is_decided(line.value) ? 0 : line.bonus); };
  for (auto line = lines.begin(); line != lines.end(); ++line) {
    root.landing = last_cell(line->move);
    const bool is_first = line == lines.begin() || request.values_every_move;
    const int best = merit(lines[0]);
    const int alpha = is_first ? -unbounded : best - (is_decided(best) ? 0 : line->bonus);
    int value = unbounded;
    if (!is_first && depth > 1 && !traits_.has_chance) {
      const int less = depth > 3 ? reduction(depth, line - lines.begin()) / 2 : 0;
      value = after(root, line->move, {alpha, alpha + 1}, depth - 1 - less, 0);
    }
    if (value > alpha) value = after(root, line->move, {alpha, unbounded}, depth - 1, 0);
    if (is_stopped_) return false;
    // The first bounds are nearly values, and give the later searches their order.
    if (value > alpha || depth == 1) line->value = value;
    if (value > alpha && merit(*line) > best) std::rotate(lines.begin(), line, line + 1);
  }
  if (request.values_every_move || (depth == 1 && request.depth > 1)) {
    std::ranges::sort(lines.begin() + (request.values_every_move ? 0 : 1), lines.end(), std::greater(),
                      [&](const Line& line) { return std::pair(merit(line), Gist(line.move).hash); });
  }
  return true;
}

int AlphaBeta::after(const Frame& frame, game::MoveView move, Window window, int depth, int ply) {
  cursor_.return_to(frame.state);
  cursor_.play(move);
  return frame.sign * visit(frame.sign > 0 ? window : window.reversed(), depth, ply + 1);
}

// Here the window and the value are the searching side's.
int AlphaBeta::visit(Window window, int depth, int ply) {
  ++positions_;
  budget_->spend(6 + (schema_.state_words / 2));
  if (is_stopped_ = is_stopped_ || budget_->is_out(); is_stopped_) return 0;
  const int player = decider();
  Frame& frame = frames_[ply];
  frame.side = player == abi::chance ? side_ : traits_.side_of[player];
  frame.sign = frame.side == side_ ? 1 : -1;
  frame.is_passing = false;
  if (player == abi::chance) return average(depth, ply);
  return frame.sign * decide(frame.sign > 0 ? window : window.reversed(), depth, ply);
}

int AlphaBeta::average(int depth, int ply) {
  Frame& frame = frames_[ply];
  const game::Status status = cursor_.list(frame.moves);
  budget_->spend(status.moves / 2);
  if (status.over()) return at_end(status.verdict, ply);
  if (depth <= 0 || ply == longest_line) return guess(estimate(frame, status.moves));
  frame.state = cursor_.state();
  frame.key = key_of(frame.state);
  const Window whole{-unbounded, unbounded};
  std::uint32_t no_move = 0;
  if (const std::optional<int> known = recall(frame.key, whole, depth, ply, no_move)) return *known;

  const std::uint64_t guessed = guesses_;
  const game::Odds odds(frame.moves);
  const bool samples = status.moves > most_outcomes;
  double reward = 0;
  int least = unbounded;
  int greatest = -unbounded;
  for (std::size_t index = 0; index < (samples ? outcomes_sampled : status.moves); ++index) {
    const int value =
        after(frame, frame.moves[samples ? odds.sample(random_->next()) : index], whole, depth - 1, ply);
    if (is_stopped_) return 0;
    reward += (samples ? 1.0 / outcomes_sampled : odds.probability(index)) * reward_of_value(traits_, value);
    least = std::min(least, value);
    greatest = std::max(greatest, value);
    budget_->spend(3);
  }
  int value = value_of_reward(traits_, reward);
  if (samples) {
    guess(value);
  } else if (least > won / 2 || greatest < -won / 2) {
    value = least > 0 ? least : greatest;
  }
  remember(frame.key, {.value = value, .depth = static_cast<std::uint8_t>(depth), .bound = Bound::exact},
           guesses_ == guessed, ply);
  return value;
}

// At the horizon, a value that needs no list of moves.
std::optional<int> AlphaBeta::glance(Window window, int depth, int ply) {
  const bool needs_list = traits_.captures != Captures::ignored || traits_.mobility_matters;
  if (needs_list && (depth == 0 || traits_.captures == Captures::ignored)) return std::nullopt;
  const gamec_engine& engine = cursor_.engine();
  if (engine.judge(engine.context, cursor_.state().data(), cursor_.history().data(), 0) != 0)
    return std::nullopt;
  if (!needs_list) return guess(estimate(frames_[ply], 0));
  const int least = (frames_[ply].sign * judge_.rough_value(cursor_, side_)) - margin;
  return least >= window.beta ? std::optional(guess(least)) : std::nullopt;
}

int AlphaBeta::decide(Window window, int depth, int ply) {
  Frame& frame = frames_[ply];
  if (depth <= 0) {
    if (const std::optional<int> value = glance(window, depth, ply)) return *value;
  }
  frame.key = key_of(cursor_.state());
  if (depth > 0) __builtin_prefetch(entry_for(frame.key));
  const game::Status status = cursor_.list(frame.moves);
  budget_->spend(4 + (status.moves / 2));
  if (status.over()) return frame.sign * at_end(status.verdict, ply);
  if (depth >= 0 && repeats(frame.key, ply)) return guess(frame.sign * draw_);
  if (window.alpha >= won - ply - 1) return window.alpha;  // a quicker win is known
  if (window.beta <= -won + ply + 1) return window.beta;
  std::uint32_t move = 0;
  if (depth > 0) {
    if (const std::optional<int> known = recall(frame.key, window, depth, ply, move)) return *known;
  }

  frame.state = cursor_.state();
  const bool is_leaf = ply == longest_line || (depth <= 0 && traits_.captures == Captures::ignored);
  frame.is_in_check = false;
  if (is_leaf || traits_.captures != Captures::ignored) {
    frame.estimate = estimate(frame, status.moves);
    frame.is_in_check = judge_.is_check();
  }
  if (is_leaf) return guess(frame.estimate);
  if (depth <= 0) return try_captures(window, depth, ply);
  if (const std::optional<int> value = cut_short(window, depth, ply)) return guess(*value);

  const std::uint64_t guessed = guesses_;
  const bool is_forced =
      (frame.is_in_check || status.moves == 1) && ply < 2 * root_depth_ && !traits_.has_chance;
  const int value = try_moves(window, is_forced ? depth + 1 : depth, ply, move);
  const Bound bound = value >= window.beta   ? Bound::lower
                      : value > window.alpha ? Bound::exact
                                             : Bound::upper;
  remember(frame.key,
           {.move = move, .value = value, .depth = static_cast<std::uint8_t>(depth), .bound = bound},
           guesses_ == guessed, ply);
  return value;
}

// In a game of material, a side that is well ahead even if it does nothing need not be searched.
std::optional<int> AlphaBeta::cut_short(Window window, int depth, int ply) {
  Frame& frame = frames_[ply];
  if (traits_.captures == Captures::ignored || window.is_open() || frame.is_in_check ||
      is_decided(window.beta) || frame.estimate < window.beta || frame.moves.size() < moves_to_spare)
    return std::nullopt;
  if (depth <= 3 && frame.estimate - (margin * depth) >= window.beta)
    return frame.estimate - (margin * depth);
  if (depth < 2 || !traits_.mobility_matters || frames_[ply - 1].is_passing ||
      frame.state[schema_.stage] != 0)
    return std::nullopt;
  scratch_ = frame.state;
  pass_turn(cursor_.description(), scratch_);
  cursor_.return_to(scratch_);
  frame.is_passing = true;
  frame.landing = Gist::no_cell;
  int value = window.alpha;
  try {
    value = frame.sign *
            visit(frame.sign > 0 ? window : window.reversed(), std::max(0, depth - 3 - (depth / 4)), ply + 1);
  } catch (const game::Fault&) {  // NOLINT(bugprone-empty-catch): the rules need not cope with a pass
  }
  frame.is_passing = false;
  return value >= window.beta ? std::optional(is_decided(value) ? window.beta : value) : std::nullopt;
}

int AlphaBeta::try_moves(Window window, int depth, int ply, std::uint32_t& best_move) {
  Frame& frame = frames_[ply];
  order_moves(frame, depth, best_move);
  const bool may_skip =
      traits_.captures != Captures::ignored && !window.is_open() && !frame.is_in_check && depth <= 3;
  int best = -unbounded;
  for (std::size_t tried = 0; tried < frame.order.size(); ++tried) {
    bring_forward(frame.order, tried);
    const Candidate candidate = frame.order[tried];
    const bool is_quiet = candidate.rank < killer_rank;
    if (is_quiet && may_skip && !is_decided(best) &&
        (std::cmp_greater(tried, 4 + (3 * depth * depth)) ||
         frame.estimate + (margin * depth) <= window.alpha)) {
      guess(best);
      break;
    }
    const game::MoveView move = frame.moves[candidate.index];
    frame.landing = last_cell(move);
    int value = unbounded;
    if (tried > 0) {
      const Window narrow{window.alpha, window.alpha + 1};
      const bool is_late = is_quiet && tried >= 2 && !frame.is_in_check;
      const int less =
          is_late ? std::min(depth - 1, reduction(depth, tried) - (window.is_open() ? 1 : 0)) : 0;
      if (less > 0) value = after(frame, move, narrow, depth - 1 - less, ply);
      if (value > window.alpha && window.is_open() && depth > 1 && !traits_.has_chance)
        value = after(frame, move, narrow, depth - 1, ply);
    }
    if (value > window.alpha) value = after(frame, move, window, depth - 1, ply);
    if (is_stopped_) return 0;
    best = std::max(best, value);
    if (value <= window.alpha) continue;
    window.alpha = value;
    best_move = candidate.hash;
    if (value < window.beta) continue;
    reward_cut(frame, tried, depth);
    break;
  }
  return best;
}

void AlphaBeta::mark_targets(const Frame& frame) {
  if (traits_.captures != Captures::by_landing) return;
  targets_.assign(schema_.set_words, 0);
  for (std::size_t player = 0; player < traits_.side_of.size(); ++player) {
    for (int word = 0; word < schema_.set_words && traits_.side_of[player] != frame.side; ++word)
      targets_[word] |= frame.state[schema_.owners[player] + word];
  }
}

inline int AlphaBeta::gain_of(const Frame& frame, game::MoveView move) {
  constexpr int royal_gain = 16 * logit;
  if (traits_.captures != Captures::by_landing)
    return traits_.captures == Captures::ignored ? 0 : gain_by_trying(frame, move);
  const int landing = last_cell(move);
  if (landing == Gist::no_cell || !abi::has_bit(targets_, 0, landing)) return 0;
  const int kind = kind_at(schema_, frame.state, landing);
  return traits_.is_royal[kind] ? royal_gain : std::max(1, evaluation_.worth(kind));
}

// Follows captures until the position is quiet. Whoever has a quiet move, and is not in check, may stop.
int AlphaBeta::try_captures(Window window, int depth, int ply) {
  Frame& frame = frames_[ply];
  const bool must_escape = frame.is_in_check && depth > -free_captures;
  const bool may_be_forced = frame.moves.size() <= 3;
  guess(0);
  if (depth <= -most_captures || (frame.estimate >= window.beta && !must_escape && !may_be_forced))
    return frame.estimate;
  frame.order.clear();
  mark_targets(frame);
  for (std::uint32_t index = 0; index < frame.moves.size(); ++index) {
    const int gain = gain_of(frame, frame.moves[index]);
    if (gain == 0 && !must_escape) continue;
    const Gist gist(frame.moves[index]);
    const int risk =
        gain != 0 && gist.cells > 1 ? evaluation_.worth(kind_at(schema_, frame.state, gist.first)) : 0;
    frame.order.push_back({(8 * gain) - risk, index, gist.hash, gain});
  }
  const bool must_move = must_escape || (may_be_forced && frame.order.size() == frame.moves.size());
  int best = must_move ? -unbounded : frame.estimate;
  for (std::size_t tried = 0; tried < frame.order.size() && best < window.beta; ++tried) {
    bring_forward(frame.order, tried);
    const Candidate candidate = frame.order[tried];
    window.alpha = std::max(window.alpha, best);
    frame.landing = last_cell(frame.moves[candidate.index]);
    if (must_escape && candidate.gain == 0 && !is_decided(best)) break;
    if (!must_move && frame.estimate + candidate.gain + margin <= window.alpha) {
      best = std::max(best, frame.estimate + candidate.gain + margin);
      continue;
    }
    if (!must_move && depth <= -free_captures && frame.landing != frames_[ply - 1].landing) continue;
    best = std::max(best, after(frame, frame.moves[candidate.index], window, depth - 1, ply));
  }
  return best;
}

int AlphaBeta::gain_by_trying(const Frame& frame, game::MoveView move) {
  budget_->spend(4);
  cursor_.return_to(frame.state);
  cursor_.play(move);
  const int taken = traits_.enemies(schema_, frame.state, frame.side) -
                    traits_.enemies(schema_, cursor_.state(), frame.side);
  int worth = logit;
  for (int kind = 0; taken > 0 && kind < std::ssize(traits_.reach); ++kind)
    worth = std::max(worth, evaluation_.worth(kind));
  return std::clamp(taken, 0, 16) * 2 * worth;
}

// Where there are no captures to go by, a deep search can afford to judge every move first.
void AlphaBeta::order_moves(Frame& frame, int depth, std::uint32_t remembered) {
  const bool judges = traits_.captures != Captures::by_landing && depth >= 3;
  frame.order.clear();
  mark_targets(frame);
  budget_->spend(frame.moves.size());
  for (std::uint32_t index = 0; index < frame.moves.size(); ++index) {
    const game::MoveView move = frame.moves[index];
    const Gist gist(move);
    Candidate candidate{history_of(frame, gist.hash), index, gist.hash, gain_of(frame, move)};
    if (gist.hash == remembered) {
      candidate.rank = remembered_rank;
    } else if (candidate.gain != 0) {
      const int risk = gist.cells > 1 ? evaluation_.worth(kind_at(schema_, frame.state, gist.first)) : 0;
      candidate.rank = capture_rank + (8 * candidate.gain) - risk;
    } else if (gist.hash == frame.killers[0] || gist.hash == frame.killers[1]) {
      candidate.rank = killer_rank + (gist.hash == frame.killers[0] ? 1 : 0);
    } else if (judges) {
      budget_->spend(6);
      cursor_.return_to(frame.state);
      cursor_.play(move);
      const std::size_t moves = traits_.mobility_matters ? cursor_.status().moves : 0;
      candidate.rank = (candidate.rank / 32) + estimate(frame, moves);
    }
    frame.order.push_back(candidate);
  }
}

std::int32_t& AlphaBeta::history_of(const Frame& frame, std::uint32_t hash) {
  return history_[(2 * (hash >> (32 - history_bits))) + (frame.side & 1)];
}

void AlphaBeta::reward_cut(Frame& frame, std::size_t tried, int depth) {
  const Candidate& cut = frame.order[tried];
  if (cut.gain != 0) return;
  if (frame.killers[0] != cut.hash) frame.killers = {cut.hash, frame.killers[0]};
  const int bonus = std::min(32 * depth * depth, full_history / 8);
  for (std::size_t place = 0; place <= tried; ++place) {
    if (frame.order[place].gain != 0) continue;
    std::int32_t& history = history_of(frame, frame.order[place].hash);
    history += (place == tried ? bonus : -bonus) - (history * bonus / full_history);
  }
}

// For the side of the frame.
int AlphaBeta::estimate(const Frame& frame, std::size_t moves) {
  const int value = frame.sign * judge_.value(cursor_, moves, side_);
  budget_->spend(judge_.take_effort());
  return value;
}

int AlphaBeta::at_end(std::int64_t verdict, int ply) const {
  const double reward = traits_.rewards(cursor_, verdict)[side_];
  if (traits_.has_stakes) return value_of_reward(traits_, reward);
  return reward == 1 ? won - ply : reward == 0 ? ply - won : draw_;
}

int AlphaBeta::guess(int value) {
  ++guesses_;
  return value;
}

int AlphaBeta::decider() const {
  const game::State& state = cursor_.state();
  return deciders_[(state[schema_.stage] * traits_.side_of.size()) + state[schema_.turn]];
}

std::uint64_t AlphaBeta::key_of(const game::State& state) const {
  std::uint64_t key = traits_.is_zero_sum ? 0 : side_;
  for (std::size_t word = 0; word < key_factors_.size(); ++word) {
    const std::uint64_t product = (state[word] ^ (state[word] >> 32)) * key_factors_[word];
    key += product ^ (product >> 29);
  }
  return game::scrambled(key);
}

// Rules that read a history may have their own verdict on a repetition, so they get two moves to give it.
bool AlphaBeta::repeats(std::uint64_t key, int ply) const {
  const abi::Description& description = cursor_.description();
  if (traits_.has_chance || (schema_.move_count != abi::absent && !description.limit_draws) ||
      (description.history_entry_words > 0 && ply < 3))
    return false;
  for (int earlier = ply; earlier-- > 0;) {
    if (frames_[earlier].is_passing) return false;
    if (frames_[earlier].key == key) return true;
  }
  return std::ranges::binary_search(past_, key);
}

AlphaBeta::Entry* AlphaBeta::entry_for(std::uint64_t key) {
  return table_.empty() ? nullptr : &table_[key & (table_.size() - 1)];
}

// An entry counts the moves to an end from its own position.
std::optional<int> AlphaBeta::recall(std::uint64_t key, Window window, int depth, int ply,
                                     std::uint32_t& move) {
  const Entry* entry = entry_for(key);
  if (entry == nullptr || entry->bound == Bound::none || entry->check != key >> 32) return std::nullopt;
  move = entry->move;
  const int value = is_decided(entry->value) ? entry->value + (entry->value > 0 ? -ply : ply) : entry->value;
  if (entry->depth < depth || (entry->bound == Bound::lower && value < window.beta) ||
      (entry->bound == Bound::upper && value > window.alpha))
    return std::nullopt;
  return entry->depth == to_the_end ? value : guess(value);
}

void AlphaBeta::remember(std::uint64_t key, Entry entry, bool is_exact, int ply) {
  Entry* const place = entry_for(key);
  if (place == nullptr || is_stopped_) return;
  entry.check = key >> 32;
  if (is_exact) entry.depth = to_the_end;
  if (is_decided(entry.value)) entry.value += entry.value > 0 ? ply : -ply;
  *place = entry;
}

}  // namespace gamec::search
