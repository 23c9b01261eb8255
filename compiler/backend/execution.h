// How a game is to be run or compiled.
#pragma once

#include <cstdint>
#include <string>

namespace gamec::backend {

// More random games than this are worth compiling for.
inline constexpr std::uint64_t early_games = 4;

struct Execution {
  bool interpret = false;
  bool quick = false;          // compile `moves`, `apply` and the like fast, for play at a person's pace
  bool starts_early = false;   // the first few calls and games are run without waiting for machine code
  bool optimise = true;        // run the passes over the set IR
  std::string cpu = "native";  // or a name that LLVM knows, such as "x86-64" or "x86-64-v3"
  int lanes = 0;               // games played at once in `playouts`; 0 picks the fastest

  auto operator<=>(const Execution&) const = default;
};

}  // namespace gamec::backend
