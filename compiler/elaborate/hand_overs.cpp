#include "elaborate/hand_overs.h"

#include <fmt/format.h>

#include "base/limits.h"
#include "elaborate/kept_variables.h"
#include "elaborate/liveness.h"
#include "i18n/tr.h"
#include "model/parts.h"

namespace gamec::elaborate {
namespace {

using model::Block;
using model::Statement;

// What is left to run: the end of a block, perhaps more passes of its loop, then whatever follows.
struct Rest {
  std::span<const Statement> statements;
  const Rest* then = nullptr;
  const Statement* loop = nullptr;
  int passes_left = abi::absent;  // a local
};

// The move that is being written.
struct Part {
  std::optional<int> decider;  // none in the set-up and at the start of a turn
  bool has_text = false;
  bool needs_ending = false;
  const Statement* next = nullptr;  // a `next` that may have run
  std::vector<int> chosen;
  bool conceals = false;
};

bool has_any(const Statement& outermost, const std::function<bool(const Statement&)>& test) {
  bool found = false;
  model::for_each_statement({&outermost, 1},
                            [&](const Statement& statement) { found = found || test(statement); });
  return found;
}

void drop_conceals(Block& block) {
  std::erase_if(block,
                [](const Statement& statement) { return as_effect<model::Conceal>(statement) != nullptr; });
  for (Statement& statement : block) {
    if (auto* loop = std::get_if<model::Repeat>(&statement.form)) drop_conceals(loop->body);
    if (auto* branch = std::get_if<model::Branch>(&statement.form)) {
      drop_conceals(branch->then);
      drop_conceals(branch->otherwise);
    }
  }
}

// The moves that go on, which owners share. Each is known by its place, and by which use of that place it is.
struct Sequels {
  std::vector<model::Move> moves;
  std::map<std::pair<Span, int>, std::size_t> indices;
};

class Cutter {
 public:
  Cutter(Job& job, Sequels& sequels, Setting setting, int owner, int home)
      : job_(job),
        terms_(job.terms),
        sequels_(sequels),
        setting_(setting),
        owner_(owner),
        home_(home),
        context_(Context::of(setting, owner)),
        kept_(job, owner) {}

  Block cut(const Block& block) {
    Block first;
    write({block}, {setting_ == Setting::move ? std::optional(home_) : std::nullopt}, first);
    kept_.hide();
    return first;
  }

 private:
  struct Sequel {
    int stage = 0;
    KeptVariables::Slots slots;
  };

  [[nodiscard]] bool hands_over(const Statement& statement) const {
    return is<model::Choose>(statement) && job_.deciders.contains(as<model::Choose>(statement)->local);
  }

  // A plain choice is the mover's, so it hands the move back.
  [[nodiscard]] bool may_cut(const Statement& statement, const Part& part) const {
    return statement.chooses && has_any(statement, [&](const Statement& inner) {
             const auto* choice = as<model::Choose>(inner);
             return choice != nullptr && (hands_over(inner) || (part.decider != home_ &&
                                                                !job_.companions.contains(choice->local)));
           });
  }

  [[nodiscard]] bool may_cut(const Rest& whole, const Part& part) const {
    for (const Rest* rest = &whole; rest != nullptr; rest = rest->then) {
      if (rest->loop != nullptr ||
          std::ranges::any_of(rest->statements, [&](const Statement& one) { return may_cut(one, part); }))
        return true;
    }
    return false;
  }

  Emitter emitter(Block& out, const Statement& like) {
    context_.rule = like.rule;
    return {job_, out, like.span, context_};
  }

  void copy(const Statement& outermost, Part& part, Block& out) {
    out.push_back(outermost);
    kept_.note(outermost);
    model::for_each_statement({&outermost, 1}, [&](const Statement& statement) {
      part.has_text = part.has_text || is<model::Choose, model::Say>(statement);
      part.conceals = part.conceals || as_effect<model::Conceal>(statement) != nullptr;
      if (const auto* choice = as<model::Choose>(statement)) part.chosen.push_back(choice->local);
      if (as_effect<model::NextStage>(statement) != nullptr ||
          as_effect<model::NextTurn>(statement) != nullptr)
        part.next = &statement;
      // A piece that the set-up puts after a choice is put in play.
      if (const auto* put = as_effect<model::Put>(statement); put != nullptr && part.decider) {
        for (auto kind = std::max<std::int64_t>(put->kind->range.low, 0); kind <= put->kind->range.high;
             ++kind)
          job_.game.placed_pieces.insert(static_cast<int>(kind));
      }
    });
  }

  void write(Rest rest, Part part, Block& out) {
    const Budget::Nesting nesting(job_.budget, job_.symbols.title, translatable("rolls and conditions"));
    for (;;) {
      if (part.needs_ending && !may_cut(rest, part)) end(part, out);
      if (rest.statements.empty()) {
        if (rest.loop != nullptr) return next_pass(rest, part, out);
        if (rest.then == nullptr) return;
        rest = *rest.then;
        continue;
      }
      const Statement& statement = rest.statements[0];
      job_.budget.spend(statement.span);
      const Rest after = {rest.statements.subspan(1), rest.then, rest.loop, rest.passes_left};
      const bool is_handed = has_any(statement, [&](const Statement& inner) { return hands_over(inner); });
      const int decider =
          hands_over(statement) ? job_.deciders.at(as<model::Choose>(statement)->local) : home_;
      if (!may_cut(statement, part) || (hands_over(statement) && !part.has_text && part.decider == decider)) {
        copy(statement, part, out);
        rest = after;
      } else if (const auto* branch = as<model::Branch>(statement)) {
        model::Branch both{branch->condition};
        kept_.note(statement);
        write({branch->then, &after}, part, both.then);
        write({branch->otherwise, &after}, part, both.otherwise);
        return emitter(out, statement).add(std::move(both));
      } else if (is<model::Repeat>(statement) && is_handed) {
        return begin_loop(statement, after, part, out);
      } else {
        return hand_over(rest, decider, part, out);
      }
    }
  }

  // What a set-up or the start of a turn leads to, unless it says `next`.
  void end(Part& part, Block& out) {
    part.needs_ending = false;
    const Emitter emit{job_, out, job_.symbols.title, context_};
    setting_ == Setting::setup ? emit.effect(model::NextTurn{terms_.number(0)})
                               : emit.effect(model::NextStage{0});
  }

  void begin_loop(const Statement& statement, const Rest& after, const Part& part, Block& out) {
    const model::Repeat& loop = *as<model::Repeat>(statement);
    if (loop.most != nullptr ||
        std::ranges::none_of(loop.body, [&](const Statement& inner) { return hands_over(inner); })) {
      job_.report.fail(
          "hand-over", statement.span,
          tr("a loop that rolls, draws or lets another choose must do so in each pass, and not "
             "only under a condition"),
          tr("put the condition in the loop's number or set, as in `repeat min(3, count(deck))`"));
    }
    const Term* passes = terms_.arithmetic(Operator::greatest, loop.least, terms_.number(0));
    // The ways that lead to a loop share what follows its hand-over, and so its counter.
    const Emitter emit = emitter(out, statement);
    const auto [left, is_new] = counters_.try_emplace(&statement);
    if (is_new) {
      left->second = as<model::Variable>(*emit.keep(passes, {0, passes->range.high}, "passes"))->local;
    } else {
      emit.add(model::Assign{left->second, passes});
    }
    kept_.note(out.back());
    next_pass({{}, &after, &statement, left->second}, part, out);
  }

  void next_pass(const Rest& loop, const Part& part, Block& out) {
    const Term* left = terms_.variable(loop.passes_left);
    model::Branch branch{terms_.less(terms_.number(0), left)};
    if (branch.condition->is_nothing()) return write(*loop.then, part, out);
    emitter(branch.then, *loop.loop)
        .add(model::Assign{loop.passes_left, terms_.arithmetic(Operator::subtract, left, terms_.number(1))});
    write({as<model::Repeat>(*loop.loop)->body, loop.then, loop.loop, loop.passes_left}, part, branch.then);
    write(*loop.then, part, branch.otherwise);
    emitter(out, *loop.loop).add(std::move(branch));
  }

  void hand_over(const Rest& rest, int decider, const Part& part, Block& out) {
    const Statement& first = rest.statements[0];
    if (part.next != nullptr) {
      job_.report.fail({Severity::error,
                        "hand-over",
                        part.next->span,
                        tr("`next` cannot come before a roll, a draw or another's choice"),
                        tr("move it to after the last of them"),
                        {{first.span, tr("this comes later")}}});
    }
    if (part.conceals && part.decider) kept_.conceal(part.chosen, *part.decider);
    const Sequel sequel = sequel_for(rest, decider);
    const Emitter emit = emitter(out, first);
    kept_.put_away(emit, sequel.slots);
    emit.effect(model::NextStage{sequel.stage});
  }

  Sequel sequel_for(const Rest& whole, int decider) {
    const Statement& first = whole.statements[0];
    if (made_.contains(&first)) return made_.at(&first);
    Liveness liveness;
    for (const Rest* rest = &whole; rest != nullptr; rest = rest->then) {
      liveness.run(rest->statements);
      if (rest->loop == nullptr) continue;
      liveness.read(rest->passes_left);
      liveness.may_run(as<model::Repeat>(*rest->loop)->body);
    }
    const std::size_t index = move_for(first, decider);
    const int stage = sequels_.moves[index].stages[0];
    job_.description.stages[stage].deciders[owner_] = decider;
    const Sequel sequel = made_[&first] = {stage, kept_.slots_for(liveness.live, stage, first.span)};
    Block body;
    kept_.take_out(emitter(body, first), sequel.slots);
    Part part{decider};
    copy(first, part, body);
    part.needs_ending = setting_ != Setting::move;
    write({whole.statements.subspan(1), whole.then, whole.loop, whole.passes_left}, part, body);
    sequels_.moves[index].bodies[owner_] = std::move(body);
    return sequel;
  }

  std::size_t move_for(const Statement& first, int decider) {
    const auto [known, is_new] =
        sequels_.indices.try_emplace({first.span, uses_[first.span]++}, sequels_.moves.size());
    if (!is_new) return known->second;
    std::vector<abi::Stage>& stages = job_.description.stages;
    if (std::ssize(sequels_.moves) == limits::handovers)
      job_.budget.exhaust(
          "too-large", first.span,
          tr("a rule can roll, draw or let another choose in at most {} places", limits::handovers));
    const auto* choice = as<model::Choose>(first);
    const Symbol* rule = first.rule == abi::absent
                             ? nullptr
                             : job_.symbols.find(Space::rule, job_.game.rules[first.rule].name);
    const std::string stem = rule != nullptr && is<ast::Rule>(*rule)
                                 ? rule->name.text
                                 : (decider == abi::chance ? "rolling_" : "choosing_") +
                                       (choice != nullptr ? job_.game.locals[choice->local].name : "cells");
    std::string name = stem;
    for (int number = 2; std::ranges::count(stages, name, &abi::Stage::name) > 0; ++number)
      name = fmt::format("{}_{}", stem, number);
    sequels_.moves.push_back({.stages = {static_cast<int>(stages.size())},
                              .is_sequel = true,
                              .bodies = std::vector<Block>(job_.game.players()),
                              .rule = first.rule});
    stages.push_back({name, stages[0].deciders});
    return known->second;
  }

  Job& job_;
  Terms& terms_;
  Sequels& sequels_;
  Setting setting_;
  int owner_;
  int home_;  // who makes the move's plain choices
  Context context_;
  KeptVariables kept_;
  std::map<const Statement*, Sequel> made_;
  std::map<const Statement*, int> counters_;
  std::map<Span, int> uses_;
};

}  // namespace

std::vector<model::Move> hand_over(Job& job, std::span<Block> blocks, Setting setting, int stage) {
  Sequels sequels;
  for (int owner = 0; owner < std::ssize(blocks); ++owner) {
    if (!job.deciders.empty() && !job.report.diagnostics.has_errors())
      blocks[owner] = Cutter(job, sequels, setting, owner, job.description.stages[stage].deciders[owner])
                          .cut(blocks[owner]);
    if (setting != Setting::move) drop_conceals(blocks[owner]);
  }
  return std::move(sequels.moves);
}

}  // namespace gamec::elaborate
