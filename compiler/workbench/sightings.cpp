#include "workbench/sightings.h"

#include <fmt/format.h>

#include "interpret/interpreter.h"

namespace gamec::workbench {
namespace {

using interpret::Observer;
using Kind = model::Statement::Kind;

constexpr std::int64_t most_work = 20'000'000;  // for one position

// What a move leads to, apart from who is told of it.
auto result_of(const interpret::Run& run) {
  return std::tuple(run.position.words, run.next_stage, run.next_turn);
}

std::string text_of(const model::Game& game, const interpret::Text& text) {
  game::Move move = {0, text.label};
  for (const int bit : text.cells) move.push_back(bit + 1);
  return game::move_text(game.description, move);
}

}  // namespace

std::optional<Clash> find_clash(const model::Game& game, const std::uint64_t* state,
                                const std::uint64_t* history, Observer& observer) try {
  const interpret::Position position(game, state);
  interpret::Machine machine(game, history, &observer);
  std::map<interpret::Text, int> first_rules;
  std::optional<Clash> clash;
  for (const bool otherwise : {false, true}) {
    if (!first_rules.empty()) break;
    for (int rule = 0; rule < std::ssize(game.moves); ++rule) {
      const model::Move& move = game.moves[rule];
      if (move.otherwise != otherwise || !move.is_offered_in(position.stage())) continue;
      machine.search(move.bodies[position.turn()], position, [&](const interpret::Run& run) {
        const int first = first_rules.emplace(run.text, rule).first->second;
        if (first == rule || clash) return true;
        const auto played = interpret::Machine(game, history, &observer)
                                .follow(game.moves[first].bodies[position.turn()], position, run.text);
        if (played && result_of(*played) != result_of(run)) clash = {first, rule, text_of(game, run.text)};
        return true;
      });
    }
  }
  return clash;
} catch (const Observer::OutOfPatience&) {
  return std::nullopt;
}

Diagnostic clash_warning(const model::Game& game, const Clash& clash, const std::string& occasion) {
  const model::NamedRule& played = game.rules[game.moves[clash.played].rule];
  const model::NamedRule& hidden = game.rules[game.moves[clash.hidden].rule];
  return {Severity::warning,
          "same-text",
          hidden.span,
          fmt::format("`{}` and `{}` both allow {} {}, with different results", played.name, hidden.name,
                      clash.text, occasion),
          fmt::format(
              "only `{}` is ever played; tell them apart with `say \"WORD\"`, or rule one out with `require`",
              played.name),
          {{played.span, "the earlier move is here"}}};
}

void Sightings::note_position(const game::Match& match) {
  if (match.over()) ends.insert(match.description().ends[match.verdict()->end].name);
  std::vector<bool> is_offered(match.description().moves.size());
  for (const game::Move& move : match.moves()) is_offered[move[GAMEC_MOVE_RULE]] = true;
  for (std::size_t rule = 0; rule < is_offered.size(); ++rule) {
    if (is_offered[rule]) legal.insert(match.description().moves[rule].name);
  }
}

std::int64_t Sightings::note_effects(const model::Game& game, const game::Match& match,
                                     const game::Move& move) try {
  Observer observer{.patience = most_work, .keeps_steps = true};
  const interpret::Run run =
      interpret::retrace(game, {game, match.state().data()}, match.history().data(), move.data(), observer);
  for (std::size_t i = 0; i < run.steps.size(); ++i) {
    const model::Statement& statement = *run.steps[i].statement;
    const interpret::Position& after = i + 1 < run.steps.size() ? run.steps[i + 1].before : run.position;
    // The words from `turn` on change between a move and the next turn's first step, whatever that step is.
    const auto& before = run.steps[i].before.words;
    const bool changes =
        !std::equal(before.begin(), before.begin() + game.description.layout.turn, after.words.begin());
    if (statement.rule != abi::absent && (changes || statement.kind >= Kind::next_stage))
      fired.insert(game.rules[statement.rule].name);
  }
  return most_work - observer.patience;
} catch (const Observer::OutOfPatience&) {
  return most_work;
}

std::int64_t Sightings::note_refusals(const model::Game& game, const game::Match& match,
                                      std::optional<Clash>& clash) {
  if (match.over()) return 0;
  Observer observer{.patience = most_work, .refused = [&](const model::Statement& statement) {
                      if (statement.rule != abi::absent) fired.insert(game.rules[statement.rule].name);
                    }};
  clash = find_clash(game, match.state().data(), match.history().data(), observer);
  return most_work - observer.patience;
}

void Sightings::note_all(const model::Game& game, const game::Match& match) {
  note_position(match);
  std::optional<Clash> ignored;
  std::int64_t work = note_refusals(game, match, ignored);
  for (const game::Move& move : match.moves()) {
    if (work < most_work) work += note_effects(game, match, move);
  }
}

}  // namespace gamec::workbench
