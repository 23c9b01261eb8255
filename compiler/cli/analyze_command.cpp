#include <fmt/format.h>

#include <algorithm>
#include <deque>

#include "analysis/page.h"
#include "analysis/table.h"
#include "cli/commands.h"
#include "cli/console.h"
#include "cli/progress.h"
#include "cli/self_play.h"
#include "game/text.h"

namespace gamec::cli {
namespace {

struct Sweep {
  std::string option;
  std::vector<std::string> values;
};

struct AnalyzeArguments {
  SelfPlay play;
  search::Strength strength = search::read_strength("casual");
  std::vector<Sweep> sweeps;
  std::optional<std::string> html;
};

constexpr std::size_t most_variants = 64;

Parameter sweep_parameter(std::vector<Sweep>& sweeps) {
  const auto read = [&sweeps](const std::string& typed) {
    const std::vector<std::string> sides = game::split(game::plain(typed), '=');
    const std::vector<std::string> values = game::split(sides.back(), ',');
    if (sides.size() != 2 || sides[0].empty() || std::ranges::count(values, "") > 0) {
      throw UsageError("takes OPTION=A,B,C, not " + game::quote(typed));
    }
    if (std::ranges::count(sweeps, sides[0], &Sweep::option) > 0) {
      throw UsageError("names " + game::quote(sides[0]) + " twice");
    }
    sweeps.push_back({sides[0], values});
  };
  return {.spelling = "--sweep OPTION=A,B,C",
          .help = "Compare these values of an option; with several, every combination",
          .read = read,
          .repeats = true};
}

struct Candidate {
  std::vector<std::string> settings;
  driver::Request request;
};

std::vector<Candidate> candidates_of(const AnalyzeArguments& arguments) {
  std::vector<Candidate> candidates{{{}, arguments.play.request}};
  for (const Sweep& sweep : arguments.sweeps) {
    if (candidates.size() * sweep.values.size() > most_variants) {
      throw UsageError(fmt::format("--sweep can compare at most {} variants", most_variants));
    }
    std::vector<Candidate> longer;
    for (const Candidate& candidate : candidates) {
      for (const std::string& value : sweep.values) {
        Candidate& next = longer.emplace_back(candidate);
        next.settings.push_back(sweep.option + "=" + value);
        options_parameter(next.request).read(next.settings.back());
      }
    }
    candidates = std::move(longer);
  }
  return candidates;
}

Json survey_json(const abi::Description& description, const analysis::Survey& survey) {
  const auto share = [&](std::uint64_t count) {
    Json::Members members = share_members(survey.share(count));
    members.emplace(members.begin(), "count", count);
    return Json::object(members);
  };
  Json::Members wins;
  Json::Members ends;
  Json::Members rules;
  Json::Members cells;
  Json::Members lengths;
  std::vector<Json> by_move;
  for (const std::uint64_t count : survey.wins)
    wins.emplace_back(description.players[wins.size()], share(count));
  for (const std::uint64_t count : survey.ends) ends.emplace_back(description.ends[ends.size()].name, count);
  for (const auto& [times, games] : survey.rules) {
    rules.emplace_back(description.moves[rules.size()].name,
                       Json::object({{"uses", times}, {"games", games}}));
  }
  for (const auto& [bit, count] : survey.arrivals)
    cells.emplace_back(game::find_cell(description.board, bit)->name, count);
  for (const auto& [length, count] : survey.lengths) lengths.emplace_back(std::to_string(length), count);
  for (const auto& choices : survey.choices_by_move)
    by_move.push_back(choices.decisions == 0 ? Json() : choices.mean());
  return Json::object(
      {{"strength", survey.strength},
       {"games", survey.games},
       {"wins", Json::object(wins)},
       {"draws", share(survey.draws)},
       {"limit_draws", share(survey.limit_draws)},
       {"unfinished", share(survey.unfinished)},
       {"length", Json::object({{"mean", survey.mean_length()},
                                {"median", survey.length_at(0.5)},
                                {"least", survey.length_at(0)},
                                {"most", survey.length_at(1)},
                                {"games", Json::object(lengths)}})},
       {"branching",
        Json::object({{"mean", survey.choices.mean()}, {"most", survey.choices.most}, {"by_move", by_move}})},
       {"ends", Json::object(ends)},
       {"moves", Json::object(rules)},
       {"cells", Json::object(cells)}});
}

Json analysis_json(const std::vector<analysis::Variant>& variants, std::uint64_t seed) {
  std::vector<Json> all;
  for (const analysis::Variant& variant : variants) {
    const abi::Description& description = *variant.description;
    Json::Members options;
    for (const abi::Option& option : description.options) options.emplace_back(option.name, option.value);
    all.push_back(
        Json::object({{"options", Json::object(options)},
                      {"random", survey_json(description, variant.surveys.front())},
                      {"search", variant.surveys.size() > 1 ? survey_json(description, variant.surveys.back())
                                                            : Json()}}));
  }
  return Json::object({{"game", variants.front().description->about.id}, {"seed", seed}, {"variants", all}});
}

analysis::Variant study(std::string label, const game::Match& start, const AnalyzeArguments& arguments) {
  analysis::Variant variant{std::move(label), &start.description()};
  std::vector<search::Strength> strengths{search::read_strength("random")};
  if (arguments.strength.playouts > 0) strengths.push_back(arguments.strength);
  for (const search::Strength& strength : strengths) {
    Progress progress("analyze");
    analysis::Series series = arguments.play.series;
    series.report = [&](double done) {
      progress.update(done, game::printable(strength.name + " " + variant.label));
    };
    variant.surveys.push_back(take_survey(start, strength, series));
  }
  return variant;
}

int analyze(const AnalyzeArguments& arguments) {
  // Every mistake in the command line is found before the long work begins.
  if (arguments.html) analysis::require_page_replaceable(*arguments.html);
  const std::vector<Candidate> candidates = candidates_of(arguments);
  std::deque<LoadedGame> games;
  std::vector<game::Match> starts;
  for (const Candidate& candidate : candidates)
    starts.push_back(arguments.play.start(games.emplace_back(candidate.request)));

  std::vector<analysis::Variant> variants;
  for (std::size_t index = 0; index < candidates.size(); ++index) {
    variants.push_back(study(game::join(candidates[index].settings, " "), starts[index], arguments));
  }
  const std::uint64_t seed = arguments.play.series.seed;
  if (arguments.play.json) {
    print_line(analysis_json(variants, seed).text());
  } else {
    for (const analysis::Table& table : tables_of(variants)) print_line(table_text(table));
    print_line(fmt::format("seed {}", seed));
  }
  if (arguments.html) write_page(*arguments.html, variants, seed);
  return exit_success;
}

}  // namespace

Command analyze_command() {
  const auto arguments = std::make_shared<AnalyzeArguments>();
  return {"analyze", "Find out who wins a game, how and how soon, in random play and in searching play",
          arguments->play.parameters(
              {number("--games N", arguments->play.series.games, 1, most_games,
                      "Games of each kind of play (default: what fits a few seconds)"),
               strength_parameter("--strength STRENGTH", arguments->strength, "Of the searching play"),
               sweep_parameter(arguments->sweeps),
               text("--html FILE", arguments->html, "Also write a page with plots and a heat map")}),
          [arguments] { return analyze(*arguments); }};
}

}  // namespace gamec::cli
