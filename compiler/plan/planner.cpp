#include "plan/planner.h"

#include "abi/engine.h"
#include "base/costs.h"
#include "i18n/tr.h"
#include "ir/analysis.h"
#include "plan/families.h"
#include "plan/narrowing.h"
#include "plan/placings.h"
#include "plan/screen.h"
#include "symbolic/preimage.h"
#include "symbolic/terms.h"

namespace gamec::plan {
namespace {

using namespace symbolic;
using model::Statement;

// A weaker condition, without its costly parts.
Value cheap_part(ir::Graph& graph, Value flag) {
  if (flag->cost <= costs::cheap_condition) return flag;
  if (flag->op == Op::except)
    return flag->b()->cost <= costs::cheap_condition ? graph.except(cheap_part(graph, flag->a()), flag->b())
                                                     : cheap_part(graph, flag->a());
  return flag->op == Op::intersect
             ? graph.intersect(cheap_part(graph, flag->a()), cheap_part(graph, flag->b()))
             : graph.flag(true);
}

class Planner {
 public:
  explicit Planner(Subject subject)
      : subject_(std::move(subject)), context_(subject_.context), graph_(context_.graph) {}

  Plan plan(const model::Block& block, const Trace& trace) {
    const Span outside = context_.place;
    go_on({block}, trace);
    context_.place = outside;
    return std::move(steps_);
  }

 private:
  using Body = std::function<void()>;
  static constexpr int never_split = -1;

  void go_on(Rest rest, Trace trace) {
    for (; !rest.statements.empty() && !rest.statements[0].chooses;
         rest.statements = rest.statements.subspan(1)) {
      replay(context_, rest.statements.first(1), trace, subject_.frame);
      settle_best(rest.statements[0], trace);
    }
    if (trace.ok->is_nothing()) return;
    if (rest.statements.empty()) {
      if (rest.end_of_pass != nullptr) return (*rest.end_of_pass)(trace);
      return rest.then != nullptr ? go_on(*rest.then, trace) : finish(trace);
    }
    const Statement& statement = rest.statements[0];
    const Rest after = {rest.statements.subspan(1), rest.then, rest.end_of_pass};
    context_.place = statement.span;
    const ir::Attribution attribution(graph_, statement.rule);
    match(
        statement,
        [&](const model::Choose& choice) {
          match(
              choice, [&](const model::FromCells& it) { choose_cell(rest, after, trace, it); },
              [&](const model::FromLabels& it) { choose_label(it, choice.local, after, trace); },
              [&](const model::FromNumbers& it) { choose_number(it, choice.local, after, trace); },
              [&](const model::FromShapes& it) { choose_shape(it, statement, after, trace); });
        },
        [&](const model::Repeat& it) { repeat(it, after, trace); },
        [&](const model::Branch& it) {
          const Value condition = value(it.condition, trace);
          go_on({it.then, &after}, under(trace, condition));
          go_on({it.otherwise, &after}, under(trace, graph_.complement(condition)));
        },
        [](const OneOf<model::Say, model::Require, model::Assign, model::Effect> auto&) {
          throw std::logic_error("a statement is wrongly marked as a choice");
        });
  }

  // The best of all ways is found once, before the search for those that match it.
  void settle_best(const Statement& statement, Trace& trace) {
    const auto* assign = as<model::Assign>(statement);
    const auto* earlier = assign != nullptr ? as<model::Elsewhen>(*assign->value) : nullptr;
    if (earlier == nullptr || !is<model::LookAhead>(*earlier->value) ||
        earlier->value->sort != model::Sort::number || trace.ok->is_nothing())
      return;
    Value& best = trace.locals.at(assign->local);
    best = graph_.settled(best, *best);
    trace.ok = graph_.intersect(trace.ok, graph_.after(graph_.flag(true), {best}));
  }

  Value value(const model::Term* term, const Trace& trace) {
    return read(context_, term, subject_.frame.environment(trace), trace.locals);
  }

  Trace under(Trace trace, Value condition) {
    trace.ok = graph_.intersect(trace.ok, condition);
    return trace;
  }

  Plan steps_of(const Body& body) {
    Plan outer = std::exchange(steps_, {});
    body();
    return std::exchange(steps_, std::move(outer));
  }

  void add(Step::Form form, std::optional<Decision> decision, const Body& body) {
    if (decision) graph_.note(decision->strategy);
    if (decision) decision->rule = graph_.origin;
    Plan inner = steps_of(body);
    steps_.push_back({std::move(form), decision, std::move(inner)});
  }

  // Steps that are taken only if the trace is still going.
  void guarded(Trace trace, const std::function<void(const Trace&)>& body) {
    const Value condition = std::exchange(trace.ok, graph_.flag(true));
    if (condition->is_nothing()) return;
    ++depth_;
    add(Guard{condition}, std::nullopt, [&] { body(trace); });
    --depth_;
  }

  void finish(const Trace& trace) {
    const Value ok = subject_.test ? graph_.intersect(trace.ok, subject_.test(trace.text)) : trace.ok;
    const Value token = graph_.cells(CellSet::of(graph_.board().first()));
    const Value certain = graph_.select(ok, token, graph_.none());
    Family family{certain,      certain, true,    depth_ > 0, trace.text,    graph_.number(-1),
                  std::nullopt, nullptr, nullptr, ok,         trace.yielded, trace.weight};
    if (depth_ == 0) return steps_.push_back({family});
    // Most passes of such a loop fail a cheap test, and then cost nothing more.
    Trace hopeful = trace;
    hopeful.ok = cheap_part(graph_, ok);
    family.possible = token;
    if (hopeful.ok == ok) family.certain = token;
    guarded(hopeful, [&](const Trace&) { steps_.push_back({family}); });
  }

  void finish_with_set(const Rest& rest, const Trace& trace, Offer offer, const Labels& labels,
                       std::optional<int> displacement = std::nullopt, Value starts = nullptr) {
    if (screen_) {
      offer.cells = graph_.intersect(offer.cells, screen_->hopeful);
      offer.cleared.insert(screen_->statements.begin(), screen_->statements.end());
      offer.sure = screen_->sure;
    }
    if (offer.cells->is_nothing()) return;
    std::ranges::move(families_of(subject_, {rest, trace, offer, labels, displacement, depth_ > 0, starts}),
                      std::back_inserter(steps_));
  }

  Trace with_cell(Trace trace, const Statement& choice, Value cell) {
    trace.locals[as<model::Choose>(choice)->local] = cell;
    trace.write_cell(graph_, cell);
    return trace;
  }

  // A choice of a cell, with what follows it as far as the next.
  struct Choice {
    const Rest& rest;
    const Rest& after;
    const Trace& trace;
    const Statement& statement = rest.statements[0];
    Statements::iterator next = std::ranges::find_if(after.statements, &Statement::chooses);
    Statements between = {after.statements.begin(), next};
    const Statement* second = next == after.statements.end() ? nullptr : &*next;
    std::optional<Labels> labels;  // set if the next choice is the last of a cell, and this the first
  };

  void choose_cell(const Rest& rest, const Rest& after, const Trace& trace, const model::FromCells& from) {
    Offer offer{value(from.cells, trace)};
    const bool has_text = !trace.text.cells.empty();
    const std::optional<Labels> labels = final_labels(after, has_text);
    offer.is_loose = labels && may_hold_filter(*from.cells) && context_.filters.is_within(offer.cells);
    if (offer.is_loose) offer.cells = context_.filters.loosened(offer.cells);
    offer = narrowed(subject_, trace, offer, as<model::Choose>(rest.statements[0])->local, after);
    if (offer.cells->is_nothing()) return;
    if (labels) {
      const bool may_screen = !screen_ && depth_ == 0 && !ir::is_few(offer.cells);
      if (may_screen)
        screen_ = screen_for(subject_, rest, trace, nullptr, [&](Value) { return offer.cells; });
      finish_with_set(rest, trace, offer, *labels);
      if (may_screen) screen_.reset();
      return;
    }
    Choice choice{rest, after, trace};
    if (choice.second != nullptr && model::as_choice<model::FromCells>(*choice.second) != nullptr &&
        trace.cursor->is_nothing()) {
      const std::optional<Labels> earlier = final_labels({choice.between}, has_text);
      if (earlier)
        choice.labels = final_labels(
            {{choice.next + 1, after.statements.end()}, after.then, after.end_of_pass}, has_text);
      if (choice.labels) choice.labels->insert(earlier->begin(), earlier->end());
    }
    if (!screen_first_cell(choice, offer.cells)) choose_first_cell(choice, offer.cells, 0);
  }

  // What a later choice offers, for any cell that this one may choose.
  Offer probed(const Choice& choice, Preimage& preimage, Value offered, Statements later) {
    Trace probe = with_cell(choice.trace, choice.statement, graph_.member_of(preimage.member(), offered));
    replay(context_, choice.between, probe, subject_.frame);
    if (probe.ok->is_nothing()) return {graph_.none()};
    return narrowed(subject_, probe, {value(model::as_choice<model::FromCells>(later[0])->cells, probe)},
                    as<model::Choose>(later[0])->local, {later.subspan(1)});
  }

  // Most pieces then need no test at all, and the rest share one loop.
  bool screen_first_cell(const Choice& choice, Value offered) {
    if (!choice.labels || screen_ || depth_ > 0 || offered->single || subject_.purpose == Purpose::sampling ||
        context_.compact)
      return false;
    std::optional<Preimage> preimage;
    Value targets = nullptr;
    std::optional<Screen> screen =
        screen_for(subject_, choice.rest, choice.trace, offered, [&](Value starts) {
          return targets = probed(choice, preimage.emplace(graph_, starts), starts,
                                  {choice.next, choice.after.statements.end()})
                               .cells;
        });
    if (!screen) return false;
    // A rule with a screen unlike the others' should not pay for it when it has no move.
    if (const Value reach = screen->sure != graph_.all() ? preimage->united(targets) : nullptr;
        reach != nullptr && reach->cost <= costs::cheap_condition) {
      screen->suspects = graph_.select(graph_.any(reach), screen->suspects, graph_.none());
      screen->sure = graph_.select(graph_.any(reach), screen->sure, graph_.all());
    }
    const Value common = graph_.except(offered, screen->royal);
    const auto go_through = [&](Value cells, Value sure, Value hopeful, int splits) {
      screen_ = Screen{.statements = screen->statements, .sure = sure, .hopeful = hopeful};
      choose_first_cell(choice, cells, splits);
      screen_.reset();
    };
    add(Group(),
        Decision{Strategy::screened, (*screen->statements.begin())->span,
                 "one look at the position clears most moves of this condition"},
        [&] {
          go_through(graph_.after(graph_.except(common, screen->suspects), {screen->sure}), screen->sure,
                     graph_.all(), 0);
          go_through(graph_.intersect(offered, screen->royal), graph_.none(), graph_.all(), never_split);
          go_through(graph_.intersect(common, screen->suspects), graph_.none(), screen->hopeful, never_split);
        });
    return true;
  }

  void choose_first_cell(const Choice& choice, Value offered, int splits) {
    if (offered->is_nothing()) return;
    if (offered->single)
      return go_on(choice.after, with_cell(under(choice.trace, graph_.any(offered)), choice.statement,
                                           graph_.member_of(offered, offered)));
    std::string_view reason =
        splits == never_split ? translatable("such pieces are few") : why_not_final(choice.after);
    if (choice.second != nullptr && model::as_choice<model::FromCells>(*choice.second) != nullptr &&
        !context_.compact && subject_.purpose != Purpose::least_code && splits != never_split &&
        choose_by_paths(choice, offered, splits, reason))
      return;
    const auto* loop = choice.second == nullptr ? nullptr : as<model::Repeat>(*choice.second);
    if (loop != nullptr && loop->least->range.low > 0 &&
        model::as_choice<model::FromCells>(loop->body[0]) != nullptr) {
      // A search is dear to start, so only the cells that have a first pass are gone through.
      Preimage preimage(graph_, offered);
      offered = preimage.of(graph_.any(probed(choice, preimage, offered, loop->body).cells), false).high;
      if (offered->is_nothing()) return;
    }
    loop_over_cells({Strategy::loop_over_cells, choice.statement.span, reason}, choice.statement,
                    choice.after, choice.trace, offered);
  }

  // Makes a family for each step, or parts pieces that move differently. If neither, it gives the reason.
  bool choose_by_paths(const Choice& choice, Value offered, int splits, std::string_view& reason) {
    const Span& place = choice.statement.span;
    Preimage preimage(graph_, offered);
    const Offer targets = probed(choice, preimage, offered, {choice.next, choice.after.statements.end()});
    if (targets.cells->is_nothing()) return true;
    if (!choice.labels) {
      reason = translatable("the move has more choices than two cells and a word");
    } else if (depth_ > 0) {
      reason = translatable("it is already within a loop");
    } else if (graph_.words() > 2) {
      reason = translatable("a family for each step needs a board that fits two words");
    } else if (const auto parts = preimage.displaced(
                   targets.cells, splits > 0 ? costs::most_steps_of_a_kind : costs::most_steps)) {
      add(Group(),
          Decision{Strategy::family_for_each_step, place,
                   "the second cell is one of a few fixed steps from the first"},
          [&] {
            for (const auto& [distance, members] : *parts)
              finish_with_set(choice.rest, choice.trace, {members, targets.cleared}, *choice.labels, distance,
                              offered);
          });
      return true;
    } else {
      reason = translatable("the second cell is not one of a few fixed steps from the first");
    }
    // Each part has its own copy of the rest, which is short only if a screen has seen to its conditions.
    const Values guards = preimage.guards(targets.cells);
    const int most = !subject_.is_move                       ? 0
                     : subject_.purpose == Purpose::sampling ? costs::most_sampled_splits
                                                             : costs::most_splits;
    if (guards.empty() || splits + std::ssize(guards) > most) return false;
    const Value guard = guards[0];
    const Body split = [&] {
      choose_first_cell(choice, graph_.intersect(offered, guard), splits + 1);
      choose_first_cell(choice, graph_.except(offered, guard), splits + 1);
    };
    splits > 0 ? split()
               : add(Group(),
                     Decision{Strategy::split_by_kind, place,
                              "pieces that move differently then go over only their own paths"},
                     split);
    return true;
  }

  void loop_over_cells(const Decision& decision, const Statement& choice, const Rest& after,
                       const Trace& trace, Value offered) {
    guarded(trace, [&](const Trace& inner) {
      if (offered->single) {
        return guarded(under(inner, graph_.any(offered)), [&](const Trace& one) {
          go_on(after, with_cell(one, choice, graph_.member_of(offered, offered)));
        });
      }
      const int scope = graph_.new_scope();
      const Value rest = graph_.parameter(scope, Type::set);
      add(EachCell{scope, offered, rest}, decision,
          [&] { go_on(after, with_cell(inner, choice, graph_.member_of(graph_.first(rest), offered))); });
    });
  }

  Trace with_value(Trace trace, int local, Value value, Value label) {
    const bool is_flag = context_.game.locals[local].sort == model::Sort::flag;
    trace.locals[local] = is_flag ? graph_.less(graph_.number(0), value) : value;
    if (subject_.is_move) trace.text.label = label;
    return trace;
  }

  void choose_label(const model::FromLabels& from, int local, const Rest& after, const Trace& trace) {
    add(Group(), Decision{Strategy::copy_for_each_word, context_.place, "each copy knows what was chosen"},
        [&] {
          for (const auto& one : from.labels)
            go_on(after, with_value(trace, local, graph_.number(one.value), graph_.number(one.label)));
        });
  }

  void loop_over_indices(const Decision& decision, Value first, Value last, const Trace& trace,
                         const std::function<void(const Trace&, Value)>& body) {
    guarded(under(trace, graph_.complement(graph_.less(last, first))), [&](const Trace& inner) {
      const int scope = graph_.new_scope();
      const Value counter = graph_.parameter(scope, Type::integer);
      const Value index = graph_.settled(counter, {.range = {first->range.low, last->range.high}});
      add(EachIndex{scope, first, last, counter, index}, decision, [&] { body(inner, index); });
    });
  }

  void choose_number(const model::FromNumbers& from, int local, const Rest& after, const Trace& trace) {
    const Value first = value(from.first, trace);
    const Value last = value(from.last, trace);
    loop_over_indices(
        {Strategy::loop_over_numbers, context_.place, translatable("numbers are not kept as sets")}, first,
        last, trace, [&](const Trace& inner, Value index) {
          go_on(after, with_value(inner, local, index, graph_.add(index, +GAMEC_LABEL_ZERO)));
        });
  }

  void choose_shape(const model::FromShapes& from, const Statement& choice, const Rest& after,
                    const Trace& trace) {
    std::string_view reason;
    if (std::optional<Plan> families =
            families_of_shapes(subject_, choice, after, trace, depth_ > 0, reason)) {
      return add(Group(),
                 Decision{Strategy::family_for_each_outline, choice.span,
                          "all the placings of one are tried at once"},
                 [&] { steps_ = std::move(*families); });
    }
    const int local = as<model::Choose>(choice)->local;
    int largest = 0;
    for (const CellSet& shape : *from.shapes) largest = std::max(largest, shape.count());
    const Value first = graph_.number(0);
    loop_over_indices({Strategy::loop_over_shapes, choice.span, reason}, first,
                      graph_.number(std::ssize(*from.shapes) - 1), trace, [&](Trace inner, Value index) {
                        Value rest = inner.locals[local] = shape_at(context_, from, index);
                        for (int i = 0; i < largest && !inner.text.cells.empty(); ++i) {
                          inner.write_cell(graph_, graph_.first(rest));
                          rest = graph_.except(rest, graph_.first(rest));
                        }
                        go_on(after, inner);
                      });
  }

  void unrolled(const model::Block& body, const Rest& after, const Trace& trace, std::int64_t passes) {
    if (passes == 0) return go_on(after, trace);
    unrolled(body, {body, &after}, trace, passes - 1);
  }

  void repeat(const model::Repeat& loop, const Rest& after, const Trace& trace) {
    const Span place = context_.place;
    Value least = value(loop.least, trace);
    if (loop.most == nullptr) least = graph_.arithmetic(Op::greatest, least, 0);
    const Value most = loop.most == nullptr ? least : value(loop.most, trace);
    if (least == most && most->is_constant() && most->immediate <= costs::most_unrolled_choices) {
      if (most->immediate < 0) return;
      return add(Group(), Decision{Strategy::unrolled_search, place, "the passes are few and fixed"},
                 [&] { unrolled(loop.body, after, trace, most->immediate); });
    }
    if (!context_.compact && least != most && least->is_constant() && most->is_constant() &&
        most->immediate > 0 && ends_of_pass(loop.body, trace).size() == 1) {
      const bool are_few = most->immediate <= costs::most_nested_passes;
      if (are_few || (subject_.is_move && subject_.purpose != Purpose::least_code)) {
        const std::int64_t written = are_few ? most->immediate + 1
                                     : context_.schema.position_words <= costs::small_position ? 3
                                                                                               : 2;
        return add(
            Group(),
            Decision{Strategy::unrolled_search, place,
                     are_few ? "the passes are few" : "most routes end after a pass or two"},
            [&] { nested(place, loop.body, after, trace, {least->immediate, most->immediate}, written); });
      }
    }
    if (least != most || !final_labels({std::span(loop.body).subspan(1), &after}, !trace.text.cells.empty()))
      return search(place, loop.body, after, trace, least, most);
    add(Group(),
        Decision{Strategy::last_pass_as_set, place,
                 "the last pass runs straight into the rest, so its choice stays a set"},
        [&] {
          const Value searched = graph_.add(most, -1);
          go_on(after, under(trace, graph_.equal(most, 0)));
          search(place, loop.body, {loop.body, &after}, trace, searched, searched);
        });
  }

  std::vector<Trace> ends_of_pass(const model::Block& body, const Trace& trace) {
    std::vector<Trace> ended;
    const std::function<void(const Trace&)> keep = [&](const Trace& one) {
      ended.emplace_back(one).ok = trace.ok;
    };
    steps_of([&] { go_on({body, nullptr, &keep}, trace); });
    return ended;
  }

  // A search with its first passes written out, so that what no later pass reads is never worked out.
  void nested(const Span& place, const model::Block& body, const Rest& after, const Trace& trace,
              Range passes, std::int64_t written) {
    if (written == 0)
      return search(place, body, after, trace, graph_.number(passes.low), graph_.number(passes.high));
    const std::function<void(const Trace&)> deeper = [&](const Trace& one) {
      nested(place, body, after, one, {passes.low - 1, passes.high - 1}, written - 1);
    };
    guarded(trace, [&](const Trace& inner) {
      if (passes.low <= 0) go_on(after, inner);
      if (passes.high > 0) go_on({body, nullptr, &deeper}, inner);
    });
  }

  // Each call tries stopping, and then each way of making one more pass.
  void search(const Span& place, const model::Block& body, const Rest& after, const Trace& trace, Value least,
              Value most) {
    guarded(under(trace, graph_.complement(graph_.less(most, graph_.number(0)))), [&](const Trace& inner) {
      const Carried carried =
          carry(context_, inner, [&](const Trace& now) { return ends_of_pass(body, now); });
      const auto with_passes = [](Value passes, Values values) {
        values.insert(values.begin(), passes);
        return values;
      };
      const Value passes = graph_.parameter(carried.scope, Type::integer);
      const std::function<void(const Trace&)> deeper = [&](const Trace& one) {
        guarded(one, [&](const Trace& passed) {
          steps_.push_back({Deeper{carried.scope, with_passes(graph_.add(passes, 1), carried.of(passed))}});
        });
      };
      add(DepthFirst{carried.scope, with_passes(passes, carried.parameters),
                     with_passes(graph_.number(0), carried.of(inner))},
          Decision{Strategy::depth_first_search, place,
                   translatable("the passes are too many to write out, or not fixed"), true},
          [&] {
            guarded(under(carried.trace, graph_.complement(graph_.less(passes, least))),
                    [&](const Trace& stopped) { go_on(after, stopped); });
            guarded(under(carried.trace, graph_.less(passes, most)),
                    [&](const Trace& going) { go_on({body, nullptr, &deeper}, going); });
          });
    });
  }

  Subject subject_;
  Context& context_;
  ir::Graph& graph_;
  Plan steps_;
  std::optional<Screen> screen_;  // that holds for the steps being planned
  int depth_ = 0;                 // of guards, which every loop has
};

}  // namespace

Plan plan_move(const Phase& phase, int rule, Purpose purpose) {
  Context& context = phase.context;
  const ir::Attribution attribution(context.graph, context.game.moves[rule].rule);
  std::function<Value(const Text&)> test;
  if (!phase.rivals_of(rule).empty())
    test = [&](const Text& text) { return phase.is_first_to_allow(rule, text); };
  return Planner({context, {&phase.position}, purpose, test, true})
      .plan(context.game.moves[rule].bodies[phase.owner], start(context, phase.position, true));
}

Plan plan_look_ahead(Context& context, const model::Term& term, const Environment& at, const Locals& locals) {
  const model::Block& block = *as<model::LookAhead>(term)->block;
  Trace trace = start(context, *at.now, false);
  if (term.sort == model::Sort::number) trace.yielded = context.graph.number(term.range.low);
  trace.locals = locals;
  return Planner({context, {at.now, &at}}).plan(block, trace);
}

}  // namespace gamec::plan
