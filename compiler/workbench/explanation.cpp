#include "workbench/explanation.h"

#include "explain/wording.h"
#include "i18n/tr.h"
#include "interpret/interpreter.h"

namespace gamec::workbench {
namespace {

using interpret::Position;

// The pieces that one step took off the board, and those that it gave to another owner where they stood.
std::pair<CellSet, CellSet> losses(const model::Game& game, const interpret::Step& step,
                                   const Position& after) {
  const CellSet vacated = step.before.occupied() - after.occupied();
  CellSet changed_hands;
  for (int owner = 0; owner <= game.players(); ++owner)
    changed_hands |= (step.before.owned_by(owner) - after.owned_by(owner)) - vacated;
  if (as_effect<model::Shift>(*step.statement) != nullptr) return {changed_hands, {}};
  return {vacated, changed_hands};
}

}  // namespace

std::vector<std::string> captures(driver::Program& program, const std::uint64_t* state,
                                  const std::uint64_t* history, const std::uint32_t* move) {
  const model::Game& game = program.game();
  interpret::Observer observer{.keeps_steps = true};
  const interpret::Run run = interpret::retrace(game, {game, state}, history, move, observer);
  // A statement in a loop is told once.
  std::map<std::tuple<Span, int, bool>, CellSet> lost;
  for (std::size_t i = 0; i < run.steps.size(); ++i) {
    const model::Statement& statement = *run.steps[i].statement;
    const auto [taken, turned] =
        losses(game, run.steps[i], i + 1 < run.steps.size() ? run.steps[i + 1].before : run.position);
    if (!taken.empty()) lost[{statement.span, statement.rule, true}] |= taken;
    if (!turned.empty()) lost[{statement.span, statement.rule, false}] |= turned;
  }
  std::vector<std::string> clauses;
  for (const auto& [cause, cells] : lost) {
    const auto& [span, rule, is_taken] = cause;
    const std::string name = game.description.about.called(game.rules[rule].name);
    const std::string where = explain::cell_names(game.description, cells);
    clauses.push_back(is_taken
                          ? tr("rule `{}` ({}) takes {}", name, span.short_place(), where)
                          : tr("rule `{}` ({}) changes the owner of {}", name, span.short_place(), where));
  }
  return clauses;
}

std::vector<explain::WrittenEnd> written_ends(const driver::Program& program) {
  std::vector<explain::WrittenEnd> ends;
  for (const model::End& end : program.game().ends) {
    const ast::Declaration& written =
        program.symbols().find(resolve::Space::rule, program.game().rules[end.rule].name)->written;
    ends.push_back({written.span, is<ast::End>(written) ? as<ast::End>(written)->condition->span : Span()});
  }
  return ends;
}

}  // namespace gamec::workbench
