#include <fmt/format.h>
#include <unistd.h>

#include <deque>
#include <exception>

#include "analysis/comparison.h"
#include "analysis/page.h"
#include "analysis/table.h"
#include "cli/commands.h"
#include "cli/console.h"
#include "cli/progress.h"
#include "cli/self_play.h"
#include "cli/sweep.h"
#include "game/error.h"
#include "game/interrupt.h"
#include "game/text.h"
#include "json/analysis.h"
#include "service/studies.h"
#include "service/symmetries.h"
#include "storage/files.h"

namespace gamec::cli {
namespace {

using analysis::Sweep;

struct AnalyzeArguments {
  SelfPlay play;
  search::Strength strength = search::read_strength("casual");
  std::vector<Sweep> sweeps;
  std::optional<std::string> html;
};

// Nothing if the rules do not compile, which has been reported.
std::optional<analysis::Comparison::Entrant> start_variant(const SelfPlay& play, const game::Options& options,
                                                           std::deque<LoadedGame>& games) {
  const LoadedGame* loaded = load_variant(play.request, options, games);
  if (loaded == nullptr) return std::nullopt;
  return analysis::Comparison::Entrant{
      play.start(*loaded), service::studies_of(loaded->program(), play.execution),
      service::proved_symmetries(loaded->program()), sets_move_limit(play.request, options)};
}

void print_findings(const analysis::Findings& findings) {
  if (!findings.variants.empty()) {
    for (const std::string& text : best_play_texts(findings.variants)) print_line(game::printable(text));
    print_line("");
    for (const analysis::Table& table : tables_of(findings.variants)) print_line(table_text(table));
  }
  for (const std::string& label : findings.failed)
    print_line(tr("the rules fail with {}", game::printable(label)));
  if (findings.interrupted) print_line(tr("interrupted; only the games that were finished are counted"));
  print_line(tr("seed {}", findings.seed));
}

int analyze(const AnalyzeArguments& arguments) {
  // Every mistake in the command line is found before the long work begins.
  const bool page_is_output = arguments.html && storage::descriptor_named(*arguments.html) == STDOUT_FILENO;
  if (page_is_output && arguments.play.json)
    throw UsageError(tr("--html and --json cannot share the output"));
  if (arguments.html) analysis::require_page_replaceable(*arguments.html);
  const std::vector<game::Options> variants = variants_of(arguments.sweeps);
  std::deque<LoadedGame> games;
  std::optional<Progress> progress;
  const analysis::Comparison comparison(
      variants, [&](const game::Options& options) { return start_variant(arguments.play, options, games); },
      [&](const std::string& message) {
        progress.emplace(tr_as("progress", "analyze"));  // wipes the bar
        print_error(message);
      });
  if (games.empty()) return exit_fault;

  const game::InterruptCatcher catcher;
  progress.emplace(tr_as("progress", "analyze"));
  const analysis::Findings findings = comparison.run(
      games.front().description().about.id, arguments.strength, arguments.play.series,
      [&](double done, const std::string& survey) { progress->update(done, game::printable(survey)); });
  progress.reset();
  // The page comes first, since a closed pipe ends the program; but its failure must not cost the tables.
  std::exception_ptr page_failure;
  try {
    if (arguments.html && !findings.variants.empty())
      write_page(*arguments.html, findings.variants, findings.seed);
  } catch (const game::Error&) {
    page_failure = std::current_exception();
  }
  if (arguments.play.json) {
    print_line(json::of(findings));
  } else if (!page_is_output) {
    print_findings(findings);
  }
  if (page_failure) std::rethrow_exception(page_failure);
  return findings.failed.empty() ? exit_success : exit_fault;
}

}  // namespace

Command analyze_command() {
  const auto arguments = std::make_shared<AnalyzeArguments>();
  return {"analyze", tr("Find out who wins a game, how and how soon, from random play up to best play"),
          arguments->play.parameters(
              {number("--games N", arguments->play.series.games, 1, most_games,
                      tr("Games of each kind of play (default: what fits a few seconds)")),
               strength_parameter("--strength STRENGTH", arguments->strength, tr("Of the strongest play")),
               sweep_parameter(arguments->sweeps),
               text("--html FILE", arguments->html, tr("Also write a page with plots and a heat map"))}),
          [arguments] { return analyze(*arguments); }};
}

}  // namespace gamec::cli
