// Where the time of random games goes, rule by rule.
#pragma once

#include "driver/program.h"
#include "game/history.h"

namespace gamec::workbench {

struct Profile {
  struct Rule {
    std::string name;
    Span place;
    double share = 0;
    std::vector<std::pair<Span, std::string>> why_slow;
  };

  std::vector<Rule> rules;  // those that took any time, the dearest first; their shares add up to 1
  std::int64_t samples = 0;
  double moves_per_second = 0;
  int lanes = 1;
  std::uint64_t seed = 0;
};

Profile profile(driver::Program& program, const game::Position& position, const backend::Execution& execution,
                double seconds, std::uint64_t seed);

}  // namespace gamec::workbench
