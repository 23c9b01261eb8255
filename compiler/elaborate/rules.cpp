#include "elaborate/rules.h"

#include "ast/parts.h"
#include "base/limits.h"
#include "elaborate/at_once.h"
#include "elaborate/calls.h"
#include "elaborate/effects.h"
#include "elaborate/expressions.h"
#include "elaborate/hand_overs.h"
#include "elaborate/options.h"
#include "elaborate/piles.h"
#include "elaborate/size.h"
#include "elaborate/slots.h"
#include "elaborate/stacks.h"
#include "elaborate/statements.h"
#include "elaborate/text_shape.h"
#include "elaborate/values.h"
#include "i18n/tr.h"
#include "model/parts.h"

namespace gamec::elaborate {
namespace {

using ast::Side;

void write_around(Job& job, const std::string& target, const Context& context, model::Block& out) {
  write_attached(job, Side::before, target, context, out);
  write_attached(job, Side::after, target, context, out);
}

std::vector<int> words_said(const model::Move& move) {
  std::set<int> said;
  for (const model::Block& body : move.bodies) {
    for_each_statement(body, [&](const model::Statement& statement) {
      if (const auto* say = as<model::Say>(statement)) said.insert(static_cast<int>(say->label) - 1);
    });
  }
  return {said.begin(), said.end()};
}

void add_key_parts(Job& job, const Value& value, std::vector<const Term*>& key,
                   std::vector<abi::History::Part>& parts) {
  using Part = abi::History::Part;
  const auto add = [&](const Term* part) {
    key.push_back(part);
    parts.push_back(part->sort == Sort::cells  ? Part::cells
                    : part->sort == Sort::flag ? Part::flag
                                               : Part::number);
  };
  if (value.type == Type::list && std::ranges::any_of(*value.members, &Value::weight)) {
    for (const Value& member : *value.members)
      add(job.terms.choice(guard_of(job, member),
                           product(job, member.weight, job.terms.number(1), value.span),
                           job.terms.number(0)));
    return;
  }
  if (value.type != Type::diagram) return add(value.has_term() ? value.term : cells(job, value));
  parts.push_back(Part::diagram);
  for (int owner = 0; owner < job.game.players() + (job.draft.has_neutral ? 1 : 0); ++owner)
    key.push_back(job.terms.some_cells(model::Owned{owner}));
  for (int kind = 1; kind < std::ssize(job.description.pieces); ++kind)
    key.push_back(job.terms.some_cells(model::OfKind{kind}));
  if (has_stacks(job)) std::ranges::for_each(Stacks(job, value.span).sets_below(), add);
  std::ranges::for_each(travelling_planes(job), add);
}

std::int64_t greatest_weight(const model::Block& block) {
  std::int64_t total = 1;
  for (const model::Statement& statement : block) {
    const auto* weigh = as_effect<model::Weigh>(statement);
    std::int64_t own = weigh != nullptr ? weigh->times->range.high : 1;
    for (const model::Block* inner : parts_of(statement).blocks) own = std::max(own, greatest_weight(*inner));
    const auto* loop = as<model::Repeat>(statement);
    for (std::int64_t pass = loop != nullptr ? loop->most_passes() : 1; pass > 0 && own > 1; --pass)
      total = std::min<std::int64_t>(total * own, limits::weight + 1);
  }
  return total;
}

// An owner who never comes to a sequel has no body for it.
void add_move(Job& job, model::Move move) {
  const model::NamedRule rule = job.game.rules[move.rule];
  std::vector<model::Block> reached = move.bodies;
  if (move.is_sequel) std::erase_if(reached, [](const model::Block& body) { return body.empty(); });
  for (model::Block& body : move.bodies) {
    job.budget.check_ways(body, rule.span);
    job.budget.add_code(rule.span, size_of(body) * std::ssize(move.stages));
    if (greatest_weight(body) > limits::weight)
      job.report.fail("bad-weight", rule.span,
                      tr("the weights of one move can multiply to more than {}", limits::weight),
                      tr("roll one thing at a time"));
    if (body.empty() && move.is_sequel)
      body.push_back({model::Require{job.terms.flag(false)}, rule.span, move.rule});
  }
  if (job.report.diagnostics.has_errors()) return;
  move.text = text_shape(reached, rule, job.report.diagnostics);
  job.budget.add_overlaps(move, job.game.moves, rule.span);
  job.description.moves.push_back(
      {rule.name, rule.span.short_place(), words_said(move), move.text.shape_after});
  job.game.moves.push_back(std::move(move));
}

void add_moves(Job& job, std::vector<model::Move> sequels) {
  for (model::Move& move : sequels) add_move(job, std::move(move));
}

// A team holds a condition if any of its players does, and has the sum of their scores.
std::vector<const Term*> by_team(Job& job, const std::vector<const Term*>& own) {
  std::vector<const Term*> shared = own;
  for (std::size_t player = 0; player < own.size(); ++player) {
    for (std::size_t other = 0; other < own.size(); ++other) {
      if (other == player || job.draft.teams[other] != job.draft.teams[player]) continue;
      shared[player] = own[other]->sort == Sort::flag
                           ? job.terms.unite(shared[player], own[other])
                           : job.terms.arithmetic(Operator::add, shared[player], own[other]);
    }
  }
  return shared;
}

}  // namespace

void declare_setup(Job& job) {
  for (const Symbol* state : job.symbols.all<ast::State>()) write_first_value(job, *state, job.game.setup);
  for (const Symbol* pile : job.symbols.all<ast::Pile>())
    attempt([&] { fill_pile(job, *pile, job.game.setup); });
  Context context = Context::of(Setting::setup, 0);
  if (const Symbol* setup = job.symbols.find(Space::rule, "setup")) {
    write_named(job, *setup, setup->name.span, context, job.game.setup);
  } else {
    write_around(job, "setup", context, job.game.setup);
  }
  add_moves(job, hand_over(job, {&job.game.setup, 1}, Setting::setup));
}

void declare_move(Job& job, const Symbol& symbol) {
  const ast::Move& written = *as<ast::Move>(symbol);
  const Span& span = symbol.name.span;
  model::Move move{.otherwise = written.otherwise, .rule = job.draft.rule(symbol)};
  for (const ast::Name& stage : written.stages) move.stages.push_back(index_of(job, Space::stage, stage));
  if (move.stages.empty()) move.stages.push_back(0);
  for (int owner = 0; owner < job.game.players(); ++owner) {
    Context context = Context::of(Setting::move, owner);
    context.chance_decides = std::ranges::any_of(
        move.stages, [&](int stage) { return job.description.stages[stage].deciders[owner] == abi::chance; });
    context.at_once = stage_at_once(job, move, span);
    write_move(job, symbol, span, context, move.bodies.emplace_back());
    context.rule = move.rule;
    keep_seats_in_step({job, move.bodies.back(), span, context});
  }
  std::vector<model::Move> sequels = hand_over(job, move.bodies, Setting::move, move.stages[0]);
  add_move(job, std::move(move));
  add_moves(job, std::move(sequels));
}

void declare_turns_and_views(Job& job) {
  const Symbol* view = job.symbols.find(Space::rule, "view");
  job.description.has_secrets = job.description.has_secrets || view != nullptr;
  for (int me = 0; me < job.game.players(); ++me) {
    write_attached(job, Side::before, "every turn", Context::of(Setting::turn, me),
                   job.game.before_turn.emplace_back());
    job.budget.add_code(job.symbols.title, size_of(job.game.before_turn.back()));
  }
  add_moves(job, hand_over(job, job.game.before_turn, Setting::turn));
  for (int me = 0; me < job.game.players(); ++me) {
    model::Block& block = job.game.views.emplace_back();
    Context context = Context::of(Setting::view, me);
    const Span& span = view != nullptr ? view->name.span : job.symbols.title;
    if (view != nullptr) write_named(job, *view, span, context, block);
    hide_secrets({job, block, span, context});
    std::ranges::move(job.draft.hidings[me], std::back_inserter(block));
    job.budget.add_code(span, size_of(block));
  }
}

void declare_position_rules(Job& job) {
  for (int me = 0; me < job.game.players(); ++me) {
    for (const auto& [target, blocks] :
         {std::pair("notation", &job.game.on_notation), std::pair("every position", &job.game.on_position)}) {
      model::Block& block = blocks->emplace_back();
      const Context context = Context::of(Setting::position, me);
      if (has_stacks(job) && blocks == &job.game.on_position)
        Stacks(job, job.symbols.title).check({job, block, job.symbols.title, context});
      write_around(job, target, context, block);
      job.budget.add_code(job.symbols.title, size_of(block));
      job.description.checks_positions = job.description.checks_positions || !block.empty();
    }
  }
}

void declare_end(Job& job, const Symbol& symbol) {
  const auto* limit = as<ast::Limit>(symbol);
  const auto* written = as<ast::End>(symbol);
  const ast::Result& result = limit != nullptr ? limit->result : written->result;
  model::End end{.outcome = result.outcome,
                 .adjudicates = written != nullptr && written->adjudicates,
                 .rule = job.draft.rule(symbol)};
  if (limit != nullptr) {
    job.game.move_limit = move_limit(job, *limit);
    if (result.outcome == Outcome::win || result.outcome == Outcome::lose) {
      job.report.fail("limit-outcome", symbol.written.span,
                      tr("at the move limit the game is a `draw`, or the `highest` or `lowest` score wins"));
    }
  }
  for (int me = 0; me < job.game.players(); ++me) {
    Context context = Context::of(Setting::end, me);
    if (written != nullptr)
      end.conditions.push_back(term(job, evaluate(job, *written->condition, context), Type::flag));
    if (result.score != nullptr)
      end.scores.push_back(term(job, evaluate(job, *result.score, context), Type::number));
    // A stake is read from the last position alone.
    context.setting = Setting::key;
    if (result.stake != nullptr)
      end.stakes.push_back(term(job, evaluate(job, *result.stake, context), Type::number));
  }
  const bool pays = result.stake != nullptr && result.outcome == Outcome::highest;
  end.conditions = by_team(job, end.conditions);
  end.scores = by_team(job, pays ? end.stakes : end.scores);
  for (const auto* terms : {&end.conditions, &end.scores, &end.stakes}) {
    for (const Term* one : *terms) job.budget.add_code(symbol.name.span, one->size);
  }
  if (limit != nullptr && job.game.move_limit == 0) return;
  if (limit != nullptr) {
    job.description.limit_end = static_cast<int>(job.game.ends.size());
    job.description.limit_draws = end.scores.empty();
  }
  job.description.has_scores = job.description.has_scores || result.score != nullptr;
  job.game.ends.push_back(std::move(end));
  job.description.ends.push_back(
      {limit != nullptr ? "move_limit" : symbol.name.text, symbol.name.span.short_place()});
  if (result.stake != nullptr)
    job.description.ends.back().stake = pays                             ? abi::Stake::own
                                        : result.outcome == Outcome::win ? abi::Stake::winners
                                                                         : abi::Stake::losers;
}

void declare_history(Job& job, const Symbol& symbol) {
  model::History& history = job.game.histories[index_of(job, symbol)];
  history.form.name = symbol.name.text;
  history.keys.resize(job.game.players());
  for (int owner = 0; owner < job.game.players(); ++owner) {
    const std::vector<abi::History::Part> others = std::exchange(history.form.parts, {});
    for_each_part(job, symbol, [&](const ast::Expression& part) {
      add_key_parts(job, evaluate(job, part, Context::of(Setting::key, owner)), history.keys[owner],
                    history.form.parts);
    });
    if (owner > 0 && history.form.parts != others)
      job.report.fail("wrong-type", symbol.name.span,
                      tr("a history must record the same kinds of value for every player"));
    for (const Term* part : history.keys[owner]) job.budget.add_code(symbol.name.span, part->size);
  }
}

void for_each_part(Job& job, const Symbol& symbol, const std::function<void(const ast::Expression&)>& visit) {
  for (const ast::Expression* part : ast::parts_of(symbol.written).expressions) {
    job.budget.spend(part->span);
    const auto* named = as<ast::Call>(*part);
    if (named != nullptr && named->name.text == "inherited" && symbol.inherited != nullptr) {
      for_each_part(job, *symbol.inherited, visit);
    } else {
      visit(*part);
    }
  }
}

}  // namespace gamec::elaborate
