#include "ast/parts.h"

namespace gamec::ast {
namespace {

struct Collector {
  template <typename... Members>
  void operator()(const Members&... members) {
    (add(members), ...);
  }

  void add(const Expression& expression) { parts.expressions.push_back(&expression); }
  void add(const Block& block) { parts.blocks.push_back(&block); }
  void add(const Operand& operand) {
    if (operand != nullptr) add(*operand);
  }
  template <typename Member>
  void add(const std::vector<Member>& members) {
    for (const Member& member : members) add(member);
  }
  void add(const Place& place) { (*this)(place.call.arguments, place.player); }
  void add(const Result& result) { (*this)(result.score, result.stake); }
  void add(const Binder& binder) { add(binder.domain); }
  void add(const Conditional::Arm& arm) { (*this)(arm.condition, arm.result); }
  void add(const Match::Arm& arm) { (*this)(arm.key, arm.result); }
  void add(const Branch::Arm& arm) { (*this)(arm.condition, arm.body); }
  void add(const PutPicture::Legend& entry) { (*this)(entry.owner, entry.piece); }
  void add(const Figure& figure) { (*this)(figure.bearer, figure.centre); }
  void add(const Players::Seat& seat) { add(seat.condition); }

  Parts parts;
};

}  // namespace

Parts parts_of(const Expression& expression) {
  Collector has;
  // clang-format off
  match(expression,
        [](const OneOf<Number, Word, Picture, Cells> auto&) {},
        [&](const Call& it) { has(it.arguments); },
        [&](const List& it) { has(it.members); },
        [&](const OneOf<Not, Negation, Quantified> auto& it) { has(it.operand); },
        [&](const Counted& it) { has(it.count, it.operand); },
        [&](const OneOf<Logic, Comparison, Arithmetic> auto& it) { has(it.left, it.right); },
        [&](const Interval& it) { has(it.first, it.last); },
        [&](const Then& it) { has(it.first, it.second); },
        [&](const Walk& it) { has(it.from, it.path); },
        [&](const As& it) { has(it.value, it.player); },
        [&](const Seated& it) { has(it.value); },
        [&](const Weighted& it) { has(it.value, it.weight); },
        [&](const Leg& it) { has(it.directions, it.items); },
        [&](const Every& it) { has(it.binders, it.where, it.give); },
        [&](const Conditional& it) { has(it.arms, it.otherwise); },
        [&](const Match& it) { has(it.subject, it.arms); },
        [&](const Possible& it) { it.call ? has(it.call->arguments) : has(it.block); },
        [&](const Collect& it) { has(it.block); });
  // clang-format on
  return has.parts;
}

Parts parts_of(const Statement& statement) {
  Collector has;
  // clang-format off
  match(statement,
        [](const OneOf<Say, NextStage, Forget, Conceal> auto&) {},
        [&](const Choose& it) { has(it.binders, it.decider, it.where); },
        [&](const Draw& it) { has(it.pile); },
        [&](const Along& it) { has(it.from, it.path); },
        [&](const Require& it) { has(it.condition); },
        [&](const Put& it) { has(it.owner, it.piece, it.cells); },
        [&](const PutPicture& it) { has(it.legend); },
        [&](const OneOf<Remove, Yield> auto& it) { has(it.cells); },
        [&](const Shift& it) { has(it.from, it.to); },
        [&](const ShiftAlong& it) { has(it.cells, it.path); },
        [&](const Let& it) { has(it.value); },
        [&](const Assign& it) { has(it.place, it.value); },
        [&](const Branch& it) { has(it.arms); },
        [&](const ForEach& it) { has(it.binder, it.where, it.body); },
        [&](const Repeat& it) { has(it.count, it.body); },
        [&](const InnerRule& it) { has.parts = parts_of(*it.rule); },
        [&](const Perform& it) { has(it.call.arguments); },
        [&](const NextTurn& it) { has(it.player); });
  // clang-format on
  return has.parts;
}

Parts parts_of(const Declaration& declaration) {
  Collector has;
  // clang-format off
  match(declaration,
        [](const Piece&) {},
        [&](const Players& it) { has(it.seats); },
        [&](const OneOf<Board, Define> auto& it) { has(it.value); },
        [&](const Option& it) { has(it.values, it.initial, it.former); },
        [&](const State& it) { has(it.range, it.initial); },
        [&](const Pile& it) { has(it.items, it.contents); },
        [&](const Stacks& it) { has(it.height); },
        [&](const Teams& it) { has(it.teams); },
        [&](const History& it) { has(it.parts); },
        [&](const Notation& it) { has(it.fields); },
        [&](const Stage& it) { has(it.decider); },
        [&](const Region& it) { has(it.cells); },
        [&](const Decoration& it) { has(it.figures); },
        [&](const Extend& it) { has(it.addition); },
        [&](const Move& it) { has(it.body, it.most, it.distinct); },
        [&](const OneOf<Action, Setup, View, Rule> auto& it) { has(it.body); },
        [&](const End& it) { has(it.result, it.condition); },
        [&](const Limit& it) { has(it.result); });
  // clang-format on
  return has.parts;
}

}  // namespace gamec::ast
