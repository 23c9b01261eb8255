#include "workbench/step_reader.h"

#include "ast/parts.h"
#include "game/error.h"
#include "game/move.h"
#include "i18n/tr.h"

namespace gamec::workbench {
namespace {

using ast::Expression;
using ast::TestStep;
using elaborate::Query;
using Reading = Query::Reading;

constexpr int deepest_perft = 30;

}  // namespace

void StepReader::fail(std::string code, const Span& span, std::string message, std::string hint) const {
  program_.diagnostics().error(std::move(code), span, std::move(message), std::move(hint));
  throw Stopped();
}

elaborate::Arrangement StepReader::arrangement(const ast::Statement& statement) const {
  auto found = program_.elaborated().arrangement(statement, me, program_.diagnostics());
  if (!found) throw Stopped();
  return std::move(*found);
}

Query StepReader::query(const Expression& expression, Reading wanted) const {
  std::optional<Query> found = program_.elaborated().query(expression, me, program_.diagnostics());
  if (!found) throw Stopped();
  if (found->reading == wanted) return std::move(*found);
  if (wanted == Reading::player) fail("wrong-type", expression.span, tr("only a player can win"));
  if (wanted == Reading::number) fail("wrong-type", expression.span, tr("a number is needed here"));
  fail("wrong-type", expression.span, tr("`expect` needs a condition, and this is a value"),
       tr("compare it, as in `expect count(mine) == 3` or `expect d2 in empty`"));
}

std::optional<Query> StepReader::quiet_query(const Expression& expression) const {
  Diagnostics unheard;
  return program_.elaborated().query(expression, me, unheard);
}

std::vector<Query> StepReader::winners(const Expression& written) const {
  const auto* list = as<ast::List>(written);
  if (list == nullptr) return {query(written, Reading::player)};
  std::vector<Query> all;
  for (const Expression& one : list->members) all.push_back(query(one, Reading::player));
  return all;
}

std::optional<bool> StepReader::playing(const Expression& written) const {
  const auto* negated = as<ast::Not>(written);
  if (as_form(negated != nullptr ? *negated->operand : written, "playing", 0) == nullptr) return std::nullopt;
  return negated == nullptr;
}

const Expression* StepReader::measured(const Expression& written, const std::string& name,
                                       const std::string& example) const {
  const Expression* first = &written;
  while (is<ast::Comparison, ast::Arithmetic, ast::Logic>(*first)) first = parts_of(*first).expressions[0];
  const ast::Call* call = as_form(*first, name, 1);
  if (call == nullptr) return nullptr;
  const auto* comparison = as<ast::Comparison>(written);
  if (comparison == nullptr || comparison->relation != ast::Relation::equal ||
      comparison->left.get() != first)
    fail("test-step", written.span, tr("`{}` takes `==`, in an `expect` of its own", name),
         tr("as in `expect {}`", example));
  return call->arguments.data();
}

std::optional<StepReader::Perft> StepReader::perft(const Expression& written) const {
  const Expression* argument = measured(written, "perft", "perft(3) == 244");
  if (argument == nullptr) return std::nullopt;
  const auto* depth = as<ast::Number>(*argument);
  if (depth == nullptr || depth->value > deepest_perft) {
    fail("test-step", written.span, tr("`perft` takes a depth up to {} and `==`", deepest_perft),
         tr("as in `expect perft(3) == 244`"));
  }
  return Perft{static_cast<int>(depth->value), query(*as<ast::Comparison>(written)->right, Reading::number)};
}

std::optional<StepReader::Payoff> StepReader::payoff(const Expression& written) const {
  const Expression* player = measured(written, "payoff", "payoff(black) == 2");
  if (player == nullptr) return std::nullopt;
  return Payoff{query(*player, Reading::player),
                query(*as<ast::Comparison>(written)->right, Reading::number)};
}

void StepReader::check(const TestStep& step) const {
  match(
      step, [&](const TestStep::Arrange& it) { std::ignore = arrangement(it.statement); },
      [&](const TestStep::Play& it) { check_moves(it.moves); },
      [&](const TestStep::ExpectMoves& it) {
        if (it.word.text != "legal" && it.word.text != "illegal" && it.word.text != "moves") {
          fail("test-step", it.word.span, tr("`expect {}` is not a step", it.word.text),
               tr("moves follow `expect legal`, `expect illegal` or `expect moves`"));
        }
        check_moves(it.moves);
      },
      [&](const TestStep::ExpectPicture& it) { std::ignore = arrangement(it.picture); },
      [](const TestStep::ExpectDraw&) {},
      [&](const TestStep::ExpectWinners& it) { std::ignore = winners(it.players); },
      [&](const TestStep::Expect& it) {
        if (!perft(it.condition) && !payoff(it.condition) && !playing(it.condition).has_value())
          std::ignore = query(it.condition, Reading::flag);
      });
}

// A game's own name hides the runner's.
const ast::Call* StepReader::as_form(const Expression& written, const std::string& name,
                                     std::size_t arity) const {
  const auto* call = as<ast::Call>(written);
  const bool fits = call != nullptr && call->name.text == name && call->arguments.size() == arity;
  return fits && program_.symbols().find(resolve::Space::value, name) == nullptr ? call : nullptr;
}

void StepReader::check_moves(const std::vector<ast::Name>& moves) const {
  for (const ast::Name& move : moves) {
    try {
      game::read_typed_move(program_.description(), move.text);
    } catch (const game::Error& error) {
      fail("test-step", move.span, error.what());
    }
  }
}

}  // namespace gamec::workbench
