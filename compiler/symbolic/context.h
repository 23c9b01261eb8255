// What running the rules on values of the IR, instead of on a position, works with.
#pragma once

#include <optional>
#include "symbolic/filters.h"
#include "symbolic/outlines.h"
#include "symbolic/position.h"
#include "symbolic/suspects.h"

namespace gamec::symbolic {

// The positions that a term is read against.
struct Environment {
  const Position* now = nullptr;
  const Position* before = nullptr;
  const Environment* outer = nullptr;
  Value blocked = nullptr;
};

using Locals = std::map<int, Value>;

// One choice of a shape of code.
struct Decision {
  Strategy strategy = Strategy::last_cell_as_set;
  Span place;
  std::string_view reason;  // `translatable` if it can be slow
  bool is_slow = false;     // a quicker shape was tried, and did not fit
  int rule = abi::absent;   // in which the place lies

  auto operator<=>(const Decision&) const = default;
};

struct Context {
  // Works out `possible` or `collect`, which takes a plan and its code.
  using LookAhead = Value (*)(Context&, const model::Term&, const Environment&, const Locals&);

  Context(const model::Game& game, ir::Graph& graph, LookAhead look_ahead, bool compact)
      : game(game),
        schema(game.schema()),
        graph(graph),
        positions(game, graph),
        filters(graph),
        suspicions(graph),
        look_ahead(look_ahead),
        compact(compact) {
    for (const model::Direction& way : game.geometry.directions)
      directions.push_back(graph.intern(ir::Relation::from_successors(way.next)));
  }

  const model::Game& game;
  const abi::Schema& schema;
  ir::Graph& graph;
  Positions positions;
  Filters filters;
  Suspicions suspicions;
  const LookAhead look_ahead;
  const bool compact;           // less code is worth more than speed
  std::vector<int> directions;  // the relation of each
  std::map<const std::vector<CellSet>*, int> shape_tables;
  std::optional<Outlines> outlines;  // once a plan needs them

  Span place;                                   // of the rule that is being run
  std::vector<Decision>* slow_spots = nullptr;  // set while a plan is being explained

  void fall_back(Strategy strategy, std::string_view reason) {
    graph.note(strategy);
    if (slow_spots != nullptr) slow_spots->push_back({strategy, place, reason, true, graph.origin});
  }
};

}  // namespace gamec::symbolic
