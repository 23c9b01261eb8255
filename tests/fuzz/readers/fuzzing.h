// What the fuzzers share.
#pragma once

#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <string_view>

#include "driver/program.h"
#include "game/error.h"
#include "game/match.h"

namespace gamec::fuzz {

// Each fuzzer defines this.
void read(std::string_view text);

inline void insist(bool holds, const char* promise) {
  if (holds) return;
  std::fprintf(stderr, "broken promise: %s\n", promise);
  std::abort();
}

inline std::vector<game::Match> starts_of(const std::vector<driver::Request>& requests) {
  static Diagnostics diagnostics;
  static std::vector<std::unique_ptr<driver::Program>> programs;
  std::vector<game::Match> starts;
  for (const driver::Request& request : requests) {
    const auto& program = programs.emplace_back(driver::Program::load(request, diagnostics));
    insist(program != nullptr, "the sample games load");
    starts.emplace_back(program->description(), program->engine({.interpret = true}));
  }
  return starts;
}

// The starts of a few games that between them have every kind of state and of move.
inline const std::vector<game::Match>& matches() {
  static const std::vector<game::Match> all = starts_of({{"chess"},
                                                         {GAMEC_SOURCE_DIR "/tests/support/sampler.game"},
                                                         {GAMEC_SOURCE_DIR "/tests/support/secrets.game"}});
  return all;
}

}  // namespace gamec::fuzz

// NOLINTNEXTLINE(misc-definitions-in-headers): each fuzzer is one source file
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  gamec::fuzz::read({reinterpret_cast<const char*>(data), size});
  return 0;
}
