#include "workbench/test_steps.h"

#include "ast/parts.h"
#include "explain/refusal.h"
#include "explain/wording.h"
#include "game/error.h"
#include "game/perft.h"
#include "game/text.h"
#include "i18n/tr.h"
#include "interpret/interpreter.h"
#include "workbench/step_reader.h"
#include "workbench/test_boards.h"
#include "workbench/values.h"

namespace gamec::workbench {
namespace {

using ast::Expression;
using ast::TestStep;
using Reading = elaborate::Query::Reading;

constexpr std::size_t most_moves_named = 40;

std::string some_of(std::vector<std::string> texts) {
  const std::size_t count = texts.size();
  texts.resize(std::min(count, most_moves_named));
  const std::string named = game::join(texts, " ");
  return count > texts.size() ? tr("{} and {} more", named, count - texts.size()) : named;
}

class StepRunner {
 public:
  StepRunner(driver::Program& program, backend::Execution execution,
             std::function<void(const game::Match&)> visit)
      : program_(program),
        game_(program.game()),
        description_(game_.description),
        execution_(std::move(execution)),
        visit_(std::move(visit)),
        reader_(program),
        arranged_(description_.start) {}

  std::string run(const ast::Test& test) {
    try {
      for (const TestStep& step : test.steps) {
        place_ = step.span;
        try {
          run(step);
        } catch (const game::Error& error) {
          fail(error.what());
        }
      }
    } catch (const Stopped&) {
      return boards_.empty() ? board_text(description_, state()) : boards_;
    }
    return {};
  }

 private:
  [[noreturn]] void fail(std::string message, std::string hint = {}) const {
    reader_.fail("test-failed", place_, std::move(message), std::move(hint));
  }

  [[nodiscard]] const game::State& state() const { return match_ ? match_->state() : arranged_; }

  // Native code relies on a piece being unique, but a test may draw any position.
  [[nodiscard]] bool doubles_a_unique_piece() const {
    const interpret::Position position(game_, arranged_.data());
    for (int kind = 0; kind < std::ssize(description_.pieces); ++kind) {
      if (description_.pieces[kind].unique && position.most_of_a_kind(kind) > 1) return true;
    }
    return false;
  }

  game::Match& match() {
    if (match_) return *match_;
    const gamec_engine& engine =
        program_.engine(doubles_a_unique_piece() ? backend::Execution{.interpret = true} : execution_);
    match_.emplace(description_, engine, arranged_);
    if (visit_) visit_(*match_);
    return *match_;
  }

  // Steps may look at a position that is only half arranged, in which no match could begin.
  template <typename Look>
  auto look(Look at) {
    if (match_) return at(match_->state().data(), match_->history().data());
    game::History history(description_);
    game::begin_game(description_, interpret::engine(game_), arranged_, history);
    return at(arranged_.data(), history.data());
  }

  Answer value(const elaborate::Query& query) {
    return look([&](const auto* state, const auto* history) { return answer(game_, query, state, history); });
  }

  game::State after(const ast::Statement& statement) {
    const elaborate::Arrangement read = reader_.arrangement(statement);
    const interpret::Run run = look([&](const auto* state, const auto* history) {
      return interpret::arrange(read.game, read.block, {game_, state}, history);
    });
    if (run.fault != abi::absent) fail(read.game.description.faults[run.fault].shown());
    return run.position.words;
  }

  void run(const TestStep& step) {
    reader_.me = game::turn_owner(description_, state());
    gamec::match(
        step,
        [&](const TestStep::Arrange& it) {
          arranged_ = after(it.statement);
          std::fill(arranged_.begin() + description_.schema.position_words, arranged_.end(), 0);
          match_.reset();
        },
        [&](const TestStep::Play& it) {
          for (const ast::Name& move : it.moves) {
            match().play(legal(move));
            if (visit_) visit_(match());
          }
        },
        [&](const TestStep::ExpectMoves& it) { expect_moves(it, step.span); },
        [&](const TestStep::ExpectPicture& it) {
          boards_ = boards_that_differ(description_, after(it.picture), state());
          if (!boards_.empty()) fail(tr("the board is not as drawn"));
        },
        [&](const TestStep::ExpectDraw&) { expect_winners({}); },
        [&](const TestStep::ExpectWinners& it) { expect_winners(reader_.winners(it.players)); },
        [&](const TestStep::Expect& it) { expect(it.condition); });
  }

  static std::string result_text(const std::vector<std::string>& winners) {
    return winners.empty() ? tr("a draw")
                           : tr("a win for {}", game::join(winners, tr_as("between winners", " and ")));
  }

  std::vector<std::string> winners() {
    std::vector<std::string> names;
    for (const int player : match().verdict().value_or(game::Verdict()).winners)
      names.push_back(description_.players[player]);
    return names;
  }

  bool is_lost() { return match().verdict().value_or(game::Verdict()).outcome == game::all_lose; }

  std::string standing() {
    const std::optional<game::Verdict>& verdict = match().verdict();
    if (!verdict) return tr("the game goes on");
    const abi::Rule& end = description_.ends[verdict->end];
    return tr("the game is over with {} (rule `{}`, {})", is_lost() ? tr("a loss") : result_text(winners()),
              end.name, end.place);
  }

  std::string legal_moves() {
    std::vector<std::string> texts;
    for (const game::Move& move : match().moves()) texts.push_back(match().text(move));
    return tr("{} may play {}", game::player_called(description_, match().decider()), some_of(texts));
  }

  std::optional<game::Move> find(const ast::Name& move) {
    place_ = move.span;
    if (match().over()) fail(tr("there are no moves, because {}", standing()));
    return match().find(move.text);
  }

  game::Move legal(const ast::Name& move) {
    if (std::optional<game::Move> found = find(move)) return *found;
    const std::string text = game::read_typed_move(description_, move.text).text(description_);
    fail(tr("{} is not legal: {}", move.text,
            explain::refusal(game_, state().data(), match().history().data(), text)),
         legal_moves());
  }

  void expect_moves(const TestStep::ExpectMoves& step, const Span& span) {
    std::set<game::Move> named;
    for (const ast::Name& move : step.moves) {
      if (step.word.text != "illegal") {
        named.insert(legal(move));
      } else if (const std::optional<game::Move> found = find(move)) {
        const abi::Rule& rule = description_.moves[game::rule_of((*found))];
        fail(tr("{} is legal (rule `{}`, {})", match().text(*found), rule.name, rule.place));
      }
    }
    if (step.word.text != "moves" || named.size() == match().moves().size()) return;
    std::vector<std::string> others;
    for (const game::Move& move : match().moves()) {
      if (!named.contains(move)) others.push_back(match().text(move));
    }
    place_ = span;
    fail(tr("there are more legal moves: {}", some_of(others)));
  }

  void expect_winners(const std::vector<elaborate::Query>& queries) {
    std::vector<std::string> wanted;
    wanted.reserve(queries.size());
    for (const elaborate::Query& query : queries) wanted.push_back(value(query).text);
    if (match().over() && !is_lost() && std::ranges::is_permutation(wanted, winners())) return;
    fail(tr("expected {}, but {}", result_text(wanted), standing()), match().over() ? "" : legal_moves());
  }

  void expect(const Expression& condition) {
    if (const std::optional<bool> playing = reader_.playing(condition)) {
      if (*playing == match().over()) fail(standing());
    } else if (const auto perft = reader_.perft(condition)) {
      const std::string wanted = value(perft->count).text;
      const game::PerftNode root(description_, match().engine(),
                                 game::position_of(description_, match().state(), match().history()));
      const std::string count = std::to_string(root.count(perft->depth));
      if (count != wanted) fail(tr("perft({}) is {}, not {}", perft->depth, count, wanted));
    } else if (const auto payoff = reader_.payoff(condition)) {
      if (!match().over()) fail(standing(), legal_moves());
      const std::string player = value(payoff->player).text;
      const std::string wanted = value(payoff->amount).text;
      const auto seat = std::ranges::find(description_.players, player);
      if (seat == description_.players.end()) fail(tr("only a player is paid"));
      const std::string paid = std::to_string(match().payoffs()[seat - description_.players.begin()]);
      if (paid != wanted) fail(tr("{} is paid {}, not {}", player, paid, wanted));
    } else if (!holds(condition)) {
      blame(condition);
    }
  }

  bool holds(const Expression& condition) {
    return value(reader_.query(condition, Reading::flag)).text == "true";
  }

  // Narrows a false condition to the part at fault, and shows the values in it.
  [[noreturn]] void blame(const Expression& condition) {
    if (const auto* logic = as<ast::Logic>(condition);
        logic != nullptr && logic->connective == Connective::intersect)
      blame(holds(*logic->left) ? *logic->right : *logic->left);
    std::vector<std::string> values;
    const bool has_parts = is<ast::Call, ast::Logic, ast::Comparison>(condition);
    for (const Expression* part : parts_of(condition).expressions) {
      const std::optional<elaborate::Query> query = has_parts ? reader_.quiet_query(*part) : std::nullopt;
      const std::string text = query ? value(*query).text : "";
      if (query && text != part->span.text())
        values.push_back(tr_as("an expression and its value", "{} is {}", explain::quoted(part->span), text));
    }
    place_ = condition.span;
    fail(values.empty()
             ? tr("this does not hold")
             : tr("this does not hold: {}", game::join(values, tr_as("between clauses", ", and "))));
  }

  driver::Program& program_;
  const model::Game& game_;
  const abi::Description& description_;
  backend::Execution execution_;
  std::function<void(const game::Match&)> visit_;
  StepReader reader_;
  game::State arranged_;
  std::optional<game::Match> match_;  // begins at the first step after arranging that needs one
  Span place_;
  std::string boards_;
};

}  // namespace

void check_steps(driver::Program& program, const ast::Test& test) {
  StepReader reader(program);
  reader.me = game::turn_owner(program.description(), program.description().start);
  for (const TestStep& step : test.steps) {
    try {
      reader.check(step);
    } catch (const Stopped&) {
      continue;
    }
  }
  if (std::ranges::all_of(test.steps, [](const TestStep& step) { return is<TestStep::Arrange>(step); })) {
    program.diagnostics().warning("empty-test", test.title.span,
                                  tr("this test plays nothing and expects nothing"),
                                  tr("add a step such as `expect legal \"a1\"`"));
  }
}

std::string run_steps(driver::Program& program, const ast::Test& test, const backend::Execution& execution,
                      const std::function<void(const game::Match&)>& visit) {
  return StepRunner(program, execution, visit).run(test);
}

}  // namespace gamec::workbench
