#include "symbolic/walks.h"

#include <optional>

#include "base/costs.h"
#include "i18n/tr.h"
#include "model/parts.h"
#include "symbolic/sight_line.h"

namespace gamec::symbolic {
namespace {

using namespace model;

struct Walker {
  Context& context;
  ir::Graph& graph;
  const ReadTerm& read;

  int relation(int direction, bool backwards) {
    return backwards ? graph.reversed(context.directions[direction]) : context.directions[direction];
  }

  // Forwards, the last cells of the matches that start in `from`; backwards, the starts of those that end
  // there.
  Value walk(const Path* path, Value from, bool backwards) {
    if (from->is_nothing()) return from;
    return match(
        *path,
        [&](const Step& it) {
          const Value onto = read(it.onto);
          if (it.direction == in_place) return graph.intersect(from, onto);
          const int way = relation(it.direction, backwards);
          return backwards ? graph.step(graph.intersect(from, onto), way)
                           : graph.intersect(graph.step(from, way), onto);
        },
        [&](const Sequence&) {
          std::vector<const Path*> parts;
          add_parts(path, parts);
          if (backwards) std::ranges::reverse(parts);
          return in_turn(parts, from, backwards);
        },
        [&](const Either& it) {
          Value reached = graph.none();
          for (const Path* part : it.parts) reached = graph.unite(reached, walk(part, from, backwards));
          return reached;
        },
        [&](const Some& it) { return some(it.once, from, backwards); },
        [&](const Fork& it) {
          return either_side(graph, read(it.condition),
                             [&](bool then) { return walk(then ? it.then : it.otherwise, from, backwards); });
        });
  }

  static void add_parts(const Path* path, std::vector<const Path*>& parts) {
    if (!is<Sequence>(*path)) return parts.push_back(path);
    for (const Path* part : as<Sequence>(*path)->parts) add_parts(part, parts);
  }

  // A long repetition becomes a loop, which stops once the walk has died out.
  Value in_turn(std::span<const Path* const> parts, Value from, bool backwards) {
    while (!parts.empty() && !from->is_nothing()) {
      const auto [period, times] = repetition_in(parts);
      if (times == 1) {
        from = walk(parts[0], from, backwards);
      } else {
        graph.note(Strategy::walk_counted_in_loop);
        from = graph.repeat({from, graph.number(times)}, [&, once = parts.first(period)](Values& now) {
          now = {in_turn(once, now[0], backwards), graph.add(now[1], -1)};
          return graph.intersect(graph.less(graph.number(0), now[1]), graph.any(now[0]));
        })[0];
      }
      parts = parts.subspan(period * times);
    }
    return from;
  }

  // How many parts come again at the front, and how often. Once, unless they are too many to write out.
  static std::pair<std::size_t, std::int64_t> repetition_in(std::span<const Path* const> parts) {
    for (std::size_t period = 1; period <= costs::most_unrolled_legs && 2 * period <= parts.size();
         ++period) {
      const std::size_t alike = std::ranges::mismatch(parts.subspan(period), parts).in1 - parts.begin();
      if (alike / period > 1 && alike / period * period > costs::most_unrolled_legs)
        return {period, alike / period};
    }
    return {1, 1};
  }

  // The relation of a path that is one step onto one set, whichever way it goes.
  std::optional<std::pair<ir::Relation, Value>> single_step(const Path* path) {
    const std::vector<const Path*> parts = is<Either>(*path) ? as<Either>(*path)->parts : std::vector{path};
    ir::Relation ways;
    Value onto = nullptr;
    for (const Path* part : parts) {
      const auto* step = as<Step>(*part);
      if (step == nullptr || step->direction == in_place || (onto != nullptr && read(step->onto) != onto))
        return std::nullopt;
      onto = read(step->onto);
      ways = ways.joined(graph.relation(context.directions[step->direction]));
    }
    return std::pair(ways, onto);
  }

  Value some(const Path* once, Value from, bool backwards) {
    if (const auto step = single_step(once)) {
      const Value over = step->second;
      const int way = graph.intern(backwards ? step->first.reversed() : step->first);
      if (graph.is_straight(way)) {
        graph.note(Strategy::walk_as_ray);
        return backwards ? graph.ray(graph.intersect(from, over), over, {way})
                         : graph.intersect(graph.ray(from, over, {way}), over);
      }
      graph.note(Strategy::walk_as_fill);
      return backwards ? graph.step(graph.fill(graph.intersect(from, over), over, way), way)
                       : graph.fill(graph.intersect(graph.step(from, way), over), over, way);
    }
    context.fall_back(Strategy::walk_to_fixed_point,
                      translatable("what `some` repeats is more than one step onto one set"));
    return graph.repeat({graph.none(), from}, [&](Values& sets) {
      sets[1] = graph.except(walk(once, sets[1], backwards), sets[0]);
      sets[0] = graph.unite(sets[0], sets[1]);
      return graph.any(sets[1]);
    })[0];
  }

  // A row from one cell that must be closed by a cell of another sort is picked whole or not at all, so it
  // need not be walked backwards. Null for any other path.
  Value closed_row(const Step* once, Value from, Value goal) {
    if (!from->single || once == nullptr || once->direction == model::in_place || goal->op != Op::step)
      return nullptr;
    const int way = relation(once->direction, false);
    const Value over = read(once->onto);
    if (!graph.is_straight(way) || goal->immediate != graph.reversed(way) ||
        !graph.intersect(goal->a(), over)->is_nothing())
      return nullptr;
    graph.note(Strategy::closed_row);
    const ir::Relation& steps = graph.relation(way);
    const Value inner = graph.intersect(over, graph.cells(steps.sources() & steps.image(graph.board())));
    const Value row = graph.intersect(graph.ray(from, inner, {way}), inner);
    return graph.select(graph.any(graph.intersect(row, goal)), row, graph.none());
  }

  // The picked cells of the matches that start in `from` and end in `goal`.
  Value picks(const Path* path, Value from, Value goal) {
    Value picked = graph.none();
    if (!path->picks || from->is_nothing() || goal->is_nothing()) return picked;
    return match(
        *path, [&](const Step&) { return graph.intersect(walk(path, from, false), goal); },
        [&](const Sequence& it) {
          Values starts = {from};
          for (const Path* part : it.parts) starts.push_back(walk(part, starts.back(), false));
          if (starts.back()->is_nothing()) return picked;
          for (std::size_t i = it.parts.size(); i-- > 0;) {
            picked = graph.unite(picked, picks(it.parts[i], starts[i], goal));
            goal = walk(it.parts[i], goal, true);
          }
          return picked;
        },
        [&](const Either& it) {
          for (const Path* part : it.parts) picked = graph.unite(picked, picks(part, from, goal));
          return picked;
        },
        [&](const Some& it) {
          if (const Value row = closed_row(as<Step>(*it.once), from, goal)) return row;
          goal = graph.unite(goal, walk(path, goal, true));
          if (is<Step>(*it.once)) return graph.intersect(walk(path, from, false), goal);
          return picks(it.once, graph.unite(from, walk(path, from, false)), goal);
        },
        [&](const Fork& it) {
          return either_side(graph, read(it.condition),
                             [&](bool then) { return picks(then ? it.then : it.otherwise, from, goal); });
        });
  }
};

// The one direction of all a path's steps, if it has one.
std::optional<int> sole_direction(const Path* path) {
  if (const auto* step = as<Step>(*path)) return step->direction;
  std::optional<int> found;
  for (const Path* part : parts_of(*path).paths) {
    if (parts_of(*part).paths.empty() && !is<Step>(*part)) continue;
    const std::optional<int> own = sole_direction(part);
    if (!own || (found && found != own)) return std::nullopt;
    found = own;
  }
  return found;
}

Value walk_from_cell(Context& context, const Walk& walk, const Path* path, Value cell, const ReadTerm& read) {
  ir::Graph& graph = context.graph;
  const std::optional<int> direction = path->size <= costs::longest_leg ? sole_direction(path) : std::nullopt;
  if (const auto* either = as<Either>(*path); either != nullptr && !direction) {
    Value reached = graph.none();
    for (const Path* part : either->parts)
      reached = graph.unite(reached, walk_from_cell(context, walk, part, cell, read));
    return reached;
  }
  const bool is_straight =
      direction && direction != in_place && graph.is_straight(context.directions[*direction]);
  SightLine line(graph, cell, is_straight ? context.directions[*direction] : 0);
  const ReadTerm read_ahead = [&](const Term* term) {
    const Value value = read(term);
    return is_straight && value->type == Type::set ? line.seen(value) : value;
  };
  Walker walker{context, graph, read_ahead};
  return walk.picks ? walker.picks(path, cell, graph.all()) : walker.walk(path, cell, false);
}

}  // namespace

Value walk_from(Context& context, const Walk& walk, Value from, const ReadTerm& read) {
  ir::Graph& graph = context.graph;
  // As a choice it can be skipped, and tells a plan which pieces move alike.
  if (from->op == Op::intersect && from->a()->op == Op::assume && from->a()->single && from->a()->nonempty)
    return graph.select(graph.any(from), walk_from(context, walk, from->a(), read), graph.none());
  if (from->single && !from->is_constant()) return walk_from_cell(context, walk, walk.path, from, read);
  Walker walker{context, graph, read};
  return walk.picks ? walker.picks(walk.path, from, graph.all()) : walker.walk(walk.path, from, false);
}

}  // namespace gamec::symbolic
