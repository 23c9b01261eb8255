#include "search/playoff.h"

#include <algorithm>

#include "game/chance.h"
#include "search/tree.h"

namespace gamec::search {
namespace {

constexpr std::uint64_t games_hoped_for = 12;
constexpr std::uint64_t most_playoff_games = 40;
constexpr std::size_t longest_playoff_game = 200;
constexpr std::size_t playoff_bytes = std::size_t{1} << 20;

}  // namespace

Playoff::Playoff(const game::Cursor& start, Study& study, std::uint64_t effort, Random random)
    : start_(start),
      study_(study),
      random_(random),
      search_(start, study.evaluation, playoff_bytes),
      effort_for_a_move_(effort / games_hoped_for /
                         static_cast<std::uint64_t>(
                             std::clamp<double>(study.traits().length, 10, longest_playoff_game / 2.0))) {}

int Playoff::tree_side() const { return static_cast<int>(study_.playoff_games % study_.traits().sides); }

void Playoff::step(Budget& budget) {
  game::Cursor& cursor = search_.cursor();
  const Traits& traits = study_.traits();
  budget.spend(effort_of_a_position);
  try {
    const game::Status status = cursor.list(moves_);
    if (status.over()) return score(traits.rewards(cursor, status.verdict)[tree_side()]);
    if (past_.size() == longest_playoff_game) return score(traits.even_reward());
    const game::Move move = choose(budget, status.moves);
    past_.push_back(cursor.state());
    last_cell_ = last_cell(move);
    cursor.play(move);
  } catch (const game::Fault&) {
    score(traits.even_reward());  // it is for a real search to report
  }
}

game::Move Playoff::choose(Budget& budget, std::size_t moves) {
  const game::Cursor& cursor = search_.cursor();
  if (cursor.decider() == abi::chance || moves == 1) {
    const game::MoveView move = moves_[game::Odds(moves_).sample(random_.next())];
    return {move.begin(), move.end()};
  }
  if (study_.traits().side_of[cursor.decider()] != tree_side()) {
    Budget own(effort_for_a_move_);
    AlphaBeta::Result result = search_.search({.noise = logit / 16, .past = &past_}, own, random_);
    budget.spend(own.spent());
    return std::move(result.lines[0].move);
  }
  std::optional<PayScale> scale;
  if (study_.traits().has_stakes) scale.emplace(study_.traits().pay_span);
  Tree tree(cursor, Random(random_.next()), playoff_bytes,
            {.scale = scale,
             .policy = study_.policy ? &*study_.policy : nullptr,
             .last_cell = past_.empty() ? Gist::no_cell : last_cell_});
  while (!tree.is_proven() && tree.effort() < effort_for_a_move_) tree.iterate();
  budget.spend(tree.effort());
  const game::MoveView move = tree.move(tree.best());
  return {move.begin(), move.end()};
}

void Playoff::score(double reward) {
  const double even = study_.traits().even_reward();
  study_.playoff_halves += reward > even ? 2 : reward == even ? 1 : 0;
  ++study_.playoff_games;
  past_.clear();
  search_.cursor().return_to(start_.state());
}

bool Playoff::is_settled() const {
  const auto games = static_cast<double>(study_.playoff_games);
  const double lead = static_cast<double>(study_.playoff_halves) - (2 * games / study_.traits().sides);
  return games == most_playoff_games || (games >= 6 && lead * lead >= 6 * games);
}

// These searches are short. More time helps RAVE more than it helps alpha-beta, and random playouts less; and
// with dice a small lead is mostly luck.
Method Playoff::winner() const {
  const Traits& traits = study_.traits();
  const double lead = study_.policy ? -0.15 : traits.has_chance ? 0.2 : 0.1;
  const double needed = 2 * ((1.0 / traits.sides) + lead) * static_cast<double>(study_.playoff_games);
  if (static_cast<double>(study_.playoff_halves) <= needed) return Method::alpha_beta;
  return study_.policy ? Method::guided_tree : Method::plain_tree;
}

}  // namespace gamec::search
