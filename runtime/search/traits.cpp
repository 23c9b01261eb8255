#include "search/traits.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>
#include <numeric>

#include "game/chance.h"
#include "game/cpu_timer.h"
#include "game/match.h"
#include "search/move_gist.h"
#include "search/random.h"
#include "search/stakes.h"

namespace gamec::search {
namespace {

constexpr int games_watched = 100;
constexpr double moves_watched = 8000;
constexpr double moves_listed = 600'000;
constexpr int longest_game_watched = 700;
constexpr std::size_t positions_compared = 60;

int size_of_set(const abi::Schema& schema, const game::State& state, int offset) {
  int size = 0;
  for (int word = 0; word < schema.set_words; ++word) size += std::popcount(state[offset + word]);
  return size;
}

double fraction(double part, double whole) { return whole == 0 ? 0 : part / whole; }

class Watcher {
 public:
  Watcher(const game::Cursor& start, double seconds)
      : start_(start),
        description_(start.description()),
        schema_(description_.schema),
        timer_(seconds),
        kinds_(description_.pieces.size()),
        words_(schema_.position_words) {
    for (int player = 0; player < std::ssize(description_.players); ++player) {
      const auto& teams = description_.teams;
      const auto mate = teams.empty() ? player : std::ranges::find(teams, teams[player]) - teams.begin();
      const int side = mate < player ? traits_.side_of[mate] : traits_.sides;
      traits_.side_of.push_back(description_.one_side ? 0 : side);
      traits_.sides = std::max(traits_.sides, traits_.side_of.back() + 1);
    }
    traits_.is_zero_sum = traits_.sides == 2;
    traits_.has_chance = game::has_chance(description_);
    traits_.has_stakes = has_stakes(description_);
  }

  Traits watch() {
    for (; games_ < games_watched && has_time(); ++games_) {
      try {
        watch_game();
      } catch (const game::Fault&) {
        continue;  // it is for a real search to report
      }
    }
    conclude();
    find_symmetries();
    return traits_;
  }

 private:
  struct Kind {
    double pieces = 0;
    double moves = 0;
    double attacks = 0;
    double attacked = 0;
    double lost = 0;  // with the game going on
  };
  struct Word {
    double sum = 0;
    double squares = 0;
    double ticks = 0;
  };

  bool has_time() { return positions_ < moves_watched && listed_ < moves_listed && !timer_.expired(); }

  void watch_game() {
    game::Cursor cursor = start_;
    int taken = abi::absent;
    for (int ply = 0; ply < longest_game_watched && !timer_.expired(); ++ply) {
      const game::Status status = cursor.list(moves_);
      if (status.over()) return note_end(cursor, status);
      if (taken != abi::absent) ++kinds_[taken].lost;
      const game::State before = cursor.state();
      const bool is_decision = cursor.decider() != abi::chance;
      if (is_decision) note_choices(cursor);
      if (random_.below(8) == 0) middles_.push_back(before);
      const game::MoveView move = moves_[game::Odds(moves_).sample(random_.next())];
      cursor.play(move);
      taken = is_decision ? note_move(before, Gist(move), cursor.state()) : abi::absent;
      note_words(before, cursor.state());
      if (description_.has_scores) lead_squares_ += std::pow(traits_.lead(cursor, 0), 2);
    }
  }

  void note_end(const game::Cursor& cursor, game::Status status) {
    std::array<std::int64_t, GAMEC_MAX_PLAYERS> paid{};
    cursor.write_payoffs(status.verdict, paid.data());
    pay_squares_ += std::pow(static_cast<double>(paid[0]), 2);
    const auto rival = std::ranges::find(traits_.side_of, 1) - traits_.side_of.begin();
    if (traits_.is_zero_sum && paid[0] != -paid[rival]) traits_.is_zero_sum = false;
    if (description_.has_scores) lead_with_pay_ += traits_.lead(cursor, 0) * static_cast<double>(paid[0]);
    if (game::Verdict::decode(status.verdict).end == description_.limit_end || status.outcome() == 0) return;
    ends_.push_back(cursor.state());
  }

  void note_choices(game::Cursor& cursor) {
    const game::State state = cursor.state();
    const int own = schema_.owners[game::turn_owner(description_, state)];
    ++decisions_;
    listed_ += static_cast<double>(moves_.size());
    for (const abi::Cell& cell : description_.board.cells) {
      if (abi::has_bit(state, own, cell.bit)) ++kinds_[kind_at(schema_, state, cell.bit)].pieces;
    }
    for (std::size_t index = 0; index < moves_.size(); ++index) {
      if (const Gist gist(moves_[index]); gist.cells > 0 && abi::has_bit(state, own, gist.first)) {
        Kind& kind = kinds_[kind_at(schema_, state, gist.first)];
        ++kind.moves;
        kind.attacks += traits_.is_enemy(schema_, state, side_to_move(state), gist.last) ? 1 : 0;
      }
    }
    if (description_.players.size() == 2 && traits_.sides == 2 && !traits_.has_chance) note_threats(cursor);
  }

  void note_threats(game::Cursor& cursor) {
    const game::State state = cursor.state();
    game::State passed = state;
    pass_turn(description_, passed);
    cursor.return_to(passed);
    try {
      cursor.list_unjudged(replies_);
      mobility_gaps_ += std::abs(static_cast<double>(replies_.size()) - static_cast<double>(moves_.size()));
      for (std::size_t index = 0; index < replies_.size(); ++index) {
        const Gist gist(replies_[index]);
        if (gist.cells > 1 && traits_.is_enemy(schema_, state, side_to_move(passed), gist.last))
          ++kinds_[kind_at(schema_, state, gist.last)].attacked;
      }
    } catch (const game::Fault&) {
      cannot_pass_ = true;
    }
    cursor.return_to(state);
  }

  [[nodiscard]] int side_to_move(const game::State& state) const {
    return traits_.side_of[game::turn_owner(description_, state)];
  }

  // Returns the kind that it took by landing on it, if any.
  int note_move(const game::State& before, const Gist& gist, const game::State& after) {
    const int side = side_to_move(before);
    int added = 0;
    for (const int owner : schema_.owners)
      added += size_of_set(schema_, after, owner) - size_of_set(schema_, before, owner);
    const bool takes = traits_.enemies(schema_, after, side) < traits_.enemies(schema_, before, side);
    const bool lands = gist.cells > 0 && traits_.is_enemy(schema_, before, side, gist.last);
    placings_ += added > 0 ? 1 : 0;
    removals_ += takes && added <= 0 ? 1 : 0;
    captures_ += takes ? 1 : 0;
    landings_ += takes && lands ? 1 : 0;
    return takes && lands ? kind_at(schema_, before, gist.last) : abi::absent;
  }

  void note_words(const game::State& before, const game::State& after) {
    ++positions_;
    for (std::size_t word = 0; word < words_.size(); ++word) {
      const auto value = static_cast<double>(static_cast<std::int64_t>(after[word]));
      words_[word].sum += value;
      words_[word].squares += value * value;
      words_[word].ticks += after[word] == before[word] + 1 ? 1 : 0;
    }
  }

  void conclude() {
    traits_.branching = fraction(listed_, decisions_);
    traits_.length = fraction(decisions_, games_);
    traits_.places = fraction(placings_, decisions_) > 0.5;
    traits_.removes = removals_ > 0;
    traits_.is_race = captures_ == 0 && placings_ == 0 && ends_.empty();
    traits_.mobility_matters =
        traits_.is_zero_sum && !cannot_pass_ && fraction(mobility_gaps_, listed_) > 0.08;
    if (captures_ > 0 && captures_ < decisions_ / 2 && decisions_ > 0.65 * positions_) {
      constexpr double most_worth_trying = 70;
      if (traits_.branching < most_worth_trying) traits_.captures = Traits::Captures::by_trying;
      if (landings_ > 0.85 * captures_) traits_.captures = Traits::Captures::by_landing;
    }
    for (const Kind& kind : kinds_) {
      traits_.reach.push_back(fraction(kind.moves, kind.pieces));
      traits_.attacks.push_back(fraction(kind.attacks, kind.pieces));
      traits_.is_royal.push_back(kind.attacked >= 10 && kind.lost == 0);
    }
    if (traits_.has_stakes) traits_.pay_span = 4 * std::max(1.0, std::sqrt(fraction(pay_squares_, games_)));
    if (lead_squares_ > 0)
      traits_.lead_scale = (lead_with_pay_ < 0 ? -1 : 1) / std::sqrt(lead_squares_ / positions_);
    for (const Word& word : words_) {
      const double mean = fraction(word.sum, positions_);
      traits_.words.push_back(
          {mean, std::sqrt(std::max(1.0, fraction(word.squares, positions_) - (mean * mean)))});
    }
    for (const abi::Stored& stored : schema_.stored()) {
      if (stored.role == abi::Role::declared && !stored.is_set && stored.maximum - stored.minimum >= 30 &&
          words_[stored.offset].ticks > 0.6 * positions_ && description_.history_entry_words > 0)
        traits_.clocks.push_back(stored.offset);
    }
  }

  // A hash of the outcome, or else of the cells of the moves, as they would be after the isometry.
  std::uint64_t look_of(const game::State& state, const Isometry& isometry) {
    try {
      const game::Outcome outcome =
          game::Cursor::supposing(description_, start_.engine(), state).list(moves_).outcome();
      std::uint64_t look = isometry.swaps_seats && (outcome == 1 || outcome == 2) ? outcome ^ 3 : outcome;
      for (std::size_t index = 0; index < moves_.size(); ++index) {
        std::uint64_t cells = 1;
        for (const std::uint32_t cell : moves_[index].subspan(GAMEC_MOVE_CELLS))
          cells += cell == 0 ? 0 : game::scrambled(isometry.cells[cell - 1] + 1);
        look += game::scrambled(cells);
      }
      return look;
    } catch (const game::Fault&) {
      return random_.next();
    }
  }

  bool looks_alike(const std::vector<game::State>& states, const Isometry& isometry) {
    const std::size_t stride = 1 + (states.size() / positions_compared);
    const std::size_t allowed = states.size() / stride / 6;
    std::size_t differences = 0;
    for (std::size_t index = 0; index < states.size() && differences <= allowed; index += stride) {
      const game::State image = image_of(description_, states[index], isometry.cells, isometry.swaps_seats);
      differences += look_of(image, traits_.symmetries[0]) != look_of(states[index], isometry) ? 1 : 0;
    }
    return differences <= allowed;
  }

  // Where no game ended, the goals are unknown, and the set-up is the only sign of which way is forward.
  [[nodiscard]] bool keeps_set_up(const Isometry& isometry) const {
    const game::State image = image_of(description_, start_.state(), isometry.cells, isometry.swaps_seats);
    return std::ranges::all_of(schema_.owners, [&](int set) {
      return std::equal(&image[set], &image[set] + schema_.set_words, &start_.state()[set]);
    });
  }

  void find_symmetries() {
    const bool may_swap = traits_.is_zero_sum && description_.players.size() == 2;
    for (Isometry& isometry : Lattice(description_.board).isometries()) {
      for (const bool swaps : {false, true}) {
        isometry.swaps_seats = swaps;
        if (traits_.symmetries.empty() ||
            ((may_swap || !swaps) && !timer_.expired() && (!ends_.empty() || keeps_set_up(isometry)) &&
             looks_alike(ends_, isometry) && looks_alike(middles_, isometry)))
          traits_.symmetries.push_back(isometry);
      }
    }
  }

  const game::Cursor& start_;
  const abi::Description& description_;
  const abi::Schema& schema_;
  Traits traits_;
  Random random_{0};
  game::CpuTimer timer_;
  game::MoveList moves_;
  game::MoveList replies_;
  std::vector<Kind> kinds_;
  std::vector<Word> words_;
  std::vector<game::State> middles_;
  std::vector<game::State> ends_;  // of games that were won or lost by the rules
  int games_ = 0;
  double positions_ = 0;
  double decisions_ = 0;
  double listed_ = 0;
  double placings_ = 0;
  double removals_ = 0;
  double captures_ = 0;
  double landings_ = 0;
  double mobility_gaps_ = 0;
  double pay_squares_ = 0;
  double lead_squares_ = 0;
  double lead_with_pay_ = 0;
  bool cannot_pass_ = false;
};

}  // namespace

Rewards Traits::rewards(const game::Cursor& cursor, std::int64_t verdict) const {
  std::array<std::int64_t, GAMEC_MAX_PLAYERS> paid{};
  if (has_stakes) cursor.write_payoffs(verdict, paid.data());
  Rewards all{};
  for (auto player = std::ssize(side_of); player-- > 0;) {
    all[side_of[player]] = has_stakes ? 0.5 + (static_cast<double>(paid[player]) / pay_span)
                                      : game::reward_of(game::outcome_of(verdict), player, sides);
  }
  return all;
}

double Traits::lead(const game::Cursor& cursor, int side) const {
  std::array<std::int64_t, GAMEC_MAX_PLAYERS> scores{};
  const gamec_engine& engine = cursor.engine();
  if (engine.scores(engine.context, cursor.state().data(), cursor.history().data(), scores.data(), 0) < 0)
    return 0;
  double own = std::numeric_limits<double>::lowest();
  double rival = sides == 1 ? 0 : own;
  for (std::size_t player = 0; player < side_of.size(); ++player) {
    double& best = side_of[player] == side ? own : rival;
    best = std::max(best, static_cast<double>(scores[player]));
  }
  return own - rival;
}

int Traits::enemies(const abi::Schema& schema, const game::State& state, int side) const {
  int count = 0;
  for (std::size_t player = 0; player < side_of.size(); ++player)
    count += side_of[player] == side ? 0 : size_of_set(schema, state, schema.owners[player]);
  return count;
}

bool Traits::is_enemy(const abi::Schema& schema, const game::State& state, int side, int bit) const {
  for (std::size_t player = 0; player < side_of.size(); ++player) {
    if (side_of[player] != side && abi::has_bit(state, schema.owners[player], bit)) return true;
  }
  return false;
}

Traits find_traits(const game::Cursor& start, double seconds) { return Watcher(start, seconds).watch(); }

int kind_at(const abi::Schema& schema, const game::State& state, int bit) {
  int kind = 0;
  while (kind + 1 < std::ssize(schema.kinds) && !abi::has_bit(state, schema.kinds[kind], bit)) ++kind;
  return kind;
}

void pass_turn(const abi::Description& description, game::State& state) {
  std::uint64_t& turn = state[description.schema.turn];
  turn = turn + 1 == description.players.size() ? 0 : turn + 1;
  state[description.schema.stage] = 0;
}

}  // namespace gamec::search
