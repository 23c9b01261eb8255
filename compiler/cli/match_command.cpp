#include <fmt/format.h>

#include "analysis/contest.h"
#include "analysis/table.h"
#include "cli/commands.h"
#include "cli/console.h"
#include "cli/progress.h"
#include "cli/self_play.h"
#include "game/interrupt.h"
#include "game/wording.h"
#include "json/analysis.h"
#include "search/stakes.h"
#include "service/studies.h"

namespace gamec::cli {
namespace {

struct MatchArguments {
  SelfPlay play{.series = {.games = 100}};
  search::Strength challenger = search::read_strength("casual");
  search::Strength defender = search::read_strength("random");
};

analysis::Table contest_table(const abi::Description& description, const analysis::Contest& contest) {
  analysis::Table table{game::game_called(description.about),
                        {tr_as("in a table", "wins"), tr_as("in a table", "draws"),
                         tr_as("in a table", "losses"), tr("win rate (95%)"), tr("score (95%)")}};
  const bool any_unfinished = contest.total.unfinished > 0;
  if (any_unfinished) table.columns.emplace_back(tr_as("in a table", "unfinished"));
  const bool has_stakes = search::has_stakes(description);
  if (has_stakes) table.columns.emplace_back(tr("mean payoff"));
  std::vector<analysis::Table::Row> rows;
  const auto add_row = [&](const std::string& label, const analysis::Results& results) {
    rows.push_back(
        {label,
         {std::to_string(results.wins), std::to_string(results.draws), std::to_string(results.losses),
          share_text(results.win_rate()), share_text(results.score())}});
    if (any_unfinished) rows.back().cells.push_back(std::to_string(results.unfinished));
    if (has_stakes) rows.back().cells.push_back(fmt::format("{:+.2f}", results.mean_payoff()));
  };
  for (std::size_t seat = 0; seat < contest.by_seat.size(); ++seat) {
    if (contest.by_seat[seat].games() > 0)
      add_row(tr_as("in a seat", "as {}", game::player_called(description, seat)), contest.by_seat[seat]);
  }
  add_row(tr("in all"), contest.total);
  table.sections.push_back({tr("{} against {}", search::strength_called(contest.challenger),
                               search::strength_called(contest.defender)),
                            rows});
  return table;
}

int match(const MatchArguments& arguments) {
  const LoadedGame loaded(arguments.play.request);
  const game::Match start = arguments.play.start(loaded);
  const game::InterruptCatcher catcher;
  const analysis::Contest contest = [&] {
    Progress progress(tr_as("progress", "match"));
    analysis::Series series = arguments.play.series;
    const auto studies = service::studies_of(loaded.program(), arguments.play.execution);
    series.studies = studies.get();
    series.report = [&progress](double done) { progress.update(done); };
    return hold_contest(start, arguments.challenger, arguments.defender, series);
  }();
  if (arguments.play.json) {
    print_line(json::of(loaded.description(), contest));
  } else {
    if (contest.total.games() > 0) print(table_text(contest_table(loaded.description(), contest)));
    if (contest.interrupted)
      print_line(tr("interrupted after {} of {} games", contest.total.games(), arguments.play.series.games));
    print_line(tr("seed {}", arguments.play.series.seed));
  }
  return exit_success;
}

}  // namespace

Command match_command() {
  const auto arguments = std::make_shared<MatchArguments>();
  return {"match", tr("Play two strengths of the computer against each other"),
          arguments->play.parameters(
              {strength_parameter("CHALLENGER", arguments->challenger, tr("Takes each seat in turn")),
               strength_parameter("DEFENDER", arguments->defender, tr("Takes the other seats")),
               number("--games N", arguments->play.series.games, 1, most_games,
                      tr("Games to play (default 100)"))}),
          [arguments] { return match(*arguments); }};
}

}  // namespace gamec::cli
