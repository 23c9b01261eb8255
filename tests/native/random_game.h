// Rule files made from a seed, for finding faults in the compiler.
#pragma once

#include <cstdint>
#include <string>

namespace gamec::testing {

// Well typed, and drawn from the whole language. A few are still refused, as for a move with no text.
std::string random_game(std::uint64_t seed);

// The text with a few words or numbers swapped for others of their sort.
std::string mutated(std::string text, std::uint64_t seed);

}  // namespace gamec::testing
