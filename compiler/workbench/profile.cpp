#include "workbench/profile.h"

#include "analysis/throughput.h"
#include "backend/profiled_engine.h"
#include "game/error.h"
#include "i18n/tr.h"

namespace gamec::workbench {
namespace {

Profile::Rule rule_of(const driver::Program& program, int origin) {
  const model::Game& game = program.game();
  if (origin < 0) return {tr("(turns and tallies)"), program.symbols().title};
  if (origin < std::ssize(game.rules)) return {game.rules[origin].name, game.rules[origin].span};
  const std::string& name = game.histories[origin - game.rules.size()].form.name;
  return {name, program.symbols().find(resolve::Space::history, name)->name.span};
}

}  // namespace

Profile profile(driver::Program& program, const game::Position& position, const backend::Execution& execution,
                double seconds, std::uint64_t seed) {
  analysis::Throughput played;
  const gamec_engine& engine = program.engine(execution);
  analysis::Benchmark benchmark;
  benchmark.seconds = seconds;
  benchmark.seed = seed;
  warm_up(game::Match(program.description(), engine, position), benchmark, true);
  const backend::RuleSamples sampled = sample_rules(
      program.game(), engine, execution, program.engines().lanes(execution), seconds,
      [&](const gamec_engine& profiled) {
        played = measure_throughput(game::Match(program.description(), profiled, position), benchmark);
      });
  Profile result{.moves_per_second = played.rate(played.tally.moves),
                 .lanes = program.engines().lanes(execution),
                 .seed = seed};
  for (const auto& [origin, count] : sampled.counts) result.samples += count;
  if (result.samples == 0)
    throw game::Error(tr("the games were too short to profile; give them more --seconds"));
  for (const auto& [origin, count] : sampled.counts) {
    Profile::Rule& rule = result.rules.emplace_back(rule_of(program, origin));
    rule.share = static_cast<double>(count) / static_cast<double>(result.samples);
    for (auto [spot, last] = sampled.slow_spots.equal_range(origin); spot != last; ++spot)
      rule.why_slow.push_back(spot->second);
  }
  std::ranges::sort(result.rules, std::greater(), &Profile::Rule::share);
  return result;
}

}  // namespace gamec::workbench
