#include "analysis/comparison.h"

#include "game/error.h"
#include "search/parallel.h"

namespace gamec::analysis {
namespace {

// A short solve, which the variants of a sweep share. The seconds matter only where the rules are slow.
constexpr std::uint64_t moves_for_a_short_solve = 48'000'000;
constexpr double seconds_for_a_short_solve = 8;
constexpr std::uint64_t bytes_for_a_short_solve = std::uint64_t{1} << 30;
constexpr std::size_t most_shares = 12;

// A strength that is a number or a time has no place among the names, so only the two weakest go before it.
std::vector<search::Strength> ladder_to(const search::Strength& top) {
  std::vector<std::string> names = search::strength_names();
  const auto place = std::ranges::find(names, top.name);
  names.erase(place != names.end() ? place : names.begin() + 2, names.end());
  std::vector<search::Strength> ladder;
  for (const std::string& name : names) ladder.push_back(search::read_strength(name));
  ladder.push_back(top);
  return ladder;
}

}  // namespace

std::string label_of(const game::Options& options) {
  std::string label;
  for (const auto& [name, value] : options) label += (label.empty() ? "" : " ") + name + "=" + value;
  return label;
}

std::vector<game::Options> combinations(const std::vector<Sweep>& sweeps) {
  std::vector<game::Options> all(1);
  for (const Sweep& sweep : sweeps) {
    if (all.size() * sweep.values.size() > most_variants) return {};
    std::vector<game::Options> longer;
    for (const game::Options& options : all) {
      for (const std::string& value : sweep.values)
        longer.emplace_back(options).emplace_back(sweep.option, value);
    }
    all = std::move(longer);
  }
  return all;
}

Comparison::Comparison(const std::vector<game::Options>& variants, const Start& start, Complain complain)
    : complain_(std::move(complain)) {
  for (const game::Options& options : variants) {
    const std::string label = label_of(options);
    const auto begin = [&] {
      std::optional<Entrant> entrant = start(options);
      if (entrant) candidates_.push_back({label, std::move(*entrant)});
      return entrant.has_value();
    };
    if (!succeeds(label, begin)) failed_.push_back(label);
  }
}

bool Comparison::succeeds(const std::string& label, const std::function<bool()>& step) const {
  if (label.empty()) return step();
  try {
    if (step()) return true;
    complain_(tr("the rules fail with {}", label));
  } catch (const game::Error& error) {
    complain_(tr("with {}, {}", label, error.what()));
  }
  return false;
}

std::optional<solver::Solution> Comparison::try_to_solve(const Entrant& entrant, bool is_hurried,
                                                         const std::atomic<bool>* interrupt) const {
  const game::Match& start = entrant.start;
  if (start.description().has_secrets) return std::nullopt;
  const std::size_t shares = is_hurried ? most_shares : std::min(most_shares, candidates_.size());
  return solver::solve(start.description(), start.engine(),
                       game::position_of(start.description(), start.state(), start.history()),
                       {.seconds = seconds_for_a_short_solve / static_cast<double>(shares),
                        .moves = moves_for_a_short_solve / shares,
                        .bytes = std::min(bytes_for_a_short_solve, search::spare_memory()),
                        .counts_drawing_limit = entrant.counts_drawing_limit,
                        .symmetries = entrant.symmetries,
                        .interrupt = interrupt});
}

Findings Comparison::run(std::string game, const search::Strength& strength, Series series,
                         const Report& report) const {
  const std::vector<search::Strength> strengths = ladder_to(strength);
  Findings findings{.game = std::move(game), .seed = series.seed, .failed = failed_};
  for (const Candidate& candidate : candidates_) {
    if (*series.interrupt) break;
    const auto survey_all = [&] {
      Variant variant{candidate.label, &candidate.entrant.start.description()};
      series.studies = candidate.entrant.studies.get();
      for (const search::Strength& one : strengths) {
        series.report = [&](double done) { report(done, one.name + " " + candidate.label); };
        Survey survey = take_survey(candidate.entrant.start, one, series);
        if (survey.games > 0) variant.surveys.push_back(std::move(survey));
        // Random play goes first, since it tells the moves that lead to a fault.
        if (one.playouts > 0 || *series.interrupt) continue;
        report(0, tr("solving {}", candidate.label));
        variant.solution = try_to_solve(candidate.entrant, strength.playouts == 0, series.interrupt);
      }
      if (!variant.surveys.empty()) findings.variants.push_back(std::move(variant));
      return true;
    };
    if (!succeeds(candidate.label, survey_all)) findings.failed.push_back(candidate.label);
  }
  findings.interrupted = *series.interrupt;
  return findings;
}

}  // namespace gamec::analysis
