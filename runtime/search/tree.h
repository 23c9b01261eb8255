// One Monte-Carlo search tree, for one thread and a position with no secrets.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "game/cursor.h"
#include "search/guide.h"
#include "search/mobility.h"
#include "search/proof.h"
#include "search/random.h"
#include "search/stakes.h"

namespace gamec::search {

// What the search has learnt about a move, for the player who makes it.
struct Findings {
  double reward = 0;  // a sum over the visits, each from 0 for a loss to 1 for a win
  std::uint32_t visits = 0;
  std::optional<Proof> proof;
};

class Tree {
 public:
  struct Style {
    // With a scale it plays for payoffs, and proves nothing, since a sure win need not be the best.
    std::optional<PayScale> scale;
    // With a policy, playouts follow that, and a move also learns from those that play it later (RAVE).
    const Policy* policy = nullptr;
    int last_cell = Gist::no_cell;  // of the move before, for the policy
  };

  // The game must not be over. A full tree sheds its least visited branches.
  Tree(game::Cursor start, Random random, std::size_t bytes, const Style& style);

  // Walks down to a leaf, plays one random game from it, and carries the result back up.
  void iterate();

  [[nodiscard]] bool is_proven() const { return nodes_.front().proof.has_value(); }
  [[nodiscard]] std::uint64_t effort() const { return effort_; }

  // The moves of the first position.
  [[nodiscard]] std::size_t move_count() const { return nodes_.front().children; }
  [[nodiscard]] game::MoveView move(std::size_t index) const { return move_to(index + 1); }
  [[nodiscard]] const Findings& findings(std::size_t index) const { return nodes_[index + 1]; }
  [[nodiscard]] std::size_t best() const;
  // With this share of its budget spent: no move could catch up with the best, or the game is as good as won.
  [[nodiscard]] bool is_settled(double spent) const;

 private:
  struct Node : Findings {
    std::uint32_t first_child = 0;
    std::uint32_t children = 0;
    std::uint32_t tried = 0;  // children are first visited in their order, which is random
    std::int8_t decider = 0;
    std::uint16_t key = 0;  // this and the rest are only for a guide
    float prior = 0;
    float later_mean = 0.5F;
    float later_visits = 4;
  };

  [[nodiscard]] game::MoveView move_to(std::size_t node) const;
  bool expand(std::size_t node);
  void set_priors(std::size_t node);
  void put_greedy_moves_first();
  void prune();
  std::size_t select(Node& parent);
  std::size_t select_with_rave(const Node& parent);
  [[nodiscard]] int last_cell_to(std::size_t node) const;
  [[nodiscard]] std::optional<Proof> proof_from_children(const Node& parent) const;
  [[nodiscard]] Rewards rewards(game::Outcome outcome, std::uint64_t moves_left) const;
  Rewards play_out();
  Rewards by_guide();
  void share_with_siblings(const Rewards& rewards);
  Rewards by_payoffs(const PayScale& scale);
  Rewards by_mobility();
  void back_up(const Rewards& rewards);

  game::Cursor cursor_;
  game::State root_;
  Random random_;
  std::optional<PayScale> scale_;
  int cell_before_;
  std::size_t players_;
  std::size_t width_;  // of a move
  std::size_t capacity_;
  bool is_full_ = false;
  std::uint64_t visits_to_expand_ = 2;
  std::vector<Node> nodes_;
  std::vector<std::uint32_t> moves_;  // the move that leads to each node
  std::vector<std::size_t> path_;
  game::MoveList listed_;
  std::uint64_t effort_ = 0;
  std::uint64_t effort_of_a_move_;  // in a random playout
  std::optional<Guide> guide_;
  std::vector<Guide::Played> played_;
  std::vector<float> earliness_;  // for each key: how soon it was first played, negated for the second side
  Trial trial_;
  Mobility mobility_;
};

}  // namespace gamec::search
