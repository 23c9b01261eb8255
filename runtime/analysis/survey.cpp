#include "analysis/survey.h"

#include <algorithm>
#include <functional>

namespace gamec::analysis {
namespace {

constexpr std::uint64_t pilot_games = 10;
constexpr std::uint64_t most_random_games = 10'000;
constexpr std::uint64_t most_searched_games = 400;
// Random games spend their effort on lists, which are slower than playouts.
constexpr std::uint64_t effort_for_random_games = 30'000'000;
constexpr std::uint64_t effort_for_searched_games = 400'000'000;

double ratio(std::uint64_t part, std::uint64_t whole) {
  return whole == 0 ? 0 : static_cast<double>(part) / static_cast<double>(whole);
}

void count_result(Survey& survey, const game::Match& match) {
  if (!match.over()) {
    ++survey.unfinished;
    return;
  }
  const game::Verdict& verdict = *match.verdict();
  ++survey.ends[verdict.end];
  std::ranges::transform(survey.payoffs, match.payoffs(), survey.payoffs.begin(), std::plus());
  for (const int winner : verdict.winners) ++survey.wins[winner];
  if (verdict.outcome == game::all_lose) ++survey.losses;
  if (verdict.outcome == 0)
    ++(verdict.end == match.description().limit_end ? survey.limit_draws : survey.draws);
}

void count_choices(Survey::Choices& choices, std::uint64_t moves) {
  ++choices.decisions;
  choices.moves += moves;
  choices.most = std::max(choices.most, moves);
}

void count_game(Survey& survey, const PlayedGame& played) {
  const std::vector<game::Ply>& past = played.match.past();
  ++survey.games;
  ++survey.lengths[past.size()];
  count_result(survey, played.match);
  survey.choices_by_move.resize(std::max(survey.choices_by_move.size(), past.size()));
  std::vector<bool> used(survey.rules.size());
  for (std::size_t index = 0; index < past.size(); ++index) {
    const game::Ply& ply = past[index];
    const std::uint32_t rule = game::rule_of(ply.move);
    ++survey.rules[rule].times;
    if (!used[rule]) ++survey.rules[rule].games;
    used[rule] = true;
    if (const std::vector<int> cells = game::move_cells(ply.move); !cells.empty())
      ++survey.arrivals[cells.back()];
    if (ply.decider == abi::chance) continue;
    count_choices(survey.choices, played.choices[index]);
    count_choices(survey.choices_by_move[index], played.choices[index]);
  }
}

}  // namespace

double Survey::Choices::mean() const { return ratio(moves, decisions); }

double Survey::per_game(std::uint64_t count) const { return ratio(count, games); }

double Survey::mean_payoff(std::size_t player) const {
  return games == 0 ? 0 : static_cast<double>(payoffs[player]) / static_cast<double>(games);
}

double Survey::mean_length() const {
  std::uint64_t moves = 0;
  for (const auto& [length, count] : lengths) moves += length * count;
  return per_game(moves);
}

std::uint64_t Survey::length_at(double fraction) const {
  std::uint64_t so_far = 0;
  for (const auto& [length, count] : lengths) {
    so_far += count;
    if (per_game(so_far) >= fraction) return length;
  }
  return 0;
}

Survey take_survey(const game::Match& start, const search::Strength& strength, Series series) {
  const abi::Description& description = start.description();
  Survey survey{.strength = strength.name};
  survey.wins.resize(description.players.size());
  survey.payoffs.resize(description.players.size());
  survey.ends.resize(description.ends.size());
  survey.rules.resize(description.moves.size());

  std::uint64_t effort = 0;
  const auto play = [&](const Series& part) {
    const auto seating = [&](std::uint64_t, int) { return strength; };
    play_series(start, part, survey.games, seating, [&](const PlayedGame& played) {
      count_game(survey, played);
      effort += played.effort;
    });
  };
  if (series.games == 0) {
    Series pilot = series;
    pilot.games = pilot_games;
    play(pilot);
    if (survey.games < pilot_games) return survey;
    const bool is_random = strength.playouts == 0;
    const std::uint64_t affordable =
        pilot_games * (is_random ? effort_for_random_games : effort_for_searched_games) / effort;
    series.games = std::clamp(affordable / pilot_games * pilot_games, pilot_games,
                              is_random ? most_random_games : most_searched_games);
  }
  play(series);
  return survey;
}

}  // namespace gamec::analysis
