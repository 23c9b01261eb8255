#include <fmt/format.h>

#include <algorithm>

#include "analysis/table.h"
#include "cli/commands.h"
#include "cli/console.h"
#include "cli/loaded_game.h"
#include "cli/progress.h"
#include "game/interrupt.h"
#include "game/text.h"
#include "game/wording.h"
#include "json/analysis.h"
#include "search/budget.h"
#include "search/insight.h"
#include "service/studies.h"

namespace gamec::cli {
namespace {

constexpr double usual_seconds_of_study = 60;

struct StudyArguments {
  driver::Request request;
  backend::Execution execution;
  double seconds = 0;
  std::uint64_t positions = 0;
  std::uint64_t seed = 0;
  bool json = false;
};

// Values are in the least of them, as chess players count in pawns.
void print_pieces(const abi::About& about, const search::Insight& insight) {
  constexpr double too_little_to_count_in = 0.05;
  double unit = 0;
  for (const search::Insight::Piece& piece : insight.pieces) {
    const double value = piece.value.value_or(0);
    if (value >= too_little_to_count_in && (unit == 0 || value < unit)) unit = value;
  }
  if (unit == 0) return;
  analysis::Table table{
      "",
      {tr_as("of pieces, in a table", "value"), tr("in logits"), tr_as("of pieces, in a table", "moves")},
      {{tr_as("of pieces, in a table", "pieces")}}};
  for (const auto& [name, moves, value] : insight.pieces) {
    table.sections[0].rows.push_back(
        {about.called(name),
         {value ? fmt::format("{:.1f}", *value / unit) : "-", value ? fmt::format("{:+.2f}", *value) : "-",
          fmt::format("{:.1f}", moves)}});
  }
  print(table_text(table));
}

void print_insight(const abi::About& about, const search::Insight& insight) {
  print_line(tr("{}: studied {} positions in {} games.", game::printable(game::game_called(about)),
                insight.positions, insight.games));
  print_line(tr("Search: {}{}{}.", translated(insight.search),
                insight.follows_captures ? tr(", following captures") : "",
                insight.counts_moves ? tr(", counting each side's moves") : ""));
  if (insight.playoff_games > 0) {
    print_line(tr("In a playoff, tree search scored {} of {} against alpha-beta.",
                  fmt::to_string(insight.playoff_score), insight.playoff_games));
  }
  print_line(tr("Weights: {}. Symmetries that the rules seem to have: {}.", insight.weights,
                insight.symmetries - 1));
  print_pieces(about, insight);
}

int study(const StudyArguments& arguments) {
  const LoadedGame loaded(arguments.request);
  const game::Cursor start(loaded.description(), loaded.engine(arguments.execution),
                           loaded.description().start);
  const auto studies = service::studies_of(loaded.program(), arguments.execution);
  search::Course course{.seed = arguments.seed};
  if (arguments.positions > 0) course.effort = arguments.positions * search::effort_of_a_position;
  if (arguments.seconds > 0 || arguments.positions == 0)
    course.seconds = arguments.seconds > 0 ? arguments.seconds : usual_seconds_of_study;
  const game::InterruptCatcher catcher;
  const search::Studies::Chosen chosen = [&] {
    Progress progress(tr_as("progress", "study"));
    return studies->take(course, &game::interrupted(), [&](double done) { progress.update(done); });
  }();
  const search::Insight insight = search::insight_of(start, *chosen.study);
  if (arguments.json) {
    print_line(json::of(insight, arguments.seed, chosen.is_kept));
    return exit_success;
  }
  print_insight(loaded.description().about, insight);
  print_line(chosen.is_kept ? tr("It is kept for `normal` and above, where it is longer than their own.")
             : game::interrupted() ? tr("It was interrupted, and is not kept.")
                                   : tr("It is not kept: a longer one is, or the cache cannot be written."));
  print_line(tr("seed {}", arguments.seed));
  return exit_success;
}

}  // namespace

Command study_command() {
  const auto arguments = std::make_shared<StudyArguments>();
  return {"study",
          tr("Let the computer study a game for longer, and show what it learnt"),
          {game_parameter(arguments->request), options_parameter(arguments->request),
           seconds("--seconds S", arguments->seconds,
                   tr("CPU time to study for (default 60, unless --positions is given)")),
           number("--positions N", arguments->positions, 1, std::uint64_t{1} << 48,
                  tr("Positions to study; with a seed, the study is repeated exactly")),
           seed_parameter(arguments->seed), interpret_parameter(arguments->execution),
           flag("--json", arguments->json, tr("Print JSON"))},
          [arguments] { return study(*arguments); }};
}

}  // namespace gamec::cli
