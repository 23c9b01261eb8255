#include "search/opponent.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>
#include <exception>
#include <numeric>
#include <tuple>

#include "game/chance.h"
#include "game/cpu_timer.h"
#include "game/error.h"
#include "game/text.h"
#include "game/wording.h"
#include "search/alpha_beta.h"
#include "search/fault.h"
#include "search/puzzle.h"
#include "search/study.h"
#include "search/tree.h"
#include "search/worlds.h"

namespace gamec::search {
namespace {

constexpr std::size_t most_worlds = 16;
constexpr double share_for_guessing = 0.5;
constexpr std::uint64_t effort_for_guessing = 10'000'000;
constexpr std::uint64_t most_guessing_to_thinking = 4;

// Smaller searches are not shared out: they are quick, and small trees are weak.
constexpr std::uint64_t playouts_for_a_tree = 5'000;
constexpr std::uint64_t effort_for_a_tree = 2'000'000;
constexpr double effort_in_a_second = 100'000'000;
constexpr std::uint64_t playouts_between_looks = 256;
constexpr std::size_t most_past_positions = 200;
constexpr std::uint64_t most_playouts_in_a_tree = 4'000'000'000;

// Each tree, and each guessed world, is searched apart. Their findings about the first move are added up.
class Search {
 public:
  Search(const abi::Description& description, int player, const std::vector<game::Move>& moves,
         Strength strength, std::uint64_t seed, const Resources& resources)
      : description_(description),
        player_(player),
        moves_(moves),
        strength_(std::move(strength)),
        random_(seed),
        resources_(resources),
        study_(resources.studies == nullptr ? nullptr : resources.studies->of(strength_)),
        totals_(moves.size()),
        untried_(moves.size()) {
    std::iota(untried_.begin(), untried_.end(), 0);
  }

  void think(const game::Knowledge& knowledge) {
    game::CpuTimer timer(strength_.seconds * share_for_guessing);
    const std::vector<game::Cursor> worlds =
        guess_worlds(knowledge, most_worlds, random_, [&](std::uint64_t effort) {
          return effort < effort_for_guessing && effort / most_guessing_to_thinking < strength_.effort &&
                 !interrupted() && !timer.expired();
        });
    strength_.seconds -= timer.elapsed();
    if (!worlds.empty()) return think(worlds);
    try {
      think(std::vector{knowledge.cursor()});
    } catch (const game::Fault&) {
      return;  // a view need not be a position that the rules can cope with
    }
  }

  void think(const game::Match& match) {
    for (std::size_t ply = match.past().size(); ply-- > 0 && past_.size() < most_past_positions;)
      past_.push_back(match.past()[ply].before);
    if (!match.past().empty()) last_cell_ = last_cell(match.past().back().move);
    if (study_ == nullptr || !is_plain_puzzle(description_) || !solve_puzzle(match.cursor()))
      think(std::vector{match.cursor()});
  }

  void think(const std::vector<game::Cursor>& worlds) {
    const std::uint64_t worth =
        std::min(strength_.playouts / playouts_for_a_tree, strength_.effort / effort_for_a_tree);
    const std::size_t trees =
        std::max(worlds.size(), std::clamp<std::size_t>(worth, 1, looks_ahead() ? 1 : resources_.threads));
    const std::size_t at_once = std::min<std::size_t>(trees, resources_.threads);
    const std::size_t rounds = (trees + at_once - 1) / at_once;
    const Strength share{.playouts = std::min(strength_.playouts / trees, most_playouts_in_a_tree),
                         .effort = strength_.effort / trees,
                         .seconds = strength_.seconds / static_cast<double>(rounds)};

    const std::uint64_t seed = random_.next();
    if (has_stakes(description_))
      scale_ =
          study_ != nullptr ? PayScale(study_->traits().pay_span) : PayScale(worlds, Random(random_.next()));
    const Policy* policy = study_ != nullptr && study_->method == Method::guided_tree && study_->policy
                               ? &*study_->policy
                               : nullptr;
    std::vector<std::vector<Findings>> findings(trees);
    std::vector<std::exception_ptr> faults(trees);
    in_parallel(trees, resources_.threads, [&](std::size_t index) {
      try {
        game::Cursor world = on_search_engine(worlds[index % worlds.size()]);
        if (world.status().over()) return;
        if (looks_ahead()) {
          findings[index] =
              look_ahead(std::move(world), share, Random(seed, index), resources_.bytes / at_once);
          return;
        }
        if (!scale_ && policy == nullptr)
          world.playout(0, 1);  // this may compile, which is not thinking time
        Tree tree(std::move(world), Random(seed, index), resources_.bytes / at_once,
                  {scale_, policy, last_cell_});
        grow(tree, share);
        findings[index] = by_move(tree);
      } catch (const game::Fault&) {
        faults[index] = std::current_exception();
      }
    });
    // The seed decides which fault is told, and not the race between threads.
    for (const std::exception_ptr& fault : faults) {
      if (fault) std::rethrow_exception(fault);
    }
    add_up(findings);
  }

  // The best of the moves that it has not given yet. There must be one.
  Choice next_best() {
    std::size_t best = 0;
    for (std::size_t place = 0, equals = 0; place < untried_.size(); ++place) {
      const auto order = rank(totals_[untried_[place]]) <=> rank(totals_[untried_[best]]);
      if (std::is_gt(order)) equals = 0;
      if (std::is_gteq(order) && random_.below(++equals) == 0) best = place;
    }
    const Total& total = totals_[untried_[best]];
    Choice choice{moves_[untried_[best]], playouts_, depth_, effort_, std::get<2>(rank(total)), total.proof};
    if (scale_ && total.visits > 0) choice.payoff = scale_->payoff(choice.expected);
    untried_.erase(untried_.begin() + static_cast<std::ptrdiff_t>(best));
    if (choice.proof) {
      ++choice.proof->distance;
      choice.expected = worth_of(*choice.proof);
    }
    return choice;
  }

 private:
  struct Total {
    double reward = 0;
    double visits = 0;
    std::optional<Proof> proof;
  };

  [[nodiscard]] bool has_secrets() const { return description_.has_secrets; }
  [[nodiscard]] bool interrupted() const { return resources_.interrupt != nullptr && *resources_.interrupt; }
  [[nodiscard]] double worth_of(const Proof& proof) const {
    return game::reward_of(proof.outcome, player_, description_.players.size());
  }

  [[nodiscard]] bool looks_ahead() const { return study_ != nullptr && study_->method == Method::alpha_beta; }

  [[nodiscard]] game::Cursor on_search_engine(const game::Cursor& cursor) const {
    if (study_ == nullptr || resources_.studies->engine().context == cursor.engine().context) return cursor;
    return {description_, resources_.studies->engine(),
            game::position_of(description_, cursor.state(), cursor.history())};
  }

  // Clearing a table takes time too, so it is no larger than the search can fill.
  static std::size_t bytes_worth_having(const Strength& share, std::size_t bytes) {
    return static_cast<std::size_t>(
        std::min({static_cast<double>(bytes), static_cast<double>(share.effort) / 4,
                  share.seconds * effort_in_a_second / 4}));
  }

  bool solve_puzzle(const game::Cursor& cursor) {
    const game::CpuTimer timer(0);
    Budget budget(strength_.effort, strength_.seconds * 0.8, resources_.interrupt);
    const std::optional<Way> way =
        shortest_way(on_search_engine(cursor), budget,
                     std::min(resources_.bytes, 16 * bytes_worth_having(strength_, resources_.bytes)));
    effort_ += budget.spent();
    strength_.seconds -= timer.elapsed();
    strength_.effort /= 4;
    if (!way) return false;
    depth_ = static_cast<int>(way->length);
    totals_[*index_of(way->first)].proof = Proof{side_bits(0), static_cast<std::uint16_t>(way->length - 1)};
    return true;
  }

  [[nodiscard]] game::Outcome side_bits(int side) const {
    game::Outcome bits = 0;
    for (std::size_t player = 0; player < description_.players.size(); ++player)
      bits |= study_->traits().side_of[player] == side ? 1 << player : 0;
    return bits;
  }

  // Against several sides a loss is no proof, since they need not combine.
  [[nodiscard]] std::optional<Proof> proof_of(int value, bool is_exact) const {
    const Traits& traits = study_->traits();
    const int side = traits.side_of[player_];
    if (traits.has_stakes) return std::nullopt;
    if (!is_decided(value))
      return is_exact && !traits.has_chance && traits.sides <= 2 ? std::optional(Proof{}) : std::nullopt;
    const auto distance = static_cast<std::uint16_t>(won - std::abs(value) - 1);
    if (value > 0) return Proof{side_bits(side), distance};
    if (traits.sides > 2) return std::nullopt;
    return Proof{traits.sides == 1 ? game::all_lose : side_bits(1 - side), distance};
  }

  std::vector<Findings> look_ahead(game::Cursor world, const Strength& share, Random random,
                                   std::size_t bytes) {
    Budget budget(share.effort, share.seconds, resources_.interrupt);
    const AlphaBeta::Result result =
        AlphaBeta(std::move(world), study_->evaluation, bytes_worth_having(share, bytes))
            .search({.depth = std::min(strength_.depth, AlphaBeta::deepest),
                     .noise = static_cast<int>(strength_.whim * logit),
                     .values_every_move = has_secrets(),
                     .past = &past_},
                    budget, random);
    effort_ += budget.spent();
    if (!has_secrets() || result.depth > 0) depth_ = result.depth;
    std::vector<Findings> findings(moves_.size());
    for (const AlphaBeta::Line& line : result.lines) {
      const std::optional<std::size_t> index = index_of(line.move);
      if (!index || (has_secrets() && result.depth == 0)) continue;
      findings[*index] = {reward_of_value(study_->traits(), line.value), 1};
      if (has_secrets()) continue;
      if (result.depth > 0) findings[*index].proof = proof_of(line.value, result.is_exact);
      break;
    }
    return findings;
  }

  void grow(Tree& tree, const Strength& share) {
    game::CpuTimer timer(share.seconds);
    std::uint64_t playouts = 0;
    while (!interrupted() && !tree.is_proven()) {
      tree.iterate();
      if (++playouts >= share.playouts || tree.effort() >= share.effort || timer.expired()) break;
      // More thought would change nothing.
      if (playouts % playouts_between_looks == 0 && study_ != nullptr && !has_secrets() &&
          tree.is_settled(std::max(timer.elapsed() / share.seconds,
                                   static_cast<double>(tree.effort()) / static_cast<double>(share.effort))))
        break;
    }
    playouts_ += playouts;
    effort_ += tree.effort();
  }

  // A guessed world may have other moves than the view.
  [[nodiscard]] std::optional<std::size_t> index_of(game::MoveView move) const {
    const auto found = std::lower_bound(moves_.begin(), moves_.end(), move, game::listed_before);
    if (found == moves_.end() || !game::same_move(*found, move)) return std::nullopt;
    return found - moves_.begin();
  }

  [[nodiscard]] std::vector<Findings> by_move(const Tree& tree) const {
    std::vector<Findings> findings(moves_.size());
    for (std::size_t index = 0; index < tree.move_count(); ++index) {
      if (const std::optional<std::size_t> found = index_of(tree.move(index)))
        findings[*found] = tree.findings(index);
    }
    return findings;
  }

  void add_up(const std::vector<std::vector<Findings>>& trees) {
    for (const std::vector<Findings>& tree : trees) {
      for (std::size_t move = 0; move < tree.size(); ++move) {
        const Findings& found = tree[move];
        Total& total = totals_[move];
        if (has_secrets()) {
          // A proof holds in one world only, and ends its search early. So each world has one vote.
          const double mean = found.visits == 0 ? 0 : found.reward / found.visits;
          total.reward += found.proof ? worth_of(*found.proof) : mean;
          total.visits += found.visits == 0 ? 0 : 1;
          continue;
        }
        total.reward += found.reward;
        total.visits += found.visits;
        if (found.proof && (!total.proof || found.proof->distance < total.proof->distance)) {
          total.proof = found.proof;
        }
      }
    }
  }

  // Proven wins come first, the quickest of them; proven losses last, the slowest of them.
  [[nodiscard]] std::tuple<int, double, double> rank(const Total& total) const {
    const double mean = total.visits == 0 ? 0 : total.reward / total.visits;
    if (total.proof && worth_of(*total.proof) == 1) return {1, -total.proof->distance, mean};
    if (looks_ahead() && !has_secrets()) return {0, total.visits, mean};  // it names only the best
    if (total.proof && worth_of(*total.proof) == 0) return {-1, total.proof->distance, mean};
    if (has_secrets()) return {0, (total.reward + 0.5) / (total.visits + 1), mean};
    return {0, scale_ ? total.visits : total.reward, mean};  // a payoff's reward may be below 0
  }

  const abi::Description& description_;
  int player_;
  const std::vector<game::Move>& moves_;
  Strength strength_;
  Random random_;
  const Resources& resources_;
  const Study* study_;
  std::vector<game::State> past_;
  int last_cell_ = Gist::no_cell;
  std::optional<PayScale> scale_;
  std::vector<Total> totals_;
  std::vector<std::size_t> untried_;
  std::atomic<std::uint64_t> playouts_ = 0;
  std::atomic<std::uint64_t> effort_ = 0;
  std::atomic<int> depth_ = 0;
};

// When nothing that looked legal is, it tries every text there could be, in an order that the seed fixes.
const game::Move& first_by_lot(const std::vector<game::Move>& legal, std::uint64_t seed) {
  return *std::ranges::min_element(
      legal, {}, [&](const game::Move& move) { return Random(seed, Gist(move).hash).next(); });
}

bool slips(const Strength& strength, std::uint64_t seed) {
  constexpr std::uint64_t lots = 1000;
  return static_cast<double>(Random(seed, lots).below(lots)) < strength.slips * lots;
}

}  // namespace

std::optional<Choice> try_moves(const game::Knowledge& knowledge, const Strength& strength,
                                std::uint64_t seed, const Resources& resources,
                                const std::function<bool(const game::Move&)>& accepts) {
  const std::vector<game::Move>& moves = knowledge.moves();
  Search search(knowledge.description(), knowledge.seat(), moves, strength, seed, resources);
  if (moves.size() > 1 && strength.playouts > 0 && !slips(strength, seed)) {
    locating_faults(knowledge.description(), [&] { search.think(knowledge); });
  }
  for (std::size_t tried = 0; tried < moves.size(); ++tried) {
    if (Choice choice = search.next_best(); accepts(choice.move)) return choice;
  }
  return std::nullopt;
}

Choice choose_move(const game::Match& match, const Strength& strength, std::uint64_t seed,
                   const Resources& resources) {
  const std::vector<game::Move>& moves = match.moves();
  if (match.decider() == abi::chance) return {moves[game::Odds(moves).sample(Random(seed).next())]};
  if (match.description().has_secrets) {
    std::optional<Choice> choice =
        try_moves(match.known_to(match.decider()), strength, seed, resources,
                  [&](const game::Move& move) { return match.legal(move) != nullptr; });
    if (!choice) return {first_by_lot(moves, seed)};
    choice->move = *match.legal(choice->move);
    return *choice;
  }
  if (moves.size() == 1 || strength.playouts == 0) return {moves[Random(seed).below(moves.size())]};
  Search search(match.description(), match.decider(), moves, strength, seed, resources);
  locating_faults(match.description(), [&] { search.think(match); });
  const Choice best = search.next_best();
  const bool wins_at_once = best.proof && best.proof->distance == 1 && best.expected == 1;
  return slips(strength, seed) && !wins_at_once
             ? Choice{.move = moves[Random(seed).below(moves.size())], .effort = best.effort}
             : best;
}

std::string prospects_text(const abi::Description& description, const Choice& choice) {
  if (choice.playouts == 0 && choice.depth == 0) return {};
  const std::string sample =
      choice.depth > 0
          ? tr_n(", looking {} move ahead", ", looking {} moves ahead", choice.depth, choice.depth)
          : tr_n(" in {} playout", " in {} playouts", choice.playouts, choice.playouts);
  if (choice.payoff) {
    std::array<char, 32> mean{};
    std::snprintf(mean.data(), mean.size(), "%+.2f", *choice.payoff);
    return tr("its mean payoff is {}{}", mean.data(), sample);
  }
  if (!choice.proof) return tr("it scores {}%{}", std::lround(100 * choice.expected), sample);
  if (choice.proof->outcome == 0) return tr("best play then draws");
  if (choice.proof->outcome == game::all_lose) return tr("even best play then loses");
  std::vector<std::string> winners;
  for (int player = 0; player < std::ssize(description.players); ++player) {
    if (game::wins(choice.proof->outcome, player)) winners.push_back(description.players[player]);
  }
  const int distance = choice.proof->distance;
  const std::string who = game::side_called(description, winners);
  return distance == 1
             ? tr_n("{} wins at once", "{} win at once", winners.size(), who)
             : tr_n("{} wins within {} moves", "{} win within {} moves", winners.size(), who, distance);
}

}  // namespace gamec::search
