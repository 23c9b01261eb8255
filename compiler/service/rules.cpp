#include "service/rules.h"

#include "base/render.h"
#include "driver/library.h"
#include "explain/refusal.h"
#include "game/error.h"
#include "game/text.h"
#include "service/studies.h"
#include "workbench/explanation.h"
#include "workbench/inspection.h"

namespace gamec::service {
namespace {

std::function<bool(const game::State&, const game::History&)> check_of(const driver::Program& program) {
  if (program.description().notations.moves.empty()) return {};
  // Made when it is first needed, so that the first prompt does not wait for it.
  const auto queries = std::make_shared<std::map<int, std::optional<elaborate::Query>>>();
  return [&program, queries](const game::State& state, const game::History& history) {
    const int player = game::turn_owner(program.description(), state);
    if (!queries->contains(player)) queries->emplace(player, program.elaborated().check(player));
    const std::optional<elaborate::Query>& query = queries->at(player);
    return query && workbench::answer(program.game(), *query, state.data(), history.data()).text == "true";
  };
}

}  // namespace

session::Rules rules_of(const session::Source& source, const std::shared_ptr<driver::Program>& owner,
                        const backend::Execution& execution) {
  driver::Program& program = *owner;
  return {
      .source = source,
      .owner = owner,
      .description = &program.description(),
      .engine = program.engine(execution),
      .explain =
          [&program](const game::State& state, const game::History& history,
                     const std::vector<std::string>& moves) {
            return explain::likeliest_refusal(program.game(), state.data(), history.data(), moves);
          },
      .in_check = check_of(program),
      .captures =
          [&program](const game::State& state, const game::History& history, const game::Move& move) {
            return workbench::captures(program, state.data(), history.data(), move.data());
          },
      .grounds =
          [&program](const game::State& state, const game::History& history, int end) {
            return explain::grounds(program.game(), state.data(), history.data(), end,
                                    workbench::written_ends(program)[end]);
          },
      .evaluate =
          [&program](const game::State& state, const game::History& history, const std::string& expression) {
            workbench::Answer answer = workbench::evaluate(program, state.data(), history.data(), expression);
            if (answer.failed) throw game::Error(std::string(game::trimmed(answer.text)));
            return session::Evaluation{std::move(answer.text), std::move(answer.bits)};
          },
      .flattened = [&program] { return workbench::flattened(program.symbols()); },
      .notated_games = driver::notated_games,
      .studies = [&program, execution] { return studies_of(program, execution); }};
}

driver::Request request_for(const session::Source& source) {
  return {source.game, source.options, source.from_saved_game};
}

session::Source source_for(const driver::Request& request, const game::Record& record) {
  session::Source source = record.game.empty() ? session::Source() : session::source_of(record);
  if (!request.game.empty()) source.game = request.game;
  source.options = game::overridden(source.options, request.options);
  return source;
}

session::Compile compiler_for(const backend::Execution& execution) {
  struct Compiled {
    Diagnostics diagnostics;
    std::unique_ptr<driver::Program> program;
  };
  return [execution](const session::Source& source) {
    const auto compiled = std::make_shared<Compiled>();
    compiled->program = driver::Program::load(request_for(source), compiled->diagnostics);
    if (compiled->program == nullptr)
      throw game::Error(std::string(game::trimmed(render(compiled->diagnostics.all(), false))));
    return rules_of(source, {compiled, compiled->program.get()}, execution);
  };
}

}  // namespace gamec::service
