// Makes the nodes of the set IR. Equal nodes are made once, and each is simplified as it is made.
#pragma once

#include <concepts>
#include <deque>
#include <functional>
#include <map>
#include <unordered_map>
#include <unordered_set>

#include "ir/node.h"
#include "ir/relation.h"
#include "ir/strategy.h"

namespace gamec::ir {

class Graph {
 public:
  Graph(CellSet all, int words);
  Graph(const Graph&) = delete;
  Graph& operator=(const Graph&) = delete;
  ~Graph() = default;

  [[nodiscard]] const CellSet& board() const { return all_; }
  [[nodiscard]] int words() const { return words_; }
  [[nodiscard]] int size() const { return static_cast<int>(nodes_.size()); }

  Value cells(const CellSet& cells);
  Value all() { return cells(all_); }
  Value none() { return cells({}); }
  Value number(std::int64_t value);
  Value flag(bool value);
  Value start_order();
  Value nothing(Type type);

  int new_scope() { return ++scopes_; }
  Value parameter(int scope, Type type, Facts facts);
  Value parameter(int scope, Type type) { return parameter(scope, type, unknown()); }
  [[nodiscard]] bool has_parameters(int scope) const { return bound_scopes_.contains(scope); }
  [[nodiscard]] Facts unknown() const { return {all_}; }

  // Facts from outside. The first holds only where the result is used; the others hold everywhere.
  Value member_of(Value cell, Value set);
  Value settled(Value value, Facts facts);  // already worked out, so it costs nothing
  void assume_partition(std::span<Value> owners, std::span<Value> kinds);
  Value assume_again(Value assumption, Value value);

  // Marks the node itself, so that every rule that names the same set learns it. It must therefore follow
  // from the node's operands alone. What rests on a condition around one use needs `member_of`.
  void assume_single(Value set);
  void guess_scarce(Value set);

  // sets.cpp
  Value unite(Value a, Value b);
  Value intersect(Value a, Value b);
  Value except(Value a, Value b);
  Value complement(Value a) { return except(a->type == Type::flag ? flag(true) : all(), a); }
  Value select(Value condition, Value a, Value b);
  Value step(Value a, int relation);
  Value ray(Value from, Value over, const std::vector<int>& relations);
  Value fill(Value from, Value over, int relation);
  Value first(Value a);
  Value nth(Value a, Value index);
  Value cell(Value code);
  Value code(Value cell);  // the bit plus one, or 0
  Value any(Value a);
  Value count(Value a);
  Value same(Value a, Value b);

  bool lies_within(Value a, Value b) { return formulas_.except(a->formula, b->formula) == Formulas::never; }

  // integers.cpp
  Value arithmetic(Op op, Value a, Value b);
  Value arithmetic(Op op, Value a, std::integral auto b) { return arithmetic(op, a, number(b)); }
  Value add(Value a, Value b) { return arithmetic(Op::add, a, b); }
  Value add(Value a, std::integral auto b) { return arithmetic(Op::add, a, b); }
  Value equal(Value a, Value b);
  Value equal(Value a, std::integral auto b) { return equal(a, number(b)); }
  Value less(Value a, Value b);
  Value as_integer(Value flag) { return select(flag, number(1), number(0)); }

  // control.cpp
  Value buffer(std::int64_t words);
  Value load(Type type, Value order, Value address, std::int64_t offset) {
    return make(Op::load, type, {order, address}, offset);
  }
  Value store(Value order, Value address, std::int64_t offset, Value value) {
    return make(Op::store, Type::order, {order, address, value}, offset);
  }
  Value after(Value value, const Values& earlier);
  Values branch(Value condition, const Values& then, const Values& otherwise);
  Values loop(int scope, const Values& parameters, const Values& firsts, const Values& nexts, Value go_on,
              bool uniform = false);
  Value function(const Values& parameters, const Values& results);
  Values call(Value function, const Values& arguments);
  Value result(Value tuple, std::size_t index);

  // `body` turns the values of one pass into those of the next, and says whether there is another.
  // The first values are a copy, as the body may well change what they came from.
  using Body = std::function<Value(Values&)>;
  Values repeat(Values firsts, const Body& body, bool uniform = false);

  // Like `repeat`, once for each cell of a set. `body` may return null to go on.
  using CellBody = std::function<Value(Value cell, Values&)>;
  Values each_cell(Value set, Values firsts, const CellBody& body);

  // Any node, through the function above that makes its kind.
  Value make(Op op, Type type, const Values& operands, std::int64_t immediate = 0);

  int intern(const Relation& relation);
  [[nodiscard]] const Relation& relation(std::int64_t index) const { return relations_[index].relation; }
  [[nodiscard]] bool is_straight(std::int64_t index) const { return relations_[index].is_straight; }
  int reversed(std::int64_t relation);
  [[nodiscard]] const std::vector<int>& relation_list(std::int64_t index) const { return lists_[index]; }
  [[nodiscard]] std::size_t relation_count() const { return relations_.size(); }
  [[nodiscard]] std::size_t relation_list_count() const { return lists_.size(); }

  // Words of constant data: a set or an integer for each entry.
  int add_table(std::vector<std::uint64_t> words);
  [[nodiscard]] const std::vector<std::uint64_t>& table(std::int64_t index) const { return tables_[index]; }
  [[nodiscard]] std::size_t table_count() const { return tables_.size(); }

  // After this no older node stands in for a new one, so what a pass has replaced cannot come back.
  void forget_older_nodes() { by_formula_.clear(); }

  // Grows with each request for a ray, fill or loop, so a caller can tell whether some work was heavy.
  int heavy_requests = 0;

  int origin = -1;  // of the nodes that are made now

  Strategies strategies;
  void note(Strategy strategy) { strategies.set(static_cast<std::size_t>(strategy)); }

 private:
  struct KnownRelation {
    Relation relation;
    bool is_function = false;
    bool is_straight = false;  // one to one and without a cycle, so a ray along it ends
    int reverse = -1;
  };
  struct Key {
    Op op;
    Type type;
    Values operands;
    std::int64_t immediate;
    bool operator==(const Key&) const = default;
  };
  struct KeyHash {
    std::size_t operator()(const Key& key) const;
  };
  static constexpr Formula fresh = -1;

  Value find(Op op, Type type, const Values& operands, std::int64_t immediate) const;
  Node& create(Op op, Type type, const Values& operands, std::int64_t immediate, Facts facts,
               Formula formula = fresh);
  Value node(Op op, Type type, const Values& operands, std::int64_t immediate, Facts facts,
             Formula formula = fresh);
  Value boolean(Op op, const Values& operands, Facts facts, Formula formula);
  Value as_seen_within(Value set, Value window);
  Value compared_counts(Op op, Value a, Value b);
  Formula part_of(Value set) { return formulas_.both(formulas_.variable(), set->formula); }

  CellSet all_;
  int words_;
  int scopes_ = 0;
  std::unordered_set<int> bound_scopes_;
  std::deque<Node> nodes_;
  Formulas formulas_;
  std::unordered_map<Key, Value, KeyHash> known_;
  std::unordered_multimap<Formula, Value> by_formula_;
  std::map<CellSet, Value> constants_;
  std::deque<KnownRelation> relations_;
  std::map<Relation, int> relation_indices_;
  std::deque<std::vector<int>> lists_;
  std::deque<std::vector<std::uint64_t>> tables_;
};

// While it lasts, new nodes have this origin, if it is one.
class Attribution {
 public:
  Attribution(Graph& graph, int origin) : graph_(graph), outer_(graph.origin) {
    if (origin >= 0) graph.origin = origin;
  }
  Attribution(const Attribution&) = delete;
  Attribution& operator=(const Attribution&) = delete;
  ~Attribution() { graph_.origin = outer_; }

 private:
  Graph& graph_;
  int outer_;
};

// The result of an operation from `add` to `less`.
std::int64_t fold(Op op, std::int64_t a, std::int64_t b);

// The value without what is assumed of it.
inline Value bare(Value value) { return value->op == Op::assume ? bare(value->a()) : value; }

}  // namespace gamec::ir
