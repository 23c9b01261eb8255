// The terms of a judgement, which is a sum of weights: one for what stands on each of many small tuples of
// cells (an n-tuple network), and others for the state's numbers, the score and the number of moves.
//
// A judgement is for a *view*. In a zero-sum game that is the side whose turn it is; otherwise it is any
// side.
#pragma once

#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <vector>

#include "search/traits.h"

namespace gamec::search {

// What the pieces and the numbers do not show.
struct Outlook {
  int moves = 0;    // of whoever is to move
  int replies = 0;  // that the other side would have, were it their turn
  float lead = 0;   // in score
};

// Gives each cell a digit, which is 0 where there is nothing.
struct Channel {
  std::vector<int> owners;
  std::vector<int> kinds;
  std::vector<int> planes;  // of a number
  int levels = 1;           // of that number; greater ones count as the greatest
  bool is_logarithmic = false;
  std::vector<int> sets;  // all of those

  [[nodiscard]] int pieces() const { return std::max<int>(1, kinds.size()); }
  [[nodiscard]] int radix() const { return (1 + (static_cast<int>(owners.size()) * pieces())) * levels; }

  [[nodiscard]] int digit(std::span<const std::uint64_t> state, int bit) const {
    const std::uint64_t* const words = &state[static_cast<unsigned>(bit) / 64];
    const auto has = [&](int set) { return static_cast<int>(words[set] >> (bit & 63) & 1); };
    int piece = 0;
    for (int owner = 0; owner < std::ssize(owners); ++owner)
      piece += has(owners[owner]) * (1 + (owner * pieces()));
    int kind = 0;
    for (int one = 1; one < std::ssize(kinds); ++one) kind += has(kinds[one]) * one;
    if (planes.empty()) return piece == 0 ? 0 : std::min(piece + kind, radix() - 1);
    std::uint64_t number = 0;
    for (std::size_t plane = 0; plane < planes.size(); ++plane)
      number |= static_cast<std::uint64_t>(has(planes[plane])) << plane;
    if (is_logarithmic) number = std::bit_width(number);
    return (piece * levels) + static_cast<int>(std::min<std::uint64_t>(number, levels - 1));
  }
};

// The digits of its cells, lowest first, make the number of an entry.
struct Tuple {
  int channel = 0;
  std::vector<int> cells;
  int entries = 0;
  // The weight of an entry is a sum over layers, each shared with other tuples: those of its shape, say.
  // These are places in Features::ties, where a layer has a tie for each entry and view.
  std::vector<int> layers;
  int table = 0;  // where its sums are kept, for each entry and view
};

struct Features {
  // The prior of a weight, in logits.
  struct Belief {
    float mean = 0;
    float variance = 0;
  };

  // A word of the state.
  struct Number {
    int offset = 0;
    std::int64_t minimum = 0;
    int values = 0;  // each has a weight for each view, from `first`; none if there are too many
    int first = 0;
    int slope = abi::absent;
    float mean = 0;
    float scale = 0;
  };

  Features(const abi::Description& description, Traits found);

  // Calls `add` with a weight's index and its factor, for all but the tuples.
  template <typename Add>
  void for_each_scalar(const game::State& state, int view, const Outlook& outlook, const Add& add) const {
    const bool is_shared = traits.is_zero_sum;
    for (const Number& number : numbers) {
      const auto value = static_cast<std::int64_t>(state[number.offset]);
      if (const std::uint64_t above = value - number.minimum; std::cmp_less(above, number.values))
        add(number.first + (static_cast<int>(above) * views) + view, 1.0F);
      if (number.slope == abi::absent) continue;
      const float size = (static_cast<float>(value) - number.mean) * number.scale;
      add(number.slope + (is_shared ? 0 : view), is_shared && view == 1 ? -size : size);
    }
    if (lead != abi::absent) add(lead, outlook.lead);
    if (mobility == abi::absent) return;
    const int first = mobility + (3 * static_cast<int>(state[stage_offset]));
    const float own = logarithm(outlook.moves);
    const float other = logarithm(outlook.replies);
    add(first, own - other);
    add(first + 1, own + other - usual_logarithms);
    add(first + 2, static_cast<float>(outlook.moves - outlook.replies) * per_move);
  }

  Traits traits;
  int views;
  std::vector<Channel> channels;  // the first is of the pieces
  std::vector<Tuple> tuples;      // the first are the single cells of that channel, in board order
  std::vector<int> ties;          // one more than a weight's index, negated if it counts against; or 0
  int table_size = 0;
  std::vector<Belief> priors;  // for each weight
  std::vector<Number> numbers;
  int lead = abi::absent;
  int mobility = abi::absent;

 private:
  [[nodiscard]] float logarithm(int moves) const {
    return logarithms[std::min<int>(moves, logarithms.size() - 1)];
  }
  int add_weights(int count, Belief prior);
  void add_numbers(const abi::Schema& schema);

  int stage_offset;
  std::array<float, 1024> logarithms{};
  float usual_logarithms;
  float per_move;
};

}  // namespace gamec::search
