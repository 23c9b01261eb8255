#include "search/opponent.h"

#include <algorithm>
#include <cmath>
#include <tuple>

#include "game/cpu_timer.h"
#include "game/text.h"
#include "search/worlds.h"

namespace gamec::search {
namespace {

constexpr std::size_t most_worlds = 16;
constexpr double share_for_guessing = 0.5;
constexpr std::uint64_t effort_for_guessing = 10'000'000;

// Smaller searches are not shared out: they are quick, and small trees are weak.
constexpr std::uint64_t playouts_for_a_tree = 5'000;
constexpr std::uint64_t effort_for_a_tree = 250'000;
constexpr std::uint64_t most_playouts_in_a_tree = 4'000'000'000;

// The trees share nothing while they grow. Their findings about the first move are added up afterwards.
class Search {
 public:
  Search(const game::Match& match, Strength strength, std::uint64_t seed, const Resources& resources)
      : match_(match), strength_(std::move(strength)), random_(seed), resources_(resources) {}

  Choice run() {
    std::vector<Walker> worlds = has_secrets() ? guessed_worlds() : std::vector{Walker(match_)};
    const std::uint64_t worth =
        std::min(strength_.playouts / playouts_for_a_tree, strength_.effort / effort_for_a_tree);
    const std::size_t trees = std::max(worlds.size(), std::clamp<std::size_t>(worth, 1, resources_.threads));
    const std::size_t at_once = std::min<std::size_t>(trees, resources_.threads);
    const std::size_t rounds = (trees + at_once - 1) / at_once;
    const Strength share{.playouts = std::min(strength_.playouts / trees, most_playouts_in_a_tree),
                         .effort = strength_.effort / trees,
                         .seconds = strength_.seconds / static_cast<double>(rounds)};

    const std::uint64_t seed = random_.next();
    std::vector<std::vector<Findings>> findings(trees);
    in_parallel(trees, resources_.threads, [&](std::size_t index) {
      Walker world = worlds[index % worlds.size()];
      if (world.standing().over) return;
      world.playout(0, 0, 1);  // this may compile, which is not thinking time
      Tree tree(std::move(world), Random(seed, index), resources_.bytes / at_once);
      grow(tree, share);
      findings[index] = by_legal_move(tree);
    });
    return decide(findings);
  }

 private:
  struct Total {
    double reward = 0;
    double visits = 0;
    std::optional<Proof> proof;
  };

  [[nodiscard]] bool has_secrets() const { return match_.description().has_secrets; }
  [[nodiscard]] bool interrupted() const { return resources_.interrupt != nullptr && *resources_.interrupt; }
  [[nodiscard]] double worth_of(const Proof& proof) const {
    return reward_of(proof.winners, match_.decider(), match_.description().players.size());
  }

  std::vector<Walker> guessed_worlds() {
    const Sight sight = sight_of(match_);
    game::CpuTimer timer(strength_.seconds * share_for_guessing);
    std::vector<Walker> worlds = guess_worlds(
        match_.description(), match_.engine(), sight, most_worlds, random_, [&](std::uint64_t effort) {
          return effort < effort_for_guessing && !interrupted() && !timer.expired();
        });
    strength_.seconds -= timer.elapsed();
    return worlds;
  }

  void grow(Tree& tree, const Strength& share) {
    game::CpuTimer timer(share.seconds);
    std::uint64_t playouts = 0;
    while (!interrupted() && !tree.is_proven()) {
      tree.iterate();
      if (++playouts >= share.playouts || tree.effort() >= share.effort || timer.expired()) break;
    }
    playouts_ += playouts;
    effort_ += tree.effort();
  }

  // A guessed world may have other moves than the true one.
  [[nodiscard]] std::vector<Findings> by_legal_move(const Tree& tree) const {
    const std::vector<game::Move>& legal = match_.moves();
    std::vector<Findings> findings(legal.size());
    for (std::size_t index = 0; index < tree.move_count(); ++index) {
      const auto found = std::lower_bound(legal.begin(), legal.end(), tree.move(index), game::listed_before);
      if (found != legal.end() && same_move(*found, tree.move(index))) {
        findings[found - legal.begin()] = tree.findings(index);
      }
    }
    return findings;
  }

  [[nodiscard]] std::vector<Total> added_up(const std::vector<std::vector<Findings>>& trees) const {
    std::vector<Total> totals(match_.moves().size());
    for (const std::vector<Findings>& tree : trees) {
      for (std::size_t move = 0; move < tree.size(); ++move) {
        const Findings& found = tree[move];
        Total& total = totals[move];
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
    return totals;
  }

  // Proven wins come first, the quickest of them; proven losses last, the slowest of them.
  [[nodiscard]] std::tuple<int, double, double> rank(const Total& total) const {
    const double mean = total.visits == 0 ? 0 : total.reward / total.visits;
    if (total.proof && worth_of(*total.proof) == 1) return {1, -total.proof->distance, mean};
    if (total.proof && worth_of(*total.proof) == 0) return {-1, total.proof->distance, mean};
    if (has_secrets()) return {0, (total.reward + 0.5) / (total.visits + 1), mean};
    return {0, total.reward, mean};
  }

  Choice decide(const std::vector<std::vector<Findings>>& trees) {
    const std::vector<Total> totals = added_up(trees);
    std::size_t best = 0;
    for (std::size_t move = 0, equals = 0; move < totals.size(); ++move) {
      if (rank(totals[move]) > rank(totals[best])) equals = 0;
      if (rank(totals[move]) >= rank(totals[best]) && random_.below(++equals) == 0) best = move;
    }
    const Total& total = totals[best];
    Choice choice{match_.moves()[best], playouts_, effort_, std::get<2>(rank(total)), total.proof};
    if (choice.proof) {
      ++choice.proof->distance;
      choice.expected = worth_of(*choice.proof);
    }
    return choice;
  }

  const game::Match& match_;
  Strength strength_;
  Random random_;
  const Resources& resources_;
  std::atomic<std::uint64_t> playouts_ = 0;
  std::atomic<std::uint64_t> effort_ = 0;
};

}  // namespace

Choice choose_move(const game::Match& match, const Strength& strength, std::uint64_t seed,
                   const Resources& resources) {
  const std::vector<game::Move>& moves = match.moves();
  if (moves.size() == 1 || strength.playouts == 0 || match.decider() == abi::chance) {
    return {moves[Random(seed).below(moves.size())]};
  }
  return Search(match, strength, seed, resources).run();
}

std::string prospects_text(const abi::Description& description, const Choice& choice) {
  if (choice.playouts == 0) return {};
  if (!choice.proof) {
    return "it scores " + std::to_string(std::lround(100 * choice.expected)) + "% in " +
           std::to_string(choice.playouts) + (choice.playouts == 1 ? " playout" : " playouts");
  }
  if (choice.proof->winners == 0) return "best play then draws";
  std::vector<std::string> winners;
  for (int player = 0; player < std::ssize(description.players); ++player) {
    if (includes(choice.proof->winners, player)) winners.push_back(description.players[player]);
  }
  const int distance = choice.proof->distance;
  return game::join(winners, " and ") + (winners.size() == 1 ? " wins " : " win ") +
         (distance == 1 ? "at once" : "within " + std::to_string(distance) + " moves");
}

}  // namespace gamec::search
