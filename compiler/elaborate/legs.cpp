#include "elaborate/legs.h"

#include "base/limits.h"
#include "elaborate/expressions.h"
#include "elaborate/lists.h"
#include "elaborate/routes.h"
#include "elaborate/values.h"
#include "i18n/tr.h"
#include "model/parts.h"

namespace gamec::elaborate {
namespace {

bool has_edge(const Path* items) {
  const auto* step = as<model::Step>(*items);
  return step != nullptr ? step->direction == unaimed_edge
                         : std::ranges::any_of(parts_of(*items).paths, has_edge);
}

// A path or directions may turn between repetitions; anything else is part of one leg.
Value repeatable(Job& job, const Value& operand) {
  if (operand.type == Type::path || operand.type == Type::directions) return of(path(job, operand));
  return {.type = Type::item, .path = item(job, operand)};
}

const Path* at_line_end(Job& job, int direction) {
  return job.terms.step(model::in_place, job.terms.cells(job.draft.board->line_ends(direction)));
}

// A leg in a loop or a definition is written out many times, and one use that can match is enough.
void note_use(Job& job, const Value& ways, bool is_excused) {
  const board::Board& board = *job.draft.board;
  const auto leads_somewhere = [&](const Value& way) {
    return way.index == model::in_place || board.line_ends(way.index) != board.direction(way.index).cells;
  };
  if (is_excused || std::ranges::any_of(*ways.members, leads_somewhere)) {
    job.idle_legs[ways.span].reset();
  } else if (ways.span.source == job.symbols.title.source && !job.idle_legs.contains(ways.span)) {
    job.idle_legs[ways.span] = job.report.traced(
        {Severity::warning, "path-never-matches", ways.span,
         tr("no line of this board runs this way, so the path never matches"),
         board.sketch().is_triangular()
             ? tr("its lines run east, northeast and northwest, and back")
             : tr("`points` has only rows and columns; `squares` and `with_diagonals` add the diagonals")});
  }
}

// The matches that enter at least one of the cells.
const Path* touching(Job& job, const Path* items, const Term* cells) {
  Terms& terms = job.terms;
  job.budget.spend(job.symbols.title);
  const auto touch = [&](const Path* part) { return touching(job, part, cells); };
  std::vector<const Path*> ways;
  return match(
      *items,
      [&](const model::Step& step) {
        return step.onto == nullptr
                   ? terms.never()
                   : terms.step(step.direction, terms.intersect(cells, step.onto), items->picks);
      },
      [&](const model::Fork& fork) {
        return terms.choice(fork.condition, touch(fork.then), touch(fork.otherwise));
      },
      [&](const model::Some& some) {
        return terms.sequence({terms.maybe(items), touch(some.once), terms.maybe(items)});
      },
      [&](const model::Either& either) {
        std::ranges::transform(either.parts, std::back_inserter(ways), touch);
        return terms.either(ways);
      },
      [&](const model::Sequence& sequence) {
        for (std::size_t i = 0; i < sequence.parts.size(); ++i) {
          std::vector<const Path*> parts = sequence.parts;
          parts[i] = touch(parts[i]);
          ways.push_back(terms.sequence(parts));
        }
        return terms.either(ways);
      });
}

// A match that may start anywhere does not step onto its first cell, but stands there.
struct Anchored {
  const Path* begun = nullptr;    // the matches that have reached their first cell
  const Path* waiting = nullptr;  // the tests that the others make of it
};

Anchored anchored(Job& job, const Path* items, int direction) {
  Terms& terms = job.terms;
  job.budget.spend(job.symbols.title);
  const auto anchor = [&](const Path* part) { return anchored(job, part, direction); };
  return match(
      *items,
      [&](const model::Step& step) -> Anchored {
        if (step.onto != nullptr)
          return {terms.step(model::in_place, step.onto, items->picks), terms.never()};
        return {terms.never(), at_line_end(job, job.draft.board->direction(direction).reverse)};
      },
      [&](const model::Sequence& sequence) {
        Anchored all{terms.never(), terms.stay()};
        for (const Path* part : sequence.parts) {
          const Anchored next = all.waiting->is_never() ? Anchored{all.waiting, all.waiting} : anchor(part);
          all = {terms.either({terms.sequence({all.begun, part}), terms.sequence({all.waiting, next.begun})}),
                 terms.sequence({all.waiting, next.waiting})};
        }
        return all;
      },
      [&](const model::Either& either) -> Anchored {
        std::vector<const Path*> begun;
        std::vector<const Path*> waiting;
        for (const Path* part : either.parts) {
          const Anchored one = anchor(part);
          begun.push_back(one.begun);
          waiting.push_back(one.waiting);
        }
        return {terms.either(begun), terms.either(waiting)};
      },
      [&](const model::Some& some) -> Anchored {
        const Anchored once = anchor(some.once);
        return {terms.sequence({once.begun, terms.maybe(items)}), once.waiting};
      },
      [&](const model::Fork& fork) -> Anchored {
        const Anchored then = anchor(fork.then);
        const Anchored otherwise = anchor(fork.otherwise);
        return {terms.choice(fork.condition, then.begun, otherwise.begun),
                terms.choice(fork.condition, then.waiting, otherwise.waiting)};
      });
}

}  // namespace

const Path* aimed(Job& job, const Path* items, int direction) {
  return job.terms.mapped(items, [&](const model::Step& step, bool picks) {
    if (step.direction == unaimed_edge) return at_line_end(job, direction);
    return job.terms.step(step.direction == unaimed ? direction : step.direction, step.onto, picks);
  });
}

Value quantified(Job& job, const ast::Quantified& written, const Context& context) {
  Value result = repeatable(job, evaluate(job, *written.operand, context));
  switch (written.quantifier) {
    case ast::Quantifier::maybe: result.path = job.terms.maybe(result.path); break;
    case ast::Quantifier::some: result.path = job.terms.some(result.path); break;
    case ast::Quantifier::pick:
      result.path = job.terms.mapped(result.path, [&](const model::Step& step, bool) {
        return job.terms.step(step.direction, step.onto, step.onto != nullptr);
      });
  }
  return result;
}

Value counted(Job& job, const ast::Counted& written, const Context& context) {
  const Value operand = evaluate(job, *written.operand, context);
  const Value count = evaluate(job, *written.count, context);
  // So many kinds may be cells on a path or things in a pile, which only their use tells.
  const Values things = operand.type == Type::list && !operand.members->empty()
                            ? Values{operand.members->front()}
                            : Values{operand};
  const Type type = things[0].type;
  const bool are_kinds = (type == Type::piece || type == Type::player) && count.type == Type::number;
  const bool is_path_too = are_kinds && !context.names_kinds && !job.description.board.is_absent;
  if (type == Type::number || type == Type::word || type == Type::range || type == Type::flag ||
      (are_kinds && !is_path_too))
    return of(Type::list, multiset(job, weighted(job, operand, count)));
  Value result = repeatable(job, operand);
  if (are_kinds && count.term->range.high > 0)
    result.members = std::make_shared<const Values>(multiset(job, weighted(job, operand, count)));
  const Term* least = count.type == Type::range ? count.term : term(job, count, Type::number);
  const Term* most = count.type == Type::range ? count.last : least;
  if (most->range.high > limits::path_repetitions) {
    job.report.fail("too-many-steps", count.span, tr("this can be more than {}", limits::path_repetitions),
                    tr("use `some` for any number of steps, or bound it with `min`"));
  }
  if (most->range.high < std::max<std::int64_t>(least->range.low, 0))
    job.report.fail("empty-range", count.span, tr("no number of steps fits this"));
  job.budget.spend(count.span, most->range.high);
  result.path = job.terms.repeated(result.path, least, most);
  return result;
}

Value leg(Job& job, const ast::Leg& written, const Span& span, const Context& context) {
  Terms& terms = job.terms;
  const Value ways = evaluate(job, *written.directions, context);
  if (ways.type != Type::directions && ways.type != Type::corner) fail_type(job, ways, Type::directions);
  the_board(job, span);
  std::vector<const Path*> items;
  for (const ast::Expression& one : written.items) {
    items.push_back(item(job, evaluate(job, one, context)));
    if (items.size() > 1 && items.size() < written.items.size() && has_edge(items.back()))
      job.report.fail("edge-in-middle", one.span,
                      tr("nothing lies beyond the edge, so it can only begin or end a leg"));
  }
  const Path* pattern = terms.sequence(items);
  if (ways.type == Type::corner) return {.type = Type::corner, .path = pattern, .index = ways.index};
  Values legs;
  std::vector<const Path*> aimed_legs;
  std::set<int> routes;
  for (const Value& way : *ways.members) {
    legs.push_back(
        {.type = Type::item, .guard = way.guard, .path = pattern, .index = way.index, .route = way.route});
    if (way.route != abi::absent && !routes.insert(way.route).second) continue;
    const Path* whole = way.route == abi::absent
                            ? aimed(job, pattern, way.index)
                            : along_route(job, pattern, job.draft.routes[way.route], span);
    aimed_legs.push_back(terms.choice(guard_of(job, way), whole, terms.never()));
    job.budget.spend(span);
  }
  const auto* named = as<ast::Call>(*written.directions);
  note_use(job, ways, (named != nullptr && context.find(named->name.text) != nullptr) || has_edge(pattern));
  Value result = of(terms.either(aimed_legs));
  result.members = std::make_shared<const Values>(std::move(legs));
  return result;
}

Value through(Job& job, const Term* wanted, const Value& legs) {
  Terms& terms = job.terms;
  if (legs.type != Type::path || legs.members == nullptr ||
      std::ranges::any_of(*legs.members, [](const Value& leg) {
        return leg.index == model::in_place || leg.route != abi::absent;
      })) {
    job.report.fail("through-needs-legs", legs.span,
                    tr("`through` needs straight legs, such as `lines[mine, pick enemy, mine]`"),
                    tr("legs may be joined by `or`, but not by `then`"));
  }
  const bool is_everywhere = wanted->is_constant() && wanted->cells() == job.game.geometry.all;
  std::vector<const Path*> matches;
  for (const Value& leg : *legs.members) {
    const Path* begun =
        anchored(job, is_everywhere ? leg.path : touching(job, leg.path, wanted), leg.index).begun;
    const Path* on_line =
        terms.step(model::in_place, terms.cells(job.draft.board->direction(leg.index).cells));
    matches.push_back(terms.choice(guard_of(job, leg),
                                   terms.sequence({on_line, aimed(job, begun, leg.index)}), terms.never()));
  }
  return of(Type::cells, terms.walk(terms.anywhere(), terms.either(matches)));
}

}  // namespace gamec::elaborate
