#include "search/policy.h"

#include <algorithm>
#include <cmath>

namespace gamec::search {
namespace {

constexpr int pattern_count = 1 << 16;
constexpr int cross_mask = 0xff;
constexpr int unclassified = -1;
constexpr float greatest_logit = 14;

float odds_of(float weight) { return std::exp(std::clamp(weight, -greatest_logit, greatest_logit)); }

}  // namespace

// Each class has four weights: whole and as a cross, apart from the last move and beside it. Then come those
// of the places, the tactics and the rules.
Policy::Policy(const abi::Description& description, const Traits& traits)
    : traits_(traits),
      empty_board_((64 * description.schema.set_words) + 1),
      neighbours_(empty_board_.size()),
      joined_(empty_board_.size()),
      places_(2 * empty_board_.size(), unclassified) {
  const Lattice lattice(description.board);
  classify(lattice);
  if (traits.is_territorial())
    manner = {.nearness_in_playouts = 16, .nearness_in_trees = 3, .passes_last = true};
  for (Neighbours& neighbours : neighbours_) neighbours.fill(static_cast<int>(empty_board_.size()) - 1);
  auto count = static_cast<int>(4 * crosses_.size());
  for (const abi::Cell& cell : description.board.cells) {
    cells_.push_back(cell.bit);
    for (int way = 0; way < std::ssize(lattice.steps()); ++way) {
      const int bit = lattice.beside(cell.bit, lattice.steps()[way]);
      if (bit == Lattice::off_board) {
        empty_board_[cell.bit] |= not_a_side << (2 * way);
      } else {
        neighbours_[bit][way] = cell.bit;
        if ((way < 4 || lattice.steps().size() == 6) && bit != cell.bit) joined_[cell.bit].push_back(bit);
      }
    }
    for (int side = 0; side < 2; ++side) {
      if (places_[(2 * cell.bit) + side] != unclassified) continue;
      for (const Isometry& symmetry : traits.symmetries)
        places_[(2 * symmetry.cells[cell.bit]) + (side ^ (symmetry.swaps_seats ? 1 : 0))] = count;
      ++count;
    }
  }
  first_tactic_ = count;
  first_rule_ = count + tactics;
  set_weights(std::vector<float>(first_rule_ + (2 * description.moves.size())));
}

void Policy::classify(const Lattice& lattice) {
  const std::vector<Offset>& steps = lattice.steps();
  std::vector<std::vector<int>> turned;  // where each symmetry takes each step
  for (const Isometry& symmetry : traits_.symmetries) {
    turned.emplace_back();
    for (const Offset step : steps)
      turned.back().push_back(
          static_cast<int>(std::ranges::find(steps, symmetry.turned(step)) - steps.begin()));
  }
  classes_.assign(2 * pattern_count, unclassified);
  for (int place = 0; place < 2 << (2 * steps.size()); ++place) {
    if (classes_[place] != unclassified) continue;
    for (std::size_t index = 0; index < turned.size(); ++index) {
      const bool swaps = traits_.symmetries[index].swaps_seats;
      int image = (place & 1) ^ (swaps ? 1 : 0);
      for (std::size_t way = 0; way < steps.size(); ++way) {
        const int digit = place >> (1 + (2 * way)) & 3;
        image |= (swaps && (digit == 1 || digit == 2) ? digit ^ 3 : digit) << (1 + (2 * turned[index][way]));
      }
      if (classes_[image] == unclassified) classes_[image] = static_cast<int>(crosses_.size());
    }
    crosses_.push_back(classes_[place & ((2 * cross_mask) + 1)]);
  }
}

void Policy::set_weights(std::vector<float> weights) {
  weights_ = std::move(weights);
  std::vector<float> by_class;
  for (std::size_t one = 0; one < crosses_.size(); ++one) {
    for (int is_near = 0; is_near < 2; ++is_near)
      by_class.push_back(
          odds_of(weights_[(4 * one) + is_near] + weights_[(4 * crosses_[one]) + 2 + is_near]));
  }
  pattern_odds_.resize(pattern_count);
  for (int place = 0; place < 2 * pattern_count && classes_[place] != unclassified; ++place) {
    for (int is_near = 0; is_near < 2; ++is_near)
      pattern_odds_[place / 2][is_near][place % 2] = by_class[(2 * classes_[place]) + is_near];
  }
  place_odds_.resize(empty_board_.size());
  for (std::size_t place = 0; place < places_.size(); ++place)
    place_odds_[place / 2][place % 2] =
        places_[place] == unclassified ? 0 : odds_of(weights_[places_[place]]);
  tactic_odds_.clear();
  for (int tactic = 0; tactic < tactics; ++tactic)
    tactic_odds_.push_back(odds_of(weights_[first_tactic_ + tactic]));
  rule_odds_.clear();
  for (std::size_t weight = first_rule_; weight < weights_.size(); ++weight)
    rule_odds_.push_back(odds_of(weights_[weight]));
}

}  // namespace gamec::search
