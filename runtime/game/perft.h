// Counting move sequences.
#pragma once

#include <cstdint>

#include "game/match.h"

namespace gamec::game {

// The number of sequences of exactly `depth` moves. A Fault names the moves that lead to it.
std::uint64_t perft(const Match& match, int depth);

// The same from a position. It calls only `begin` and `perft`, so a JIT compiles nothing else.
std::uint64_t perft(const abi::Description& description, const gamec_engine& engine, const State& position,
                    int depth);

}  // namespace gamec::game
