#include "elaborate/elaborate.h"

#include "elaborate/completion.h"
#include "elaborate/declarations.h"
#include "elaborate/decorations.h"
#include "elaborate/expressions.h"
#include "elaborate/notation.h"
#include "elaborate/options.h"
#include "elaborate/piles.h"
#include "elaborate/rules.h"
#include "elaborate/slots.h"
#include "elaborate/stacks.h"
#include "elaborate/statements.h"
#include "elaborate/values.h"
#include "i18n/tr.h"
#include "resolve/names.h"

namespace gamec::elaborate {
namespace {

void declare_each(Job& job, const std::vector<const Symbol*>& symbols, void (*declare)(Job&, const Symbol&)) {
  for (const Symbol* symbol : symbols) attempt([&] { declare(job, *symbol); });
}

// In the order in which they depend on each other.
void declare_all(Job& job) {
  const resolve::Symbols& symbols = job.symbols;
  Diagnostics& diagnostics = job.report.diagnostics;
  job.description.about = symbols.about;
  for (const Symbol* symbol : symbols.all<ast::Option>()) attempt([&] { option(job, *symbol); });
  const bool has_players = attempt([&] { declare_players(job); });
  const bool has_pieces = attempt([&] { declare_pieces(job); });
  if (!attempt([&] { declare_board(job); }) || !has_players || !has_pieces) return;
  declare_each(job, symbols.all<ast::Teams>(), declare_teams);
  declare_each(job, symbols.all<ast::Stacks>(), declare_stacks);
  declare_each(job, symbols.all<ast::State>(), declare_state);
  declare_piles(job);
  declare_stages(job);
  for (const Symbol* history : symbols.all<ast::History>()) {
    job.draft.indices[history] = static_cast<int>(job.game.histories.size());
    job.game.histories.emplace_back();
  }
  attempt([&] { declare_setup(job); });
  declare_each(job, symbols.all<ast::Move>(), declare_move);
  attempt([&] { declare_turns_and_views(job); });
  attempt([&] { declare_position_rules(job); });
  declare_each(job, symbols.ends, declare_end);
  if (symbols.ends.empty() && !diagnostics.has_errors())
    job.report.warn("no-end", symbols.title, tr("this game has no way to end"),
                    tr("add a rule such as `end stuck: lose when blocked`"));
  declare_each(job, symbols.all<ast::History>(), declare_history);
  declare_each(job, symbols.all<ast::Region>(), declare_region);
  declare_notations(job);
  check_given_options(job);
  for (const auto& [span, warning] : job.idle_legs) {
    if (warning) diagnostics.add(*warning);
  }
}

void check_moves_are_offered(Job& job) {
  required(job, job.symbols.all<ast::Move>(), "move", "step: from mine along orthogonal[empty]");
  for (const Symbol* stage : job.symbols.all<ast::Stage>()) {
    const int index = job.draft.indices.at(stage);
    if (!job.game.offered(index, false).empty() || !job.game.offered(index, true).empty()) continue;
    job.report.warn("stage-without-move", stage->name.span,
                    tr("no move is offered in `{}`", stage->name.text),
                    tr("write `move NAME in {} { … }`", stage->name.text));
  }
}

// Runs some work on a copy of what a game declares. Gives that copy's game, or nothing after an error.
template <typename Node>
std::optional<model::Game> on_a_copy(const resolve::Symbols& symbols, Draft draft, const Node& node,
                                     Diagnostics& diagnostics, const std::function<void(Job&)>& work) {
  const std::size_t errors = diagnostics.error_count();
  Job job(symbols, draft, diagnostics, {}, resolve::resolve_names(symbols, node));
  if (!attempt([&] { work(job); }) || diagnostics.error_count() > errors) return std::nullopt;
  draft.game.geometry = draft.board->geometry();
  return std::move(draft.game);
}

Query::Reading reading_of(Type type) {
  using Reading = Query::Reading;
  constexpr std::array readings = {std::pair(Type::number, Reading::number),
                                   std::pair(Type::flag, Reading::flag), std::pair(Type::word, Reading::word),
                                   std::pair(Type::player, Reading::player),
                                   std::pair(Type::piece, Reading::piece)};
  const auto* found = std::ranges::find(readings, type, &std::pair<Type, Reading>::first);
  return found == readings.end() ? Reading::cells : found->second;
}

}  // namespace

std::unique_ptr<const Elaborated> Elaborated::make(const resolve::Symbols& symbols, const Settings& settings,
                                                   Diagnostics& diagnostics) {
  const auto draft = std::make_shared<Draft>();
  Job job(symbols, *draft, diagnostics, settings);
  declare_all(job);
  if (diagnostics.has_errors() || !attempt([&] {
        check_moves_are_offered(job);
        complete(job);
      }))
    return nullptr;
  model::Game game = std::move(draft->game);
  draft->game = {.description = game.description,
                 .geometry = game.geometry,
                 .locals = game.locals,
                 .rules = game.rules,
                 .histories = game.histories,
                 .arenas = game.arenas};
  draft->is_finished = true;
  game.description.board.figures = figures_of(symbols, *draft, diagnostics);
  if (diagnostics.has_errors()) return nullptr;
  return std::make_unique<Elaborated>(symbols, std::move(game), draft);
}

std::optional<Query> Elaborated::query(const ast::Expression& expression, int me,
                                       Diagnostics& diagnostics) const {
  Value value;
  std::optional<model::Game> extended =
      on_a_copy(symbols_, *declared_, expression, diagnostics, [&](Job& job) {
        value = evaluate(job, expression, {.setting = Setting::query, .me = me});
        if (value.type == Type::list && std::ranges::any_of(*value.members, &Value::weight))
          job.report.fail("wrong-type", value.span, tr("a pile has no one value"),
                          tr("ask `count(PILE)`, or `PILE(THING)` for how many it holds of that"));
        if (!value.has_term() || (value.type == Type::piece && value.term->is_constant()))
          value = of(Type::cells, cells(job, value));
      });
  if (!extended) return std::nullopt;
  return Query{std::move(*extended), value.term, reading_of(value.type)};
}

std::optional<Glimpse> Elaborated::glimpse(const ast::Expression& expression) const {
  Glimpse found;
  Diagnostics unheard;
  std::optional<model::Game> extended = on_a_copy(symbols_, *declared_, expression, unheard, [&](Job& job) {
    const Value value = evaluate(job, expression, {.setting = Setting::query});
    found.type = describe(value.type);
    if (value.type == Type::path || value.type == Type::directions) {
      found.origin = job.draft.add_local("", Sort::cells, {1, 1});
      found.query.term = job.terms.walk(job.terms.variable(found.origin), path(job, value));
    } else if (value.type == Type::places || (value.is_cells() && value.term->is_constant())) {
      found.query.term = cells(job, value);
    } else if (value.has_term()) {
      found.query = {.term = value.term, .reading = reading_of(value.type)};
    }
  });
  if (!extended) return std::nullopt;
  found.query.game = std::move(*extended);
  return found;
}

std::vector<std::string> types_in_use(const resolve::Symbols& symbols,
                                      const std::function<bool(const ast::Name&)>& is_wanted) {
  Diagnostics unheard;
  Draft draft;
  Job job(symbols, draft, unheard);
  std::set<std::string> types;
  job.watch = [&](const ast::Expression& expression, const Value& value) {
    if (const auto* use = as<ast::Call>(expression); use != nullptr && is_wanted(use->name))
      types.insert(describe(value.type));
  };
  declare_all(job);
  return {types.begin(), types.end()};
}

std::optional<Query> Elaborated::check(int me) const {
  Diagnostics ignored;
  return declared_->check == nullptr ? std::nullopt : query(*declared_->check, me, ignored);
}

std::optional<Arrangement> Elaborated::arrangement(const ast::Statement& statement, int me,
                                                   Diagnostics& diagnostics) const {
  model::Block block;
  std::optional<model::Game> extended =
      on_a_copy(symbols_, *declared_, statement, diagnostics, [&](Job& job) {
        Context context{.setting = Setting::setup, .me = me};
        write_statement(job, statement, context, block);
      });
  if (!extended) return std::nullopt;
  return Arrangement{std::move(*extended), std::move(block)};
}

}  // namespace gamec::elaborate
