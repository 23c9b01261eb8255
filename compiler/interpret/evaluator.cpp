#include "interpret/evaluator.h"

#include <map>

#include "game/history.h"
#include "interpret/runner.h"
#include "model/free_variables.h"
#include "model/parts.h"

namespace gamec::interpret {
namespace {

using namespace model;

Value of(std::int64_t number) { return {{}, number}; }
Value flag(bool truth) { return of(truth ? 1 : 0); }
Value only(int bit) { return {bit == no_cell ? CellSet() : CellSet::of(bit)}; }

std::int64_t computed(Operator operation, std::int64_t left, std::int64_t right) {
  switch (operation) {
    case Operator::add: return left + right;
    case Operator::subtract: return left - right;
    case Operator::multiply: return left * right;
    case Operator::divide: return floor_divide(left, right);
    case Operator::remainder: return floor_remainder(left, right);
    case Operator::least: return std::min(left, right);
    case Operator::greatest: break;
  }
  return std::max(left, right);
}

}  // namespace

Value Evaluator::value(const Term* term, const Environment& at) {
  const Position& now = *at.now;
  spend(term->sort == Sort::cells ? 1 + (game.geometry.words / 8) : 1);
  return match(
      *term, [](const Number& it) { return of(it.value); }, [](const Cells& it) { return Value{it.set}; },
      [&](const Variable& it) { return locals_[it.local]; },
      [&](const Stored& it) { return stored(term, it, at); },
      [&](const Owned& it) { return Value{now.owned_by(it.owner)}; },
      [&](const OfKind& it) { return Value{now.of_kind(it.kind)}; },
      [&](const Occupied&) { return Value{now.occupied()}; },
      [&](const TurnOwner&) { return of(now.turn()); }, [&](const Stage&) { return of(now.stage()); },
      [&](const LastMover&) {
        return of(static_cast<std::int64_t>(now.words[game.schema().last_mover]) - 1);
      },
      [&](const Blocked&) { return flag(blocked); },
      [&](const Times& it) {
        const History& history = game.histories[it.history];
        return of(game::times_recorded(game.description, now.words.data(), history_, history.index,
                                       key(history, at)));
      },
      [&](const Logic& it) { return logic(it, at); },
      [&](const Arithmetic& it) {
        return of(computed(it.operation, number(it.left, at), number(it.right, at)));
      },
      [&](const Equal& it) { return flag(number(it.left, at) == number(it.right, at)); },
      [&](const Less& it) { return flag(number(it.left, at) < number(it.right, at)); },
      [&](const First& it) { return only(sole_cell(term, it.cells, at)); },
      [&](const Any& it) { return flag(!cells(it.cells, at).empty()); },
      [&](const Count& it) { return of(cells(it.cells, at).count()); },
      [&](const Conditional& it) { return value(holds(it.condition, at) ? it.then : it.otherwise, at); },
      [&](const Walk& it) {
        const CellSet from = cells(it.from, at);
        return Value{it.picks ? picks(it.path, from, game.geometry.all, at) : walk(it.path, from, false, at)};
      },
      [&](const Gather& it) { return gather(it, at); },
      [&](const LookAhead& it) { return look_ahead(*term, *it.block, at); },
      [&](const Elsewhen& it) { return elsewhen(it, at); });
}

Value Evaluator::stored(const Term* term, const Stored& read, const Environment& at) {
  const abi::Slot& slot = game.schema().slots[read.slot];
  if (read.at != nullptr) {
    const std::int64_t bits = at.now->bits_at(slot, sole_cell(term, read.at, at));
    return slot.holds_cells() ? only(static_cast<int>(bits) - 1) : of(slot.minimum + bits);
  }
  const int offset = slot.offset(read.copy);
  return slot.holds_cells() ? Value{at.now->cells(offset)}
                            : of(static_cast<std::int64_t>(at.now->words[offset]));
}

Value Evaluator::logic(const Logic& logic, const Environment& at) {
  const bool of_sets = logic.left->sort == Sort::cells;
  const Value left = value(logic.left, at);
  switch (logic.connective) {
    case Connective::unite:
      return of_sets ? Value{left.cells | cells(logic.right, at)}
                     : flag(left.number != 0 || holds(logic.right, at));
    case Connective::intersect:
      return of_sets ? Value{left.cells & cells(logic.right, at)}
                     : flag(left.number != 0 && holds(logic.right, at));
    case Connective::except: break;
  }
  return of_sets ? Value{left.cells - cells(logic.right, at)}
                 : flag(left.number != 0 && !holds(logic.right, at));
}

Value Evaluator::gather(const Gather& gather, const Environment& at) {
  Value all;
  cells(gather.over, at).for_each([&](int bit) {
    locals_[gather.local] = only(bit);
    const Value each = value(gather.each, at);
    all.cells |= each.cells;
    all.number += each.number;
  });
  return all;
}

Value Evaluator::look_ahead(const Term& term, const Block& block, const Environment& at) {
  if (term.sort == Sort::flag) return flag(is_possible(*this, block, *at.now, &at));
  Value all = term.sort == Sort::number ? of(term.range.low) : Value();
  const auto collect = [&](const Run& run) {
    all.cells |= run.yielded;
    all.number = std::max(all.number, run.greatest_yielded);
    return true;
  };
  for_each_run(*this, block, *at.now, collect, &at);
  return all;
}

// Each way of making a move `with most` asks about all the others, and few ask a new question.
Value Evaluator::before_the_move(const Term& term, const Environment& at) {
  const Environment then{at.before, at.before, &at};
  if (!is<LookAhead>(term)) return value(&term, then);
  const auto [found, is_new] = questions_.try_emplace(&term);
  Question& question = found->second;
  if (is_new) {
    question.locals = free_variables(term);
    Traversal traversal;
    traversal.on_term = [&](const Term& part) {
      const auto* other = as<Elsewhen>(part);
      question.looks_outside |= other != nullptr && other->when == Elsewhen::When::outside;
      return true;
    };
    traversal.visit(term);
  }
  if (question.looks_outside) return value(&term, then);
  std::vector<std::uint64_t> key = at.before->words;
  key.push_back(blocked ? 1 : 0);
  for (const int local : question.locals) {
    key.push_back(locals_[local].number);
    for (int i = 0; i < game.geometry.words; ++i) key.push_back(locals_[local].cells.word(i));
  }
  if (!question.answers.contains(key)) question.answers[key] = value(&term, then);
  return question.answers.at(key);
}

Value Evaluator::elsewhen(const Elsewhen& elsewhen, const Environment& at) {
  switch (elsewhen.when) {
    case Elsewhen::When::before_the_move: return before_the_move(*elsewhen.value, at);
    case Elsewhen::When::at_start: {
      const Position start(game, game.description.start.data());
      return value(elsewhen.value, {&start, &start, &at});
    }
    case Elsewhen::When::outside: break;
  }
  const Environment* found = &at;
  for (int level = 0; level < elsewhen.levels; ++level) found = found->outer;
  return value(elsewhen.value, *found);
}

int Evaluator::sole_cell(const Term* reader, const Term* operand, const Environment& at) {
  const CellSet all = cells(operand, at);
  if (observer != nullptr && observer->read_several && all.count() > 1) observer->read_several(reader);
  return all.first();
}

std::vector<std::uint64_t> Evaluator::key(const History& history, const Environment& at) {
  std::vector<std::uint64_t> words;
  for (const Term* term : history.keys[at.now->turn()]) {
    const Value part = value(term, at);
    if (term->sort != Sort::cells) words.push_back(part.number);
    for (int i = 0; i < game.geometry.words && term->sort == Sort::cells; ++i)
      words.push_back(part.cells.word(i));
  }
  return words;
}

CellSet Evaluator::culprits(const Term* condition, bool wanted, const Environment& at) {
  if (holds(condition, at) == wanted) return {};
  if (const auto* any = as<Any>(*condition)) return cells(any->cells, at);
  const auto* logic = as<Logic>(*condition);
  if (logic == nullptr) return {};
  return culprits(logic->left, wanted, at) |
         culprits(logic->right, wanted != (logic->connective == Connective::except), at);
}

void Evaluator::assign(int local, Value value) {
  undo_.emplace_back(local, std::exchange(locals_[local], std::move(value)));
}

bool Evaluator::has_changed_since(std::size_t mark) const {
  std::map<int, const Value*> were;  // the oldest change of a variable says what it was
  for (std::size_t i = mark; i < undo_.size(); ++i) were.emplace(undo_[i].first, &undo_[i].second);
  return std::ranges::any_of(were, [&](const auto& was) { return *was.second != locals_[was.first]; });
}

void Evaluator::undo_to(std::size_t mark) {
  for (; undo_.size() > mark; undo_.pop_back()) locals_[undo_.back().first] = undo_.back().second;
}

// Forwards, the last cells of the matches that start in `from`; backwards, the starts of those that end
// there.
CellSet Evaluator::walk(const Path* path, const CellSet& from, bool backwards, const Environment& at) {
  CellSet reached;
  if (from.empty()) return reached;
  match(
      *path,
      [&](const model::Step& step) {
        const CellSet allowed = cells(step.onto, at);
        if (step.direction == in_place) {
          reached = from & allowed;
          return;
        }
        if (observer != nullptr) spend(from.count() / 4);
        const auto& directions = game.geometry.directions;
        const std::vector<int>& next =
            directions[backwards ? directions[step.direction].reverse : step.direction].next;
        from.for_each([&](int bit) {
          if (next[bit] != no_cell && allowed.contains(backwards ? bit : next[bit]))
            reached.insert(next[bit]);
        });
      },
      [&](const Sequence& it) {
        reached = from;
        for (std::size_t i = 0; i < it.parts.size(); ++i)
          reached = walk(it.parts[backwards ? it.parts.size() - 1 - i : i], reached, backwards, at);
      },
      [&](const Either& it) {
        for (const Path* part : it.parts) reached |= walk(part, from, backwards, at);
      },
      [&](const Some& it) {
        for (CellSet fresh = from; !fresh.empty(); reached |= fresh)
          fresh = walk(it.once, fresh, backwards, at) - reached;
      },
      [&](const Fork& it) {
        reached = walk(holds(it.condition, at) ? it.then : it.otherwise, from, backwards, at);
      });
  return reached;
}

// The picked cells of the matches that start in `from` and end in `goal`.
CellSet Evaluator::picks(const Path* path, const CellSet& from, const CellSet& goal, const Environment& at) {
  CellSet picked;
  if (!path->picks || from.empty() || goal.empty()) return picked;
  match(
      *path, [&](const model::Step&) { picked = walk(path, from, false, at) & goal; },
      [&](const Sequence& it) {
        std::vector<CellSet> starts = {from};
        starts.reserve(it.parts.size() + 1);
        for (const Path* part : it.parts) {
          starts.push_back(walk(part, starts.back(), false, at));
          if (starts.back().empty()) return;
        }
        CellSet ends = goal & starts.back();
        for (std::size_t i = it.parts.size(); i-- > 0;) {
          picked |= picks(it.parts[i], starts[i], ends, at);
          ends = walk(it.parts[i], ends, true, at);
        }
      },
      [&](const Either& it) {
        for (const Path* part : it.parts) picked |= picks(part, from, goal, at);
      },
      [&](const Some& it) {
        picked = picks(it.once, from | walk(path, from, false, at), goal | walk(path, goal, true, at), at);
      },
      [&](const Fork& it) {
        picked = picks(holds(it.condition, at) ? it.then : it.otherwise, from, goal, at);
      });
  return picked;
}

}  // namespace gamec::interpret
