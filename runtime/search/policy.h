// How likely each move is in the playouts of a game of placing, by what stands around its cell, whether
// that is beside the last move, and what it does to the room of chains. It is for two sides.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "search/chains.h"
#include "search/move_gist.h"
#include "search/traits.h"

namespace gamec::search {

class Policy {
 public:
  // A move's logit is the sum of so many weights.
  using Terms = std::array<int, 5>;
  static constexpr std::size_t whole_pattern = 2;  // among them

  // Listing the moves is most of a playout's work. In many games a cell's chains tell well enough whether it
  // can be played. A playout that trusts them is only an estimate, as every playout is.
  struct Habits {
    enum class Legality : std::uint8_t { doubtful, always, never };
    static constexpr std::size_t cases = 9;

    static int case_of(Chains::Effect effect) { return (3 * effect.room) + effect.closes; }

    std::array<Legality, cases> legalities{};
    game::Move placing;  // on any cell
    game::Move pass;     // a move without a cell that is always legal, if there is one
  };

  // How the learnt odds are bent in use. Learning finds the moves that win against careless play, but a
  // playout should above all keep what each side has: it answers nearby, and does itself no harm.
  struct Manner {
    float nearness_in_playouts = 1;  // times the odds of a move beside the last
    float nearness_in_trees = 1;
    bool passes_last = false;  // it passes just when every move is less likely than passing
  };

  // The traits must outlive it.
  Policy(const abi::Description& description, const Traits& traits);

  [[nodiscard]] const Traits& traits() const { return traits_; }
  [[nodiscard]] const std::vector<float>& weights() const { return weights_; }
  void set_weights(std::vector<float> weights);

  std::optional<Habits> habits;
  Manner manner;

 private:
  friend class Guide;

  static constexpr int not_a_side = 3;
  static constexpr int tactics = 2 * 3 * 3 * 4;

  // Two bits for each neighbour: empty, the first side's, the second's, or anything else.
  using Pattern = std::uint16_t;

  static constexpr std::size_t ways = 8;

  // For each way: the cell whose neighbour this is in that way, or else a spare bit beyond the board.
  using Neighbours = std::array<int, ways>;
  using BySide = std::array<float, 2>;

  // The first two are of a move that leaves every chain room, and have no weight.
  static int tactic_of(Chains::Effect effect, int is_near) {
    return is_near +
           (2 * (effect.closes + (3 * (effect.extends + (3 * (effect.room == 2 ? 0 : 1 + effect.joins))))));
  }
  static int rule_place(game::MoveView move) {
    return (2 * static_cast<int>(game::rule_of(move))) + (last_cell(move) == Gist::no_cell ? 0 : 1);
  }

  void classify(const Lattice& lattice);

  const Traits& traits_;
  std::vector<int> cells_;
  std::vector<Pattern> empty_board_;      // by bit
  std::vector<Neighbours> neighbours_;    // likewise
  std::vector<std::vector<int>> joined_;  // likewise: the neighbours that make chains
  std::vector<std::int32_t> classes_;     // for each pattern and side: the same for all its images
  std::vector<std::int32_t> crosses_;     // for each class: that of its first four neighbours alone
  std::vector<std::int32_t> places_;      // for each bit and side: its weight
  int first_tactic_ = 0;
  int first_rule_ = 0;
  std::vector<float> weights_;
  std::vector<std::array<BySide, 2>> pattern_odds_;  // apart from the last move and beside it
  std::vector<BySide> place_odds_;
  std::vector<float> tactic_odds_;
  std::vector<float> rule_odds_;  // of a move without a cell, and of one with
};

}  // namespace gamec::search
