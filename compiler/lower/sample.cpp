#include "lower/sample.h"

#include "base/costs.h"
#include "lower/legal_moves.h"
#include "lower/turn.h"

namespace gamec::lower {
namespace {

// MWC64X, by David Thomas. It needs only 32-bit products, which every vector unit has.
Value below(ir::Graph& graph, Value& random, Value count) {
  constexpr std::int64_t multiplier = 4294883355;
  const Value high = graph.arithmetic(Op::shift_right, random, 32);
  const Value bits = graph.arithmetic(Op::bit_xor, random, high);
  random = graph.add(graph.arithmetic(Op::multiply_halves, random, multiplier), high);
  return graph.arithmetic(Op::shift_right, graph.arithmetic(Op::multiply_halves, bits, count), 32);
}

// SplitMix64's finaliser.
Value mixed(ir::Graph& graph, Value bits) {
  for (const auto& [shift, factor] :
       {std::pair(30, 0xbf58476d1ce4e5b9ULL), std::pair(27, 0x94d049bb133111ebULL), std::pair(31, 1ULL)}) {
    bits = graph.arithmetic(Op::bit_xor, bits, graph.arithmetic(Op::shift_right, bits, shift));
    bits = graph.arithmetic(Op::multiply, bits, static_cast<std::int64_t>(factor));
  }
  return bits;
}

// A member of a family, and what else its text needs.
struct Pick {
  Value members = nullptr;
  Value index = nullptr;
  Value member_at = nullptr;
  Text text;
  Value outline = nullptr;

  Variables variables() { return Variables::of(members, index, member_at, text.label, text.cells, outline); }
};

// A part of the draw: one family, or the one kept from all that a rule's loops offered.
struct Share {
  Value weight = nullptr;
  Pick pick;  // with an index only if the loops have drawn it already
  std::optional<int> displacement;
  Value struck = nullptr;  // a parameter: members that failed earlier attempts
  Value each = nullptr;    // the weight of a member, unless the loops have allowed for it
};

// The shares of one rule.
struct Offer {
  int rule = 0;
  bool is_doubtful = false;
  Value begin = nullptr;
  Value end = nullptr;
  std::vector<Share> shares;

  [[nodiscard]] bool is_drawn() const { return shares.size() == 1 && shares[0].pick.index != nullptr; }
};

using Plans = std::map<int, plan::Plan>;  // by rule

// One attempt. A member that may be illegal is drawn like any other and tested afterwards. If it fails it is
// struck out, and what the loops have kept serves again. If that fails they run anew, and after a few such
// failures they test every member first.
class Attempt {
 public:
  Attempt(const Phase& phase, Value random, int scope, Value careful, Value is_fresh)
      : random(random),
        phase_(phase),
        graph_(phase.context.graph),
        legal_(phase),
        scope_(scope),
        careful_(careful),
        is_fresh_(is_fresh) {}

  Value random;
  Value total = nullptr;
  Values carried;  // parameters that start as nothing
  Values carried_next;
  Value drew_from_loops = nullptr;

  Trace play(const Plans& plans) {
    total = graph_.number(0);
    drew_from_loops = graph_.flag(false);
    for (const bool otherwise : {false, true}) {
      const Value condition = graph_.equal(total, 0);
      for (const int rule : phase_.context.game.offered(phase_.stage, otherwise))
        collect(rule, plans.at(rule), condition, !otherwise);
    }
    if (offers_.empty()) return start(phase_.context, phase_.position, false);
    const Value drawn =
        offers_.size() == 1 && offers_[0].is_drawn() ? graph_.number(0) : below(graph_, random, total);
    Trace result;
    for (auto offer = offers_.rbegin(); offer != offers_.rend(); ++offer) {
      const Trace trace = play(*offer, drawn);
      result =
          offer == offers_.rbegin() ? trace : either(graph_, graph_.less(drawn, offer->end), trace, result);
    }
    for (const Offer& offer : offers_) {
      Value end = offer.begin;
      for (const Share& share : offer.shares) {
        const Value begin = std::exchange(end, graph_.add(end, share.weight));
        const Value was_drawn = graph_.except(graph_.less(drawn, end), graph_.less(drawn, begin));
        if (share.pick.index != nullptr) drew_from_loops = graph_.unite(drew_from_loops, was_drawn);
        if (share.struck == nullptr) continue;
        carried.push_back(share.struck);
        carried_next.push_back(
            graph_.unite(share.struck, graph_.select(was_drawn, result.yielded, graph_.none())));
      }
    }
    return result;
  }

 private:
  void collect(int rule, const plan::Plan& plan, Value condition, bool is_always_offered) {
    const ir::Attribution attribution(graph_, phase_.context.game.moves[rule].rule);
    const Value zero = graph_.number(0);
    Offer offer{rule, plan::sampling_of(plan).retries, total};
    Share kept{zero, {graph_.none(), zero, zero, start(phase_.context, phase_.position, true).text, zero}};
    Values constants;  // of what the loops keep: the value if every family has the same, else null
    const auto take = [&](const Family& family) {
      if (family.in_loop) {
        keep(kept, constants, rule, family);
      } else {
        offer.shares.push_back(share_of(family));
      }
    };
    const Variables picked = kept.pick.variables();
    const Value first_random = random;
    enumerate(graph_, plan, condition, {Variables::of(random, kept.weight, picked), take});
    if (!constants.empty()) {
      if (is_fresh_ != nullptr && is_always_offered)
        keep_between_attempts(Variables::of(kept.weight, picked), first_random);
      graph_.note(Strategy::drawn_from_loop);
      for (std::size_t i = 0; i < constants.size(); ++i)
        picked[i] = constants[i] != nullptr ? constants[i] : picked[i];
      for (Value& cell : kept.pick.text.cells)
        cell = graph_.settled(cell, {.bound = graph_.board(), .single = true});
      offer.shares.push_back(kept);
    }
    for (const Share& share : offer.shares) total = graph_.add(total, share.weight);
    offer.end = total;
    if (!offer.shares.empty()) offers_.push_back(offer);
  }

  void keep_between_attempts(const Variables& kept, Value first_random) {
    const Variables all = Variables::of(kept, random);
    Values earlier;
    for (const Value value : kept.values())
      earlier.push_back(carried.emplace_back(graph_.parameter(scope_, value->type)));
    earlier.push_back(first_random);
    all.assign(graph_.branch(is_fresh_, all.values(), earlier));
    std::ranges::copy(kept.values(), std::back_inserter(carried_next));
  }

  Value outline_of(const Family& family) {
    return family.outline != nullptr ? family.outline : graph_.number(0);
  }

  // The index of the member that holds a ticket, if each has so many.
  Value holder_of(Value ticket, Value each) {
    return each == graph_.number(1)
               ? ticket
               : graph_.arithmetic(Op::divide, ticket, graph_.arithmetic(Op::greatest, each, 1));
  }

  Share share_of(const Family& family) {
    Share share{nullptr,
                {family.possible, nullptr, family.member_at, family.text, outline_of(family)},
                family.displacement};
    if (family.is_doubtful())
      share.pick.members = graph_.except(family.possible, share.struck = graph_.parameter(scope_, Type::set));
    share.weight =
        graph_.arithmetic(Op::multiply, graph_.count(share.pick.members), share.each = family.weight);
    return share;
  }

  // Keeps this family with the chance that its members have among all so far.
  void keep(Share& kept, Values& constants, int rule, const Family& family) {
    const Value members = family.is_doubtful()
                              ? graph_.select(careful_, legal_.members(rule, family), family.possible)
                              : family.possible;
    const Value count = graph_.arithmetic(Op::multiply, graph_.count(members), family.weight);
    kept.weight = graph_.add(kept.weight, count);
    const Value ticket = below(graph_, random, kept.weight);
    Pick pick{members, holder_of(ticket, family.weight), family.member_at, family.text, outline_of(family)};
    const Values offered = pick.variables().values();
    const Variables picked = kept.pick.variables();
    if (constants.empty()) constants = offered;
    for (std::size_t i = 0; i < offered.size(); ++i) {
      if (!offered[i]->is_constant() || offered[i] != constants[i]) constants[i] = nullptr;
      picked[i] = graph_.select(graph_.less(ticket, count), offered[i], picked[i]);
    }
  }

  // Picks the share by selects, since a jump here could not be predicted. The trace's `yielded` is the
  // member.
  Trace play(const Offer& offer, Value drawn) {
    const ir::Attribution attribution(graph_, phase_.context.game.moves[offer.rule].rule);
    Pick pick;  // whose `index` is that of the share's first member among all
    Value is_displaced = nullptr;
    Value way_back = nullptr;
    Value each = nullptr;
    Values earlier;
    Value begin = offer.begin;
    for (const Share& share : offer.shares) {
      pick = share.pick;
      pick.index = pick.index != nullptr ? graph_.arithmetic(Op::subtract, drawn, pick.index) : begin;
      is_displaced = graph_.flag(share.displacement.has_value());
      way_back = graph_.number(-share.displacement.value_or(0));
      each = share.each != nullptr ? share.each : graph_.number(1);
      const Variables parts = Variables::of(pick.variables(), is_displaced, way_back, each);
      Value is_earlier = graph_.less(drawn, begin);
      // A long chain would be left to the sides of jumps, each as too dear to work out in vain.
      if (std::ssize(offer.shares) * 2 > costs::cheap_select) is_earlier = graph_.after(is_earlier, earlier);
      for (std::size_t i = 0; i < earlier.size(); ++i)
        parts[i] = graph_.select(is_earlier, earlier[i], parts[i]);
      earlier = parts.values();
      begin = graph_.add(begin, share.weight);
    }
    const Value member = graph_.nth(
        pick.members, offer.is_drawn() ? offer.shares[0].pick.index
                                       : holder_of(graph_.arithmetic(Op::subtract, drawn, pick.index), each));
    Text text = Family{.text = pick.text, .member_at = pick.member_at, .outline = pick.outline}.text_with(
        phase_.context, member);
    if (is_displaced != graph_.flag(false))
      text.cells[0] =
          graph_.select(is_displaced, graph_.make(Op::rotate, Type::set, {member, way_back}), text.cells[0]);
    Trace trace = phase_.replay(offer.rule, text);
    trace.ok = offer.is_doubtful
                   ? graph_.intersect(trace.ok, phase_.is_first_to_allow(offer.rule, trace.text))
                   : graph_.flag(true);
    trace.yielded = offer.is_doubtful ? member : graph_.none();
    return trace;
  }

  const Phase& phase_;
  ir::Graph& graph_;
  LegalMoves legal_;
  int scope_;
  Value careful_;
  Value is_fresh_;  // whether the loops must run; null for always
  std::vector<Offer> offers_;
};

Sample sample_until_legal(const Phase& phase, const Plans& plans, Value first_random, int scope) {
  ir::Graph& graph = phase.context.graph;
  graph.note(Strategy::drawn_and_retried);
  const Value zero = graph.number(0);
  const Value random = graph.parameter(scope, Type::integer);
  const Value failures = graph.parameter(scope, Type::integer);
  const Value is_fresh = graph.parameter(scope, Type::flag);
  const bool may_keep =
      std::ranges::any_of(plans, [](const auto& one) { return plan::sampling_of(one.second).strikes; });
  Attempt attempt(phase, random, scope, graph.less(graph.number(costs::careless_draws - 1), failures),
                  may_keep ? is_fresh : nullptr);
  Trace trace = attempt.play(plans);
  const Value found = graph.less(zero, attempt.total);
  const Value go_on = graph.except(found, trace.ok);
  trace.locals.clear();
  trace.text.cells.clear();
  trace.ok = found;
  Values parameters = {random, failures, is_fresh};
  Values firsts = {first_random, zero, graph.flag(true)};
  Value more_failures =
      graph.add(failures, may_keep ? graph.as_integer(attempt.drew_from_loops) : graph.number(1));
  for (const Value one : attempt.carried) firsts.push_back(graph.nothing(parameters.emplace_back(one)->type));
  for (const Value output : trace.values(trace)) {
    parameters.push_back(graph.parameter(scope, output->type));
    firsts.push_back(graph.nothing(output->type));
  }
  const Variables nexts = Variables::of(attempt.random, more_failures, attempt.drew_from_loops,
                                        attempt.carried_next, trace.variables(trace));
  nexts.assign(graph.loop(scope, parameters, firsts, nexts.values(), go_on));
  phase.context.positions.assume_layers(trace.position);
  return {trace.ok, attempt.random, trace};
}

}  // namespace

Value seed_game(ir::Graph& graph, Value seed, Value game) {
  // Neither of the generator's two fixed points is odd and below 2^63.
  return graph.arithmetic(
      Op::bit_or, graph.arithmetic(Op::shift_right, mixed(graph, graph.add(mixed(graph, seed), game)), 1), 1);
}

Sample sample_move(const Phase& phase, Value random, Value wants_record) {
  ir::Graph& graph = phase.context.graph;
  const int scope = graph.new_scope();  // before those of the loops within
  Plans plans;
  bool retries = false;
  for (const bool otherwise : {false, true}) {
    for (const int rule : phase.context.game.offered(phase.stage, otherwise)) {
      plans[rule] = plan::plan_move(phase, rule, plan::Purpose::sampling);
      retries = retries || plan::sampling_of(plans[rule]).retries;
    }
  }
  Sample sample;
  if (retries) {
    sample = sample_until_legal(phase, plans, random, scope);
  } else {
    Attempt only(phase, random, scope, nullptr, nullptr);
    const Trace trace = only.play(plans);
    sample = {graph.less(graph.number(0), only.total), only.random, trace};
  }
  advance(phase.context, sample.trace, phase.owner, graph.intersect(sample.found, wants_record));
  return sample;
}

}  // namespace gamec::lower
