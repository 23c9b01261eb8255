// How hard the computer thinks about a move.
#pragma once

#include <cstdint>
#include <limits>
#include <string>
#include <string_view>
#include <vector>

namespace gamec::search {

// A search ends at the first limit that it meets.
struct Strength {
  static constexpr std::uint64_t unlimited = std::numeric_limits<std::uint64_t>::max();

  std::string name;                    // `read_strength` takes it back
  std::uint64_t playouts = unlimited;  // of a tree search; none for a uniformly random move
  std::uint64_t effort = unlimited;    // as Budget counts it
  double seconds = std::numeric_limits<double>::infinity();  // of CPU time on each thread
  std::uint64_t study = 0;  // the effort of its study; without one it plays by random playouts alone
  int depth = 100;          // of alpha-beta, in moves
  double whim = 0.01;       // the most, in logits, by which it may favour a move for no reason
  double slips = 0;         // the share of its moves that are random, unless it can win at once
};

inline constexpr std::string_view usual_strength = "normal";

// Weakest first.
// In another language, the word to type is followed by its meaning.
std::string strength_called(const std::string& name);
std::string strengths_listed();

std::vector<std::string> strength_names();

// A name, a number of playouts such as "5000", or a time such as "0.1s". Throws game::Error.
Strength read_strength(std::string_view typed);

}  // namespace gamec::search
