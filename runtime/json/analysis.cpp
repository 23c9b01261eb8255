#include "json/analysis.h"

#include "analysis/solution.h"
#include "json/value.h"

namespace gamec::json {
namespace {

Value share_value(const analysis::Share& share) {
  return {{"rate", share.rate}, {"low", share.low}, {"high", share.high}};
}

Value survey_value(const abi::Description& description, const analysis::Survey& survey) {
  const auto share = [&](std::uint64_t count) {
    Value value = {{"count", count}};
    value.update(share_value(survey.share(count)));
    return value;
  };
  Value wins = Value::object();
  for (std::size_t player = 0; player < survey.wins.size(); ++player)
    wins[description.players[player]] = share(survey.wins[player]);
  Value payoffs = Value::object();
  for (std::size_t player = 0; player < survey.payoffs.size(); ++player)
    payoffs[description.players[player]] = survey.mean_payoff(player);
  Value ends = Value::object();
  for (std::size_t end = 0; end < survey.ends.size(); ++end)
    ends[description.ends[end].name] = survey.ends[end];
  Value rules = Value::object();
  for (std::size_t rule = 0; rule < survey.rules.size(); ++rule)
    rules[description.moves[rule].name] = {{"uses", survey.rules[rule].times},
                                           {"games", survey.rules[rule].games}};
  Value cells = Value::object();
  for (const auto& [bit, count] : survey.arrivals)
    cells[game::find_cell(description.board, bit)->name] = count;
  Value lengths = Value::object();
  for (const auto& [length, count] : survey.lengths) lengths[std::to_string(length)] = count;
  Value by_move = Value::array();
  for (const auto& choices : survey.choices_by_move)
    by_move.push_back(choices.decisions == 0 ? Value() : Value(choices.mean()));
  return {
      {"strength", survey.strength},
      {"games", survey.games},
      {"wins", wins},
      {"payoffs", payoffs},
      {"losses", share(survey.losses)},
      {"draws", share(survey.draws)},
      {"limit_draws", share(survey.limit_draws)},
      {"unfinished", share(survey.unfinished)},
      {"length",
       {{"mean", survey.mean_length()},
        {"median", survey.length_at(0.5)},
        {"least", survey.length_at(0)},
        {"most", survey.length_at(1)},
        {"games", lengths}}},
      {"branching", {{"mean", survey.choices.mean()}, {"most", survey.choices.most}, {"by_move", by_move}}},
      {"ends", ends},
      {"moves", rules},
      {"cells", cells}};
}

Value results_value(const analysis::Results& results) {
  return {{"games", results.games()},
          {"wins", results.wins},
          {"draws", results.draws},
          {"losses", results.losses},
          {"unfinished", results.unfinished},
          {"win_rate", share_value(results.win_rate())},
          {"score", share_value(results.score())},
          {"payoff", results.mean_payoff()}};
}

// An unknown value has no winner at all, so that no script can take it for a draw.
Value result_value(const abi::Description& description, const std::optional<solver::Value>& value) {
  if (!value) return {{"result", "unknown"}};
  const std::vector<std::string> winners = analysis::winners_of(description, value->outcome);
  const char* const decided = winners.empty() ? "loss" : "win";
  const char* const undecided = analysis::is_duel(description) ? "draw" : "no forced win";
  Value result = {
      {"result", value->outcome == 0 ? undecided : decided},
      {"winner", winners.empty() ? Value() : Value(winners.front())},
      {"winners", winners},
      {"distance", value->outcome == 0 || !value->is_quickest ? Value() : Value(value->distance)}};
  if (!value->is_quickest) result["within"] = value->distance;
  return result;
}

void add_expectation(const abi::Description& description,
                     const std::optional<solver::Expectation>& expectation, Value& value) {
  for (std::size_t player = 0; expectation && player < description.players.size(); ++player) {
    value["odds"][description.players[player]] = expectation->odds[player];
    value["payoffs"][description.players[player]] = expectation->payoffs[player];
  }
}

Value proved_value(const abi::Description& description, const solver::Solution& solution) {
  Value value = result_value(description, solution.value);
  if (!solution.value) value["no_win_within"] = solution.no_win_within;
  add_expectation(description, solution.expectation, value);
  return value;
}

Value options_value(const abi::Description& description) {
  Value options = Value::object();
  for (const abi::Option& option : description.options) options[option.name] = option.value;
  return options;
}

Value limit_value(solver::Solution::Limit limit) {
  using enum solver::Solution::Limit;
  switch (limit) {
    case time: return "time";
    case depth: return "depth";
    case memory: return "memory";
    case interrupt: return "interrupt";
    case none: break;
  }
  return nullptr;
}

Value solution_value(const abi::Description& description, const solver::Solution& solution) {
  Value openings = Value::object();
  for (const auto& [move, value, expectation] : solution.openings) {
    Value& opening = openings[game::move_text(description, move)] = result_value(description, value);
    add_expectation(description, expectation, opening);
  }
  Value value = proved_value(description, solution);
  value.update({{"line", analysis::line_texts(description, solution)},
                {"line_winners", analysis::winners_of(description, solution.line_outcome)},
                {"line_passes_limit", solution.line_passes_limit},
                {"openings", openings},
                {"positions", solution.positions ? Value(*solution.positions) : Value()},
                {"stopped_by", limit_value(solution.stopped_by)},
                {"outgrew_memory", solution.outgrew_memory},
                {"symmetries", solution.symmetries},
                {"moves_tried", solution.moves_tried},
                {"seconds", solution.seconds}});
  return value;
}

}  // namespace

std::string of(const analysis::Findings& findings) {
  Value variants = Value::array();
  for (const analysis::Variant& variant : findings.variants) {
    const abi::Description& description = *variant.description;
    Value ladder = Value::array();
    for (const analysis::Survey& survey : variant.surveys)
      ladder.push_back(survey_value(description, survey));
    variants.push_back(
        {{"options", options_value(description)},
         {"solution", variant.solution ? proved_value(description, *variant.solution) : Value()},
         {"random", ladder.front()},
         {"search", variant.surveys.size() > 1 ? ladder.back() : Value()},
         {"ladder", ladder}});
  }
  return one_line({{"game", findings.game},
                   {"seed", findings.seed},
                   {"variants", variants},
                   {"failed", findings.failed},
                   {"interrupted", findings.interrupted}});
}

std::string of(const abi::Description& description, const analysis::Contest& contest) {
  Value seats = Value::object();
  for (std::size_t seat = 0; seat < contest.by_seat.size(); ++seat)
    seats[description.players[seat]] = results_value(contest.by_seat[seat]);
  Value value = {{"challenger", contest.challenger}, {"defender", contest.defender}};
  value.update(results_value(contest.total));
  value.update({{"seats", seats}, {"seed", contest.seed}, {"interrupted", contest.interrupted}});
  return one_line(value);
}

std::string of(const abi::Description& description, const analysis::Throughput& throughput,
               double compile_milliseconds) {
  const gamec_tally& tally = throughput.tally;
  Value wins = Value::object();
  for (std::size_t player = 0; player < description.players.size(); ++player)
    wins[description.players[player]] = tally.wins[player];
  return one_line({{"playouts", throughput.playouts},
                   {"playouts_per_second", throughput.rate(throughput.playouts)},
                   {"moves_per_second", throughput.rate(tally.moves)},
                   {"mean_moves", throughput.mean(tally.moves)},
                   {"wins", wins},
                   {"draws", tally.draws},
                   {"losses", tally.losses},
                   {"unfinished", tally.unfinished},
                   {"compile_ms", compile_milliseconds},
                   {"seconds", throughput.seconds},
                   {"cpu_seconds", throughput.cpu_seconds},
                   {"threads", throughput.threads},
                   {"seed", throughput.seed},
                   {"interrupted", throughput.interrupted}});
}

std::string of(const search::Insight& insight, std::uint64_t seed, bool is_kept) {
  Value pieces = Value::object();
  for (const auto& [name, moves, value] : insight.pieces)
    pieces[name] = {{"value", value ? Value(*value) : Value()}, {"moves", moves}};
  return one_line({{"search", insight.search},
                   {"positions", insight.positions},
                   {"games", insight.games},
                   {"playoff", {{"games", insight.playoff_games}, {"tree_score", insight.playoff_score}}},
                   {"symmetries", insight.symmetries - 1},
                   {"weights", insight.weights},
                   {"pieces", pieces},
                   {"kept", is_kept},
                   {"seed", seed}});
}

std::string of(const abi::Description& description, const solver::Solution& solution) {
  return one_line(solution_value(description, solution));
}

std::string of_solutions(const analysis::Findings& findings) {
  Value variants = Value::array();
  for (const analysis::Variant& variant : findings.variants) {
    variants.push_back({{"options", options_value(*variant.description)}});
    variants.back().update(solution_value(*variant.description, *variant.solution));
  }
  return one_line({{"game", findings.game},
                   {"variants", variants},
                   {"failed", findings.failed},
                   {"interrupted", findings.interrupted}});
}

}  // namespace gamec::json
