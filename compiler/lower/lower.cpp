#include "lower/lower.h"

#include "abi/engine.h"
#include "i18n/tr.h"
#include "lower/legal_moves.h"
#include "lower/look_ahead.h"
#include "lower/playouts.h"
#include "lower/turn.h"
#include "model/influence.h"
#include "plan/print.h"
#include "plan/slow_spots.h"
#include "symbolic/history.h"
#include "symbolic/terms.h"

namespace gamec::lower {
namespace {

// The parameters after the history have the names that abi/engine.h gives them.
class Entries {
 public:
  Entries(Context& context, Value state, Value history, std::set<int> idle_slots)
      : idle_slots_(std::move(idle_slots)),
        context_(context),
        graph_(context.graph),
        state_(state),
        zero_(graph_.number(0)),
        position_(context.positions.load(state, history, graph_.start_order())) {}

  // Each gives the function's result and its last order.
  Values begin() {
    Position next = position_;
    for (int offset = context_.schema.position_words; offset < std::ssize(next.words); ++offset)
      next.words[offset] = zero_;
    const Value fits = has_room(context_, next, graph_.number(1));
    if (context_.schema.history_size != abi::absent) {
      next.order = graph_.make(Op::clear, Type::order, {next.order, graph_.add(next.history, 8)},
                               GAMEC_HISTORY_HEADER - 1);
    }
    record(context_, next, graph_.flag(true));
    return commit(next, graph_.select(fits, zero_, graph_.number(GAMEC_HISTORY_FULL)));
  }

  Values moves(Value out, Value room) {
    const std::int64_t words = context_.game.description.move_words;
    const auto purpose = context_.compact ? plan::Purpose::least_code : plan::Purpose::counting;
    return by_phase(context_, position_, [&](Phase& phase) {
      Value order = position_.order;
      const Variables memory = Variables::of(order);
      const Value count = LegalMoves(phase).for_each(
          purpose, memory, [&](int rule, const Text& text, Value weight, Value number) {
            const Value address = graph_.add(out, graph_.arithmetic(Op::multiply, number, 4 * words));
            Values parts = {
                graph_.add(graph_.arithmetic(Op::multiply, graph_.add(weight, -1), 1 << GAMEC_WEIGHT_SHIFT),
                           rule),
                text.label};
            for (const Value cell : text.cells) parts.push_back(graph_.code(cell));
            memory.only_if(graph_, graph_.less(number, room), [&] {
              for (std::int64_t i = 0; i < words; ++i)
                order = graph_.make(Op::store_half, Type::order, {order, address, parts[i]}, 4 * i);
            });
          });
      return Values{count, order};
    });
  }

  Values judge(Value blocked) {
    return {verdict(context_, position_, {graph_.complement(graph_.equal(blocked, 0))}), position_.order};
  }

  Values apply(Value move) {
    const auto word = [&](std::int64_t index) {
      return graph_.make(Op::load_half, Type::integer, {position_.order, move}, 4 * index);
    };
    Value wanted = word(GAMEC_MOVE_RULE);
    if (context_.game.description.has_weights)
      wanted = graph_.arithmetic(Op::bit_and, wanted, +GAMEC_RULE_MASK);
    Text text{word(GAMEC_MOVE_LABEL)};
    for (int i = GAMEC_MOVE_CELLS; i < context_.game.description.move_words; ++i)
      text.cells.push_back(graph_.cell(word(i)));
    const Value fits = has_room(context_, position_, graph_.number(1));
    const Trace trace = by_player(position_.words[context_.schema.turn], [&](int owner) {
      Position now = position_;
      now.words[context_.schema.turn] = graph_.number(owner);
      Trace played;
      for (int rule = 0; rule < std::ssize(context_.game.moves); ++rule) {
        Trace one = replay_move(context_, now, rule, owner, text, true);
        one.ok = graph_.flag(true);
        played = rule == 0 ? one : either(graph_, graph_.equal(wanted, rule), one, played);
      }
      advance(context_, played, owner, fits);
      return played;
    });
    const Value result =
        graph_.select(graph_.equal(trace.fault, 0), graph_.as_integer(trace.concealed), trace.fault);
    return commit(trace.position, graph_.select(fits, result, graph_.number(GAMEC_HISTORY_FULL)));
  }

  Values view(Value viewer) {
    const Trace trace = by_player(viewer, [&](int player) {
      Trace shown = start(context_, position_, false);
      replay(context_, context_.game.views[player], shown, {&position_});
      return shown;
    });
    return commit(trace.position, trace.fault);
  }

  Values admit(Value in_notation) {
    const Trace trace = by_player(position_.words[context_.schema.turn], [&](int owner) {
      Trace admitted = start(context_, position_, false);
      const auto run_rules = [&](const model::Block& block, Trace& side) {
        const Position before = side.position;
        replay(context_, block, side, {&before});
      };
      branch(
          context_, graph_.equal(in_notation, 0), admitted, [](Trace&) {},
          [&](Trace& side) { run_rules(context_.game.on_notation[owner], side); });
      const Value refusal = admitted.fault;
      run_rules(context_.game.on_position[owner], admitted);
      admitted.fault = graph_.select(graph_.equal(refusal, 0), admitted.fault, refusal);
      return admitted;
    });
    return commit(trace.position, trace.fault);
  }

  Values scores(Value out, Value end) {
    const model::Game& game = context_.game;
    const auto values_of = [&](const std::vector<const model::Term*>& terms) {
      Values values(game.players(), zero_);
      for (std::size_t i = 0; i < terms.size(); ++i)
        values[i] = read(context_, terms[i], {&position_, nullptr, nullptr, graph_.flag(false)});
      return values;
    };
    Values values = graph_.branch(graph_.equal(end, 0), values_of(game.shown_scores()), values_of({}));
    for (std::int64_t i = 0; i < std::ssize(game.ends); ++i) {
      if (!game.ends[i].stakes.empty())
        values = graph_.branch(graph_.equal(end, i + 1), values_of(game.ends[i].stakes), values);
    }
    Value order = position_.order;
    for (std::int64_t player = 0; player < game.players(); ++player)
      order = graph_.store(order, out, 8 * player, values[player]);
    return {zero_, order};
  }

  // The last level is counted as sets. A position without moves counts for nothing whether or not an end rule
  // holds, so the rules are first tried as if there were a move.
  Values perft(Value depth) {
    const Values counted = by_phase(context_, position_, [&](Phase& phase) {
      LegalMoves legal(phase);
      const Value leaves = legal.count();
      std::map<int, Value> functions;
      Value order = position_.order;
      Value sum = zero_;
      Value failure = zero_;
      Value moves = legal.for_each(
          plan::Purpose::least_code, Variables::of(order, sum, failure),
          [&](int rule, const Text& text, Value, Value) {
            const auto body = [&](Phase& inside, const Text& own, const Values& more) {
              return count_below(inside, rule, own, more[0], more[1]);
            };
            Value below = nullptr;
            Variables::of(order, below)
                .assign(call(phase, functions[rule], text, {order, graph_.add(depth, -1)}, body));
            sum = graph_.add(sum, below);
            failure = graph_.arithmetic(Op::least, failure, below);
          });
      sum = graph_.select(graph_.less(failure, zero_), failure, sum);
      const Variables found = Variables::of(sum, order, moves);
      found.assign(graph_.branch(graph_.equal(depth, 1), {leaves, position_.order, leaves}, found.values()));
      const auto judged = [&](bool blocked) {
        return verdict(context_, phase.position, {.blocked = graph_.flag(blocked), .adjudicates = false});
      };
      Variables::of(sum).only_if(graph_, graph_.equal(moves, 0),
                                 [&] { sum = graph_.arithmetic(Op::least, judged(true), 0); });
      return graph_.branch(graph_.equal(judged(false), 0), {sum, order}, {zero_, position_.order});
    });
    return graph_.branch(has_room(context_, position_, depth), counted,
                         {graph_.number(GAMEC_HISTORY_FULL), position_.order});
  }

 private:
  Values count_below(Phase& phase, int rule, const Text& text, Value order, Value depth) {
    phase.position.order = order;
    Trace trace = phase.replay(rule, text);
    advance(context_, trace, phase.owner,
            graph_.flag(std::ranges::any_of(context_.game.histories, &model::History::is_read)));
    const Value state = graph_.buffer(context_.game.schema().state_words);
    Position idle{Values(trace.position.words.size())};
    for (const int index : idle_slots_) {
      const abi::Slot& slot = context_.schema.slots[index];
      for (int offset = slot.offset(); offset < slot.offset(slot.copies); ++offset)
        idle.words[offset] = trace.position.words[offset];
    }
    const Value stored = context_.positions.store(trace.position, state, trace.position.order, &idle);
    const Value below =
        graph_.make(Op::recurse, Type::tuple, {stored, zero_, state, trace.position.history, depth});
    return graph_.branch(graph_.equal(trace.fault, 0), {graph_.result(below, 0), graph_.result(below, 1)},
                         {trace.position.order, trace.fault});
  }

  Trace by_player(Value player, const std::function<Trace(int)>& each) {
    Trace result = each(0);
    for (int i = 1; i < context_.game.players(); ++i)
      result = either(graph_, graph_.equal(player, i), each(i), result);
    return result;
  }

  // Stores the next position over this one, unless the result is a failure.
  Values commit(const Position& next, Value result) {
    Values reads = {result};
    for (const int offset : context_.positions.offsets()) {
      if (next.words[offset] != position_.words[offset]) reads.push_back(next.words[offset]);
    }
    const Value stored = context_.positions.store(next, state_, graph_.after(next.order, reads), &position_);
    return {result, graph_.branch(graph_.less(result, zero_), {position_.order}, {stored})[0]};
  }

  std::set<int> idle_slots_;  // which need not be handed down in `perft`
  Context& context_;
  ir::Graph& graph_;
  Value state_;
  Value zero_;
  Position position_;
};

}  // namespace

ir::Entry lower(const model::Game& game, Function function, Aim aim, ir::Graph& graph) {
  const std::optional<model::Unadjudicated> counted =
      function == Function::perft ? std::optional(without_adjudication(game)) : std::nullopt;
  // The way in which moves are found decides which game a seed gives.
  Context context(counted ? counted->game : game, graph, look_ahead,
                  aim == Aim::least_code && function != Function::playouts);
  const int scope = graph.new_scope();
  ir::Entry entry;
  const auto parameter = [&] { return entry.parameters.emplace_back(graph.parameter(scope, Type::integer)); };
  parameter();  // the table's context, which native code does not need
  const Value state = parameter();
  const Value history = parameter();
  const auto body = [&]() -> Values {
    if (function == Function::playouts) {
      return playouts(context,
                      {state, history, parameter(), parameter(), parameter(), parameter(), parameter()},
                      aim == Aim::lanes);
    }
    Entries entries(context, state, history, counted ? counted->idle_slots : std::set<int>());
    switch (function) {
      case Function::moves: {
        const Value out = parameter();
        return entries.moves(out, parameter());
      }
      case Function::judge: return entries.judge(parameter());
      case Function::apply: return entries.apply(parameter());
      case Function::view: return entries.view(parameter());
      case Function::scores: {
        const Value out = parameter();
        return entries.scores(out, parameter());
      }
      case Function::perft: return entries.perft(parameter());
      case Function::admit: return entries.admit(parameter());
      case Function::begin:
      case Function::playouts: break;
    }
    return entries.begin();
  };
  Variables::of(entry.result, entry.order).assign(body());
  return entry;
}

std::string print_plans(const model::Game& game) {
  ir::Graph graph(game.geometry.all, game.geometry.words);
  Context context(game, graph, look_ahead, false);
  return plan::print(context);
}

std::vector<SlowSpot> slow_spots(const model::Game& game) {
  ir::Graph graph(game.geometry.all, game.geometry.words);
  Context context(game, graph, look_ahead, false);
  std::vector<SlowSpot> all;
  for (std::set<std::pair<Span, std::string_view>> told; const Decision& one : plan::slow_spots(context)) {
    if (!told.emplace(one.place, one.reason).second) continue;
    std::string why = translated(one.reason);
    if (one.strategy == Strategy::loop_over_cells || one.strategy == Strategy::loop_over_numbers ||
        one.strategy == Strategy::loop_over_shapes)
      why = tr("each choice is gone through in turn: {}", why);
    if (one.strategy == Strategy::tested_one_by_one) why = tr("each move is tested by itself: {}", why);
    all.push_back({one.rule, one.place, why});
  }
  return all;
}

}  // namespace gamec::lower
