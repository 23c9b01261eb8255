#include "search/tree.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>
#include <ranges>
#include <span>
#include <utility>

#include "game/chance.h"

namespace gamec::search {
namespace {

constexpr std::uint64_t longest_playout = 2000;  // a longer game counts as a draw
constexpr std::uint64_t short_playout = 4;
constexpr std::uint64_t moves_to_a_slip = 8;
constexpr std::size_t many_moves = 32;
constexpr std::size_t deepest = 1000;
constexpr std::uint64_t effort_of_a_step = 12;  // choosing among the children costs more than the move

// UCB1's bonus for a child with one visit. Its logarithm grows so slowly that a long search would cling to
// the first good move, so from some 30,000 visits a fourth root takes over.
float exploration(std::uint32_t parent_visits) {
  const float visits = static_cast<float>(parent_visits) + 1;
  return std::max(0.6F * std::sqrt(std::log(visits)), 0.15F * std::sqrt(std::sqrt(visits)));
}

// A quick win and a slow loss are worth a little more, or a player far ahead would never finish.
double urgency(std::uint64_t moves) {
  constexpr double weight = 0.2;
  constexpr double halved_at = 50;
  return 1 - weight + (weight * halved_at / (halved_at + static_cast<double>(moves)));
}

// A player's score less the best of the others'; in a game without scores, the same for their pieces.
std::int64_t lead(const game::Cursor& cursor, int player) {
  const abi::Description& description = cursor.description();
  std::vector<std::int64_t> scores(description.players.size());
  try {
    if (description.has_scores) cursor.write_scores(scores.data());
  } catch (const game::EngineFault&) {  // NOLINT(bugprone-empty-catch): it only orders the moves
  }
  for (std::size_t owner = 0; owner < scores.size() && !description.has_scores; ++owner) {
    for (int word = 0; word < description.schema.set_words; ++word)
      scores[owner] += std::popcount(cursor.state()[description.schema.owners[owner] + word]);
  }
  const std::int64_t own = scores[player];
  scores.erase(scores.begin() + player);
  return own - (scores.empty() ? 0 : std::ranges::max(scores));
}

}  // namespace

Tree::Tree(game::Cursor start, Random random, std::size_t bytes, const Style& style)
    : cursor_(std::move(start)),
      root_(cursor_.state()),
      random_(random),
      scale_(style.scale),
      cell_before_(style.last_cell),
      players_(cursor_.description().players.size()),
      width_(cursor_.description().move_words),
      capacity_(
          std::max(bytes / (sizeof(Node) + (width_ * sizeof(std::uint32_t))), cursor_.status().moves + 1)),
      effort_of_a_move_(std::min<std::uint64_t>(2 + (cursor_.status().moves / 3), 16)) {
  if (style.policy != nullptr) {
    guide_.emplace(*style.policy);
    earliness_.resize(1 << Guide::key_bits);
  }
  // Pages that are never touched cost nothing, and growing would hold two copies at once.
  nodes_.reserve(capacity_);
  moves_.reserve(capacity_ * width_);
  nodes_.emplace_back();
  moves_.resize(width_);
  expand(0);
  if (move_count() > many_moves && !guide_) put_greedy_moves_first();
}

game::MoveView Tree::move_to(std::size_t node) const { return {moves_.data() + (node * width_), width_}; }

bool Tree::expand(std::size_t node) {
  const std::size_t count = cursor_.list(listed_).moves;
  if (count == 0) return false;
  effort_ += count;
  const std::size_t first = nodes_.size();
  if (first + count > capacity_) {
    is_full_ = true;
    return false;
  }
  nodes_.resize(first + count);
  moves_.resize(nodes_.size() * width_);
  for (std::size_t i = 0; i < count; ++i) {
    // Shuffled as they come, unless a guide will tell them apart.
    const std::size_t place = guide_ ? i : random_.below(i + 1);
    std::uint32_t* const words = moves_.data() + (first * width_);
    if (place != i) std::copy_n(words + (place * width_), width_, words + (i * width_));
    std::ranges::copy(listed_[i], words + (place * width_));
  }
  nodes_[node].first_child = first;
  nodes_[node].children = count;
  nodes_[node].decider = static_cast<std::int8_t>(cursor_.decider());
  if (guide_) set_priors(node);
  return true;
}

int Tree::last_cell_to(std::size_t node) const { return node == 0 ? cell_before_ : last_cell(move_to(node)); }

void Tree::set_priors(std::size_t node) {
  const std::vector<float>& sums = guide_->weigh(cursor_, listed_, last_cell_to(node));
  for (std::size_t index = 0; index < sums.size(); ++index) {
    Node& child = nodes_[nodes_[node].first_child + index];
    child.key = Guide::key_of(Gist(listed_[index]));
    child.prior = (sums[index] - (index == 0 ? 0 : sums[index - 1])) / sums.back();
  }
}

bool Tree::is_settled(double spent) const {
  constexpr double as_good_as_won = 0.85;
  const std::size_t leader = best();
  std::uint32_t rival = 0;
  for (std::size_t index = 0; index < move_count(); ++index)
    rival = std::max(rival, index == leader ? 0 : findings(index).visits);
  const Findings& found = findings(leader);
  if (found.proof) return false;
  return (static_cast<double>(found.visits) - rival) * spent > nodes_.front().visits * (1 - spent) ||
         (guide_ && spent > 0.25 && found.reward > as_good_as_won * found.visits);
}

std::size_t Tree::best() const {
  const auto merit = [&](std::size_t index) {
    const Findings& found = findings(index);
    const double worth =
        found.proof ? game::reward_of(found.proof->outcome, nodes_.front().decider, players_) : 0.5;
    return std::pair(worth == 1   ? 1
                     : worth == 0 ? -1
                                  : 0,
                     found.visits + (found.reward / (found.visits + 1)));
  };
  return std::ranges::max(std::views::iota(std::size_t{0}, move_count()), {}, merit);
}

// There may not be time to try every move even once.
void Tree::put_greedy_moves_first() {
  std::vector<std::pair<std::int64_t, std::size_t>> order;
  for (std::size_t index = 0; index < move_count(); ++index) {
    cursor_.return_to(root_);
    cursor_.play(move(index));
    order.emplace_back(-lead(cursor_, nodes_.front().decider), index);
  }
  std::ranges::sort(order);
  std::vector<std::uint32_t> words;
  for (const auto& [rank, index] : order) std::ranges::copy(move(index), std::back_inserter(words));
  std::ranges::copy(words, &moves_[width_]);
  effort_ += order.size();
}

// A tree that merely stopped growing would come to trust whichever lines it had looked at least. So from now
// on a node needs twice the visits to have children, and those below that lose theirs.
void Tree::prune() {
  is_full_ = false;
  visits_to_expand_ *= 2;
  // Children come after their parent, so one pass finds what stays, and it only ever moves towards the front.
  std::vector<std::uint32_t> places(nodes_.size());
  std::vector<bool> stays(nodes_.size());
  stays[0] = true;
  std::uint32_t kept = 0;
  for (std::size_t index = 0; index < nodes_.size(); ++index) {
    if (!stays[index]) continue;
    Node& node = nodes_[index];
    if (index > 0 && (node.proof || node.visits < visits_to_expand_)) {
      node.first_child = node.children = node.tried = 0;
    }
    std::fill_n(stays.begin() + node.first_child, node.children, true);
    places[index] = kept;
    if (kept != index) {
      nodes_[kept] = node;
      std::ranges::copy(move_to(index), &moves_[kept * width_]);
    }
    ++kept;
  }
  nodes_.resize(kept);
  moves_.resize(kept * width_);
  for (Node& node : nodes_) node.first_child = places[node.first_child];
}

// A move's own mean takes over from the mean of the playouts that made it later (Gelly and Silver, 2011). The
// policy says which moves to explore.
std::size_t Tree::select_with_rave(const Node& parent) {
  constexpr float bias = 1.0F / 1000;
  const float spread = 0.4F * std::sqrt(static_cast<float>(parent.visits) + 1);
  effort_ += parent.children;
  std::size_t best = 0;
  float best_score = std::numeric_limits<float>::lowest();
  for (std::size_t index = parent.first_child; index < parent.first_child + parent.children; ++index) {
    const Node& child = nodes_[index];
    const auto visits = static_cast<float>(child.visits);
    const float later = child.later_visits / (1 + (bias * child.later_visits));
    const float score =
        child.proof ? static_cast<float>(game::reward_of(child.proof->outcome, parent.decider, players_))
                    : ((static_cast<float>(child.reward) + (later * child.later_mean)) / (visits + later)) +
                          (spread * child.prior / (visits + 4));
    if (score > best_score) {
      best_score = score;
      best = index;
    }
  }
  return best;
}

std::size_t Tree::select(Node& parent) {
  if (guide_) return select_with_rave(parent);
  if (parent.tried < parent.children) return parent.first_child + parent.tried++;
  // Between perfect players all moves of a drawish game are alike. Letting the others slip finds the traps.
  const bool slips = trial_.shows_nothing() && parent.decider != nodes_.front().decider &&
                     random_.below(moves_to_a_slip) == 0;
  if (parent.decider == abi::chance) {
    const auto move = [&](std::uint32_t child) { return move_to(parent.first_child + child); };
    return parent.first_child +
           game::Odds(std::views::iota(0U, parent.children) | std::views::transform(move))
               .sample(random_.next());
  }
  if (slips) return parent.first_child + random_.below(parent.children);

  const float spread = exploration(parent.visits);
  std::size_t best = 0;
  double best_score = std::numeric_limits<double>::lowest();
  for (std::size_t index = parent.first_child; index < parent.first_child + parent.children; ++index) {
    const Node& child = nodes_[index];
    const float share = 1 / static_cast<float>(child.visits);
    const double score = child.proof ? game::reward_of(child.proof->outcome, parent.decider, players_)
                                     : (child.reward * share) + (spread * std::sqrt(share));
    if (score > best_score) {
      best_score = score;
      best = index;
    }
  }
  return best;
}

std::optional<Proof> Tree::proof_from_children(const Node& parent) const {
  const std::span children(nodes_.data() + parent.first_child, parent.children);
  const auto worth = [&](const Proof& proof) {
    return parent.decider == abi::chance ? 0 : game::reward_of(proof.outcome, parent.decider, players_);
  };
  std::optional<Proof> best;
  bool open = false;
  bool agreed = true;  // a player who cannot win may still decide who does
  for (const Node& child : children) {
    if (!child.proof) {
      open = true;
    } else if (!best || worth(*child.proof) > worth(*best)) {
      best = child.proof;
      agreed = true;
    } else if (worth(*child.proof) == worth(*best)) {
      agreed = agreed && child.proof->outcome == best->outcome;
      const bool shorter = child.proof->distance < best->distance;
      if (shorter == (worth(*best) == 1)) best = child.proof;
    }
  }
  if (!best || (worth(*best) < 1 && (open || !agreed))) return std::nullopt;
  ++best->distance;
  return best;
}

void Tree::iterate() {
  if (is_full_) prune();
  cursor_.return_to(root_);
  path_.assign(1, 0);
  while (true) {
    const std::size_t index = path_.back();
    Node& node = nodes_[index];
    if (node.proof) break;
    const bool may_grow = node.visits >= visits_to_expand_ && path_.size() < deepest;
    if (node.children == 0 && !(may_grow && expand(index))) break;
    path_.push_back(select(node));
    cursor_.play(move_to(path_.back()));
  }
  effort_ += effort_of_a_step * path_.size();
  if (scale_) return back_up(by_payoffs(*scale_));

  Node& leaf = nodes_[path_.back()];
  if (leaf.visits == 0 && !leaf.proof) {
    const game::Status status = cursor_.status();
    if (status.over()) leaf.proof = Proof{status.outcome()};
  }
  played_.clear();
  const Rewards result = leaf.proof ? rewards(leaf.proof->outcome, leaf.proof->distance)
                         : guide_   ? by_guide()
                                    : play_out();
  if (guide_) share_with_siblings(result);
  back_up(result);
}

Rewards Tree::by_guide() {
  const Guide::Playout playout = guide_->play_out(cursor_, last_cell_to(path_.back()), random_, played_);
  effort_ += playout.effort;
  Rewards all{};
  for (int player = 0; std::cmp_less(player, players_); ++player)
    all[player] = guide_->side_of(player) == 0 ? playout.reward : 1 - playout.reward;
  return all;
}

// A late move says more about whose the cell has become than about its worth now, so it counts for less.
// Going backwards, the first to play each move is the last to be written.
void Tree::share_with_siblings(const Rewards& rewards) {
  const float reach = std::max(4.0F, 0.7F * static_cast<float>(played_.size()));
  for (std::size_t ply = played_.size(); ply-- > 0;) {
    const float weight = std::max(0.0F, 1 - (static_cast<float>(ply) / reach));
    earliness_[played_[ply].key] = played_[ply].side == 0 ? weight : -weight;
  }
  for (std::size_t depth = path_.size() - 1; depth > 0; --depth) {
    const Node& parent = nodes_[path_[depth - 1]];
    const float sign = guide_->side_of(parent.decider) == 0 ? 1 : -1;
    played_.push_back({nodes_[path_[depth]].key});
    earliness_[played_.back().key] = sign;
    earliness_[0] = 0;
    const auto reward = static_cast<float>(rewards[parent.decider]);
    for (Node& child : std::span(nodes_).subspan(parent.first_child, parent.children)) {
      if (const float weight = sign * earliness_[child.key]; weight > 0) {
        child.later_visits += weight;
        child.later_mean += weight * (reward - child.later_mean) / child.later_visits;
      }
    }
  }
  for (const Guide::Played& move : played_) earliness_[move.key] = 0;
}

Rewards Tree::rewards(game::Outcome outcome, std::uint64_t moves_left) const {
  const double even = game::reward_of(0, 0, players_);
  const double weight = urgency(path_.size() + moves_left);
  Rewards all{};
  for (int player = 0; std::cmp_less(player, players_); ++player)
    all[player] = even + (weight * (game::reward_of(outcome, player, players_) - even));
  return all;
}

Rewards Tree::play_out() {
  const bool is_cut_short = trial_.shows_nothing();
  const gamec_tally tally = cursor_.playout(random_.next(), is_cut_short ? short_playout : longest_playout);
  effort_ += effort_of_a_move_ * tally.moves;
  if (is_cut_short && tally.unfinished > 0) return by_mobility();
  const game::Outcome outcome = game::outcome_of(tally, players_);
  trial_.add(tally.moves, outcome == 0, game::wins(outcome, nodes_.front().decider));
  return rewards(outcome, tally.moves);
}

Rewards Tree::by_payoffs(const PayScale& scale) {
  const PaidGame played = play_for_stakes(cursor_, listed_, random_, longest_playout);
  effort_ += 2 * played.effort;
  Rewards all{};
  for (std::size_t player = 0; player < players_; ++player)
    all[player] = scale.reward(played.payoffs[player]);
  return all;
}

// Compares the player to move at the leaf with the one who moved before.
Rewards Tree::by_mobility() {
  constexpr double trust = 0.7;  // below any real win
  Rewards all = rewards(0, 0);
  const int player = cursor_.decider();
  const auto earlier = std::find_if(path_.rbegin() + 1, path_.rend(), [&](std::size_t node) {
    return nodes_[node].decider != player && nodes_[node].decider != abi::chance;
  });
  if (player == abi::chance || earlier == path_.rend() || cursor_.description().one_side) return all;
  const Node& other = nodes_[*earlier];
  const double shift = trust * all[player] *
                       mobility_.advantage({player, cursor_.status().moves}, {other.decider, other.children});
  all[player] += shift;
  all[other.decider] -= shift;
  return all;
}

void Tree::back_up(const Rewards& rewards) {
  for (std::size_t depth = path_.size() - 1; depth > 0; --depth) {
    Node& node = nodes_[path_[depth]];
    Node& parent = nodes_[path_[depth - 1]];
    ++node.visits;
    if (parent.decider != abi::chance) node.reward += rewards[parent.decider];
    if (node.proof) parent.proof = proof_from_children(parent);
  }
  ++nodes_.front().visits;
}

}  // namespace gamec::search
