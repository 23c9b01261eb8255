// Surveys of a game, or of each of its variants in a sweep over its options.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "analysis/survey.h"
#include "game/record.h"

namespace gamec::analysis {

inline constexpr std::size_t most_variants = 64;

struct Sweep {
  std::string option;
  std::vector<std::string> values;
};

// Every combination of the values: without a sweep, one that sets nothing. None if there are too many.
std::vector<game::Options> combinations(const std::vector<Sweep>& sweeps);

// "size=9 komi=13"
std::string label_of(const game::Options& options);

struct Findings {
  std::string game;
  std::uint64_t seed = 0;
  std::vector<Variant> variants;
  std::vector<std::string> failed;  // the labels of variants whose rules fail
  bool interrupted = false;
};

// In a sweep, a variant whose rules fail is named, and the others go on. Otherwise game::Error is thrown.
class Comparison {
 public:
  struct Entrant {
    game::Match start;
    std::shared_ptr<search::Studies> studies;
    std::vector<search::CellMap> symmetries;  // that the rules are proved to respect
    bool counts_drawing_limit = false;
  };

  // The first position with these options, or nothing if the rules do not compile. The game must outlive the
  // comparison and its findings.
  using Start = std::function<std::optional<Entrant>(const game::Options&)>;
  using Complain = std::function<void(const std::string& message)>;
  using Report = std::function<void(double done, const std::string& survey)>;  // on any thread

  // Starts every variant, so that a mistake is found before the long work begins.
  Comparison(const std::vector<game::Options>& variants, const Start& start, Complain complain);

  // Tries to solve each variant, and surveys it in random play, at each named strength below this one, and at
  // this one. Stops early once the series' interrupt is set.
  [[nodiscard]] Findings run(std::string game, const search::Strength& strength, Series series,
                             const Report& report) const;

 private:
  struct Candidate {
    std::string label;
    Entrant entrant;
  };

  [[nodiscard]] std::optional<solver::Solution> try_to_solve(const Entrant& entrant, bool is_hurried,
                                                             const std::atomic<bool>* interrupt) const;
  [[nodiscard]] bool succeeds(const std::string& label, const std::function<bool()>& step) const;

  Complain complain_;
  std::vector<Candidate> candidates_;
  std::vector<std::string> failed_;
};

}  // namespace gamec::analysis
