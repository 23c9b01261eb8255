#include "workbench/clash.h"

#include "game/move.h"
#include "game/state.h"
#include "i18n/tr.h"
#include "interpret/interpreter.h"

namespace gamec::workbench {
namespace {

using interpret::Observer;

// What a move leads to, apart from who is told of it.
auto result_of(const interpret::Run& run) {
  return std::tuple(run.position.words, run.next_stage, run.next_turn);
}

}  // namespace

std::string text_of(const model::Game& game, const interpret::Text& text) {
  game::Move move = {0, text.label};
  for (const int bit : text.cells) move.push_back(bit + 1);
  return game::move_text(game.description, move);
}

std::optional<Clash> find_clash(const model::Game& game, const std::uint64_t* state,
                                const std::uint64_t* history, Observer& observer) try {
  const interpret::Position position(game, state);
  std::map<interpret::Text, int> first_rules;
  std::optional<Clash> clash;
  interpret::for_each_move({game, history, &observer}, position, [&](int rule, const interpret::Run& run) {
    const int first = first_rules.emplace(run.text, rule).first->second;
    if (first == rule || clash) return;
    const auto played = interpret::follow({game, history, &observer},
                                          game.moves[first].bodies[position.turn()], position, run.text);
    const bool differs = played && result_of(*played) != result_of(run);
    if (differs || game::decider(game.description, position.words) == abi::chance)
      clash = {first, rule, text_of(game, run.text), differs};
  });
  return clash;
} catch (const Observer::OutOfPatience&) {
  return std::nullopt;
}

Diagnostic clash_warning(const model::Game& game, const Clash& clash, const std::string& occasion) {
  const model::NamedRule& played = game.rules[game.moves[clash.played].rule];
  const model::NamedRule& hidden = game.rules[game.moves[clash.hidden].rule];
  if (!clash.differs) {
    return {Severity::warning,
            "same-text",
            hidden.span,
            tr("`{}` and `{}` both allow {} {}, but chance picks it no more often for that", played.name,
               hidden.name, clash.text, occasion),
            tr("give each equally likely outcome a text of its own"),
            {{played.span, tr("the earlier move is here")}}};
  }
  return {Severity::warning,
          "same-text",
          hidden.span,
          tr("`{}` and `{}` both allow {} {}, with different results", played.name, hidden.name, clash.text,
             occasion),
          tr("only `{}` is ever played; tell them apart with `say \"WORD\"`, or rule one out with `require`",
             played.name),
          {{played.span, tr("the earlier move is here")}}};
}

}  // namespace gamec::workbench
