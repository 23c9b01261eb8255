#include "lower/playouts.h"

#include <cstddef>

#include "abi/engine.h"
#include "base/costs.h"
#include "lower/sample.h"
#include "lower/turn.h"
#include "symbolic/history.h"

namespace gamec::lower {
namespace {

// One number says how a game stands: its phase while it goes on, and else a fault or how it ended.
constexpr std::int64_t idle = 1 << 20;   // the lane has played all its games
constexpr std::int64_t ended = 1 << 21;  // plus the verdict, or plus nothing if the budget ran out

// The game that a lane is playing.
struct Playout {
  Value status = nullptr;
  Value random = nullptr;
  Value budget = nullptr;
  Value order = nullptr;
  Values words;  // of its position, but for the turn and the stage

  Variables variables() { return Variables::of(status, random, budget, order, words); }
};

// In the order of gamec_tally. Some are kept in a form that is quicker to count, and put right at the end.
struct Tally {
  Value moves = nullptr;
  Value draws = nullptr;  // with the unfinished games
  Value unfinished = nullptr;
  Value losses = nullptr;
  Values wins;  // each in units of its player's bit

  Variables variables() { return Variables::of(moves, draws, unfinished, losses, wins); }
};
static_assert(offsetof(gamec_tally, wins) == 4 * sizeof(std::uint64_t));

// All that a lane carries from one game to the next.
struct Lane {
  Playout playout;
  Value number = nullptr;  // of its game
  Value fault = nullptr;
  Tally tally;

  Variables variables() { return Variables::of(playout.variables(), number, fault, tally.variables()); }
};

class Playouts {
 public:
  Playouts(Context& context, const PlayoutParameters& given, bool in_lanes)
      : in_lanes_(in_lanes),
        context_(context),
        game_(context.game),
        graph_(context.graph),
        given_(given),
        start_(context.positions.load(given.state, given.history, graph_.start_order())) {}

  // Every lane plays its games one after another, and a lane whose game ends soon starts the next.
  Values run() {
    const Value first = graph_.make(Op::lane, Type::integer, {});
    Lane lane{new_game(first, graph_.start_order(), phase_of(start_)),
              first,
              zero_,
              {zero_, zero_, zero_, zero_, Values(game_.players(), zero_)}};
    in_lanes_&& alternates(lane.playout) ? play_in_step(lane) : play_apart(lane);
    Tally& tally = lane.tally;
    tally.draws = graph_.arithmetic(Op::subtract, tally.draws, tally.unfinished);
    for (int player = 0; player < game_.players(); ++player)
      tally.wins[player] = graph_.arithmetic(Op::shift_right, tally.wins[player], player);
    Value order = lane.playout.order;
    for (std::int64_t offset = 0; const Value counted : tally.variables().values()) {
      const Value sum = graph_.add(graph_.load(Type::integer, order, given_.tally, offset),
                                   graph_.make(Op::lane_sum, Type::integer, {counted}));
      order = graph_.store(order, given_.tally, std::exchange(offset, offset + 8), sum);
    }
    return graph_.branch(has_room(context_, start_, given_.budget),
                         {graph_.make(Op::lane_least, Type::integer, {lane.fault}), order},
                         {graph_.number(GAMEC_HISTORY_FULL), graph_.start_order()});
  }

 private:
  Value any_lane(Value flag) { return graph_.make(Op::any_lane, Type::flag, {flag}); }
  Value lanes() { return graph_.make(Op::lanes, Type::integer, {}); }
  Value bits(Value number, std::int64_t mask) { return graph_.arithmetic(Op::bit_and, number, mask); }
  Value is_running(const Playout& playout) { return graph_.less(playout.status, graph_.number(idle)); }

  // Each phase gets a turn, in the order in which they usually follow each other.
  void play_apart(Lane& lane) {
    Playout& playout = lane.playout;
    const Variables now = playout.variables();
    const auto play_round = [&] {
      for (int owner = 0; owner < game_.players(); ++owner) {
        for (int stage = 0; stage < std::ssize(game_.description.stages); ++stage) {
          const Value is_now = graph_.equal(playout.status, (stage * game_.players()) + owner);
          now.assign(graph_.branch(is_now, play_move(playout, owner, stage).first.variables().values(),
                                   now.values()));
        }
      }
      const Value stopped =
          graph_.unite(graph_.less(playout.status, zero_), graph_.less(graph_.number(idle), playout.status));
      return graph_.except(any_lane(is_running(playout)), any_lane(stopped));
    };
    const auto play_a_game = [&] {
      now.repeat(graph_, graph_.new_scope(), play_round, true);
      return start_anew(lane, phase_of(start_));
    };
    lane.variables().repeat(graph_, graph_.new_scope(), play_a_game, true);
  }

  // If the players take turns strictly, all lanes can be in one phase, and need no status for it: 0 is
  // running. A stopped lane's position no longer matters, so it moves with the rest until the phase of the
  // start comes round.
  void play_in_step(Lane& lane) {
    graph_.note(Strategy::lanes_in_step);
    // Each lane begins as if it had given up a game, which the tally is made to leave out.
    lane.playout.status = graph_.number(ended);
    lane.number = graph_.arithmetic(Op::subtract, lane.number, lanes());
    lane.tally.draws = lane.tally.unfinished = graph_.number(-1);
    Value goes_on = graph_.flag(true);
    const Variables all = Variables::of(lane.variables(), goes_on);
    const auto play_round = [&] {
      for (int owner = 0; owner < game_.players(); ++owner) {
        const Value stops = graph_.select(graph_.equal(phase_of(start_), owner), graph_.number(~idle), zero_);
        const Value has_stopped =
            graph_.complement(graph_.equal(graph_.arithmetic(Op::bit_and, lane.playout.status, stops), 0));
        all.only_if(graph_, any_lane(has_stopped), [&] { goes_on = start_anew(lane, zero_); });
        const Value is_live = graph_.equal(lane.playout.status, 0);
        lane.playout.variables().assign(
            play_move(lane.playout, owner, 0, is_live).first.variables().values());
      }
      return goes_on;
    };
    all.repeat(graph_, graph_.new_scope(), play_round, true);
  }

  // Counts the games that are over, and gives their lanes the next. Says whether play goes on.
  Value start_anew(Lane& lane, Value first_status) {
    const Value status = lane.playout.status;
    const Value is_over = graph_.less(graph_.number(idle), status);
    count(lane.playout, is_over, lane.tally);
    lane.fault = graph_.arithmetic(Op::least, lane.fault, status);
    lane.number = graph_.select(is_over, graph_.add(lane.number, lanes()), lane.number);
    const Variables now = lane.playout.variables();
    Playout next = new_game(lane.number, lane.playout.order, first_status);
    const Values fresh = next.variables().values();
    // Some lane all but surely needs these, so they are not left to the side of a jump.
    const Value is_new = graph_.after(is_over, in_lanes_ ? Values{next.status, next.random} : Values());
    for (std::size_t i = 0; i < fresh.size(); ++i) {
      if (now[i] != fresh[i]) now[i] = graph_.select(is_new, fresh[i], now[i]);
    }
    return graph_.except(any_lane(graph_.less(lane.number, given_.count)),
                         any_lane(graph_.less(status, zero_)));
  }

  void count(const Playout& playout, Value is_over, Tally& tally) {
    const auto add = [&](Value& total, Value condition, Value amount) {
      total = graph_.select(condition, graph_.add(total, amount), total);
    };
    const Value one = graph_.number(1);
    const Value status = playout.status;
    add(tally.moves, is_over, graph_.arithmetic(Op::subtract, given_.budget, playout.budget));
    add(tally.draws,
        graph_.intersect(is_over, graph_.equal(bits(status, GAMEC_VERDICT_WINNERS | GAMEC_VERDICT_LOST), 0)),
        one);
    add(tally.unfinished, graph_.equal(status, ended), one);
    if (game_.description.one_side)
      add(tally.losses, graph_.intersect(is_over, graph_.less(zero_, bits(status, GAMEC_VERDICT_LOST))), one);
    for (int player = 0; player < game_.players(); ++player)
      add(tally.wins[player], is_over, bits(status, 1 << player));
  }

  [[nodiscard]] bool is_carried(int offset) const {
    return offset != context_.schema.turn && offset != context_.schema.stage;
  }

  Value phase_of(const Position& position) {
    return graph_.add(graph_.arithmetic(Op::multiply, position.words[context_.schema.stage], game_.players()),
                      position.words[context_.schema.turn]);
  }

  [[nodiscard]] Values carried_words(const Position& position) const {
    Values words;
    for (const int offset : context_.positions.offsets()) {
      if (is_carried(offset)) words.push_back(position.words[offset]);
    }
    return words;
  }

  Playout new_game(Value number, Value order, Value first_status) {
    const Value status = graph_.select(graph_.less(number, given_.count), first_status, graph_.number(idle));
    return {status, seed_game(graph_, given_.seed, graph_.add(given_.first, number)), given_.budget, order,
            carried_words(start_)};
  }

  // Whether every move passes the turn to the next player.
  bool alternates(const Playout& playout) {
    for (int owner = 0; owner < game_.players(); ++owner) {
      if (game_.description.stages.size() > 1 ||
          play_move(playout, owner, 0).second != graph_.number((owner + 1) % game_.players()))
        return false;
    }
    return true;
  }

  // An end rule that needs the legal moves is tried once they have been drawn from. Those before it are tried
  // right after the move, where it is still known what the move left unchanged. Also gives the next phase.
  // In step, `is_live` tells the lanes whose games go on.
  std::pair<Playout, Value> play_move(const Playout& playout, int owner, int stage, Value is_live = nullptr) {
    Position position{start_.words, given_.history, playout.order};
    for (auto word = playout.words.begin(); const int offset : context_.positions.offsets())
      position.words[offset] = is_carried(offset) ? *word++ : zero_;
    context_.positions.settle(position);
    const Phase phase(context_, position, owner, stage);
    const std::size_t split = first_end_that_looks_ahead(game_);
    const Value has_budget = graph_.less(zero_, playout.budget);
    const Sample sample = sample_move(phase, graph_.settled(playout.random, {}), has_budget);
    const Position& reached = sample.trace.position;
    Value before =
        verdict(context_, phase.position, {.blocked = graph_.complement(sample.found), .first_end = split});
    // As one value, so that a costly rule is not worked out again for each question about the verdict.
    if (before->cost > costs::costly_verdict) before = graph_.settled(before, *before);
    const Value after = verdict(context_, reached, {.last_end = split, .undecided = &phase.position});
    const Value moved = graph_.intersect(graph_.equal(before, 0), has_budget);
    const Value played =
        graph_.select(graph_.equal(sample.trace.fault, 0),
                      status_of(after, is_live == nullptr ? phase_of(reached) : zero_), sample.trace.fault);
    const Value stopped = status_of(before, graph_.number(ended));
    const Value spent = graph_.add(playout.budget, -1);
    Playout next{nullptr, sample.random, nullptr, reached.order, carried_words(reached)};
    if (is_live == nullptr) {
      Variables::of(next.status, next.budget)
          .assign(graph_.branch(moved, {played, spent}, {stopped, playout.budget}));
    } else {
      const Value moves = graph_.after(graph_.intersect(moved, is_live), {played});
      next.status =
          graph_.select(moves, played, graph_.select(graph_.except(is_live, moves), stopped, playout.status));
      next.budget = graph_.select(moves, spent, playout.budget);
    }
    return {next, phase_of(reached)};
  }

  // A verdict is mostly a choice among constants, and then so is its status.
  Value status_of(Value verdict, Value otherwise) {
    if (verdict->op == Op::select && verdict->b()->is_constant())
      return graph_.select(verdict->a(), status_of(verdict->b(), otherwise),
                           status_of(verdict->operands[2], otherwise));
    return graph_.select(graph_.equal(verdict, 0), otherwise,
                         graph_.select(graph_.less(verdict, zero_), verdict, graph_.add(verdict, ended)));
  }

  bool in_lanes_;
  Context& context_;
  const model::Game& game_;
  ir::Graph& graph_;
  PlayoutParameters given_;
  Position start_;
  Value zero_ = graph_.number(0);
};

}  // namespace

Values playouts(Context& context, const PlayoutParameters& parameters, bool in_lanes) {
  return Playouts(context, parameters, in_lanes).run();
}

}  // namespace gamec::lower
