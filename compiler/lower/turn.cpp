#include "lower/turn.h"

#include "abi/engine.h"
#include "model/parts.h"
#include "symbolic/history.h"
#include "symbolic/terms.h"

namespace gamec::lower {

void advance(Context& context, Trace& trace, int owner, Value wants_record) {
  const model::Game& game = context.game;
  const abi::Schema& schema = context.schema;
  ir::Graph& graph = context.graph;

  Values& words = trace.position.words;
  const Value zero = graph.number(0);
  if (schema.last_mover != abi::absent) words[schema.last_mover] = graph.number(owner + 1);
  if (schema.move_count != abi::absent) words[schema.move_count] = graph.add(words[schema.move_count], 1);
  const Value names_turn = graph.complement(graph.less(trace.next_turn, zero));
  const Value new_turn = graph.unite(graph.less(trace.next_stage, zero), names_turn);
  words[schema.stage] = graph.arithmetic(Op::greatest, trace.next_stage, 0);
  const Value turn = words[schema.turn] =
      graph.select(names_turn, trace.next_turn,
                   graph.select(new_turn, graph.number((owner + 1) % game.players()), graph.number(owner)));
  if (schema.move_number != abi::absent && (owner != 0 || game.players() == 1)) {
    words[schema.move_number] = graph.add(words[schema.move_number],
                                          graph.as_integer(graph.intersect(new_turn, graph.equal(turn, 0))));
  }
  trace.ok = graph.flag(true);
  trace.locals.clear();
  trace.text.cells.clear();
  for (int player = 0; player < game.players(); ++player) {
    const auto open_turn = [&](Trace& side) {
      const Position before = side.position;
      side.next_stage = side.position.words[schema.stage];
      replay(context, game.before_turn[player], side, {&before});
      side.position.words[schema.stage] = std::exchange(side.next_stage, trace.next_stage);
    };
    if (!game.before_turn[player].empty())
      branch(context, graph.intersect(new_turn, graph.equal(turn, player)), trace, open_turn, [](Trace&) {});
  }
  record(context, trace.position, wants_record);
}

std::size_t first_end_that_looks_ahead(const model::Game& game) {
  bool needs_moves = false;
  model::Traversal traversal;
  traversal.on_term = [&](const model::Term& term) {
    needs_moves = needs_moves || is<model::Blocked>(term) ||
                  (is<model::LookAhead>(term) && term.sort == model::Sort::flag);
    return !needs_moves;
  };
  for (std::size_t index = 0; index < game.ends.size(); ++index) {
    traversal.visit(model::Parts{game.ends[index].conditions});
    traversal.visit(model::Parts{game.ends[index].scores});
    if (needs_moves) return index;
  }
  return game.ends.size();
}

Value verdict(Context& context, const Position& position, const Judgement& judgement) {
  const model::Game& game = context.game;
  const abi::Schema& schema = context.schema;
  ir::Graph& graph = context.graph;
  const auto [blocked, first_end, last_end, undecided, adjudicates] = judgement;
  const Environment at{&position, nullptr, nullptr, blocked};
  const Value zero = graph.number(0);
  const int everyone = (1 << game.players()) - 1;
  const bool may_be_over = !adjudicates && std::ranges::any_of(game.ends, &model::End::adjudicates);
  Value result =
      blocked == nullptr || may_be_over ? zero : graph.select(blocked, graph.number(GAMEC_NO_MOVE), zero);
  for (std::size_t index = std::min(last_end, game.ends.size()); index-- > first_end;) {
    const model::End& end = game.ends[index];
    if (end.adjudicates && !adjudicates) continue;
    const ir::Attribution attribution(graph, end.rule);
    Value holds = graph.flag(false);
    Value holders = zero;
    if (end.conditions.empty())
      holds = graph.less(graph.number(game.move_limit - 1), position.words[schema.move_count]);
    for (int player = 0; player < std::ssize(end.conditions); ++player) {
      const Value now = read(context, end.conditions[player], at);
      // A rule whose inputs are unchanged, or have only shrunk, still does not hold.
      if (const Value before =
              undecided == nullptr ? nullptr : read(context, end.conditions[player], {undecided});
          before != nullptr) {
        if (graph.lies_within(now, before) ||
            (now->op == Op::any && before->op == Op::any && graph.lies_within(now->a(), before->a()))) {
          graph.note(Strategy::end_rule_skipped);
          continue;
        }
      }
      holds = graph.unite(holds, now);
      holders = graph.add(holders, graph.select(now, graph.number(1 << player), zero));
    }
    if (holders->op == Op::select && holders->a() == holds) holders = holders->b();
    Value winners = end.outcome == Outcome::win ? holders
                    : end.outcome == Outcome::lose
                        ? graph.arithmetic(Op::subtract, graph.number(everyone), holders)
                        : zero;
    Values scores;
    for (const model::Term* score : end.scores) scores.push_back(read(context, score, at));
    for (int player = 0; player < std::ssize(scores); ++player) {
      Value is_beaten = graph.flag(false);
      for (const Value other : scores) {
        const bool lowest_wins = end.outcome == Outcome::lowest;
        is_beaten = graph.unite(
            is_beaten, lowest_wins ? graph.less(other, scores[player]) : graph.less(scores[player], other));
      }
      winners = graph.add(winners, graph.select(is_beaten, zero, graph.number(1 << player)));
    }
    if (!game.description.one_side) {
      winners = graph.select(graph.equal(winners, everyone), zero, winners);
    } else if (end.outcome != Outcome::draw) {
      winners = graph.number(end.outcome == Outcome::lose ? GAMEC_VERDICT_LOST : everyone);
    }
    result = graph.select(
        holds, graph.add(winners, static_cast<std::int64_t>(index + 1) << GAMEC_VERDICT_END_SHIFT), result);
  }
  return result;
}

}  // namespace gamec::lower
