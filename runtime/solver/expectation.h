// Each player's chance of winning and mean payoff, when all play for their own mean payoff. Endless play pays
// nothing.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

namespace gamec::solver {

// Every position of a game. The moves of position i are those from starts[i] up to starts[i + 1].
struct Network {
  std::size_t players = 0;
  std::vector<std::uint32_t> starts;
  std::vector<std::int8_t> deciders;
  std::span<const std::uint32_t> targets;
  std::span<const std::uint32_t> weights;  // none if chance's moves are equally likely
};

// Beside the values, for each position.
inline constexpr std::size_t bytes_for_an_expectation = 40;

// `values` has for each position the players' payoffs and then their chances, given at the ends and 0
// elsewhere. False if it was stopped, or if the players' choices never settle.
bool work_out_expectations(const Network& network, std::vector<double>& values,
                           const std::function<bool()>& may_go_on);

}  // namespace gamec::solver
