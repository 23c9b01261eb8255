// Looks up a costly set that depends on two cells and the board alone, such as the cells between them.
#include <set>

#include "base/costs.h"
#include "ir/evaluate.h"
#include "ir/rewrite.h"
#include "optimise/optimise.h"

namespace gamec::optimise {
namespace {

using ir::Op;
using ir::Value;
using ir::Values;

constexpr int entries_for_a_cell = 65;  // the last is for no cell

class PairFinder {
 public:
  // The single cells that a value is made from by steps, rays and logic; more than two if it is not.
  const Values& cells_of(Value value) {
    if (const auto known = cells_.find(value); known != cells_.end()) return known->second;
    const bool is_plain = value->op == Op::constant || value->op == Op::step || value->op == Op::ray ||
                          value->op == Op::any || value->op == Op::unite || value->op == Op::intersect ||
                          value->op == Op::except || value->op == Op::select;
    Values found = is_plain ? Values() : Values(3);
    for (std::size_t i = 0; i < value->operands.size() && found.size() <= 2; ++i) {
      for (const Value cell : cells_of(value->operands[i])) {
        if (cell == nullptr || std::ranges::count(found, cell) == 0) found.push_back(cell);
      }
    }
    if (found.size() > 2) found = value->single ? Values{value} : Values(3);
    return cells_[value] = found;
  }

  // How many nodes lie between a value and its cells.
  int size_of(Value value) {
    std::set<Value> seen(cells_of(value).begin(), cells_of(value).end());
    for (Values open = {value}; !open.empty();) {
      const Value node = open.back();
      open.pop_back();
      if (!node->is_constant() && seen.insert(node).second)
        open.insert(open.end(), node->operands.begin(), node->operands.end());
    }
    return static_cast<int>(seen.size());
  }

 private:
  std::unordered_map<Value, Values> cells_;
};

int table_of(ir::Graph& graph, const Values& cells, Value set) {
  ir::Evaluator evaluator(graph, cells, {set});
  const auto cell = [&](int bit) { return bit < 64 ? (std::uint64_t{1} << bit) & graph.board().word(0) : 0; };
  std::vector<std::uint64_t> words;
  for (int one = 0; one < entries_for_a_cell; ++one) {
    for (int other = 0; other < entries_for_a_cell; ++other)
      words.push_back(evaluator.run(std::array{cell(one), cell(other)})[0]);
  }
  return graph.add_table(std::move(words));
}

}  // namespace

ir::Entry tabulate_pairs(ir::Graph& graph, const ir::Entry& entry, const Options& /*options*/) {
  if (graph.words() > 1) return entry;
  PairFinder finder;
  return ir::Rewriter::apply(graph, entry, [&](Value node, ir::Rewriter& rewrite) -> Value {
    if (node->type != ir::Type::set) return nullptr;
    const Values cells = finder.cells_of(node);
    if (cells.size() != 2 || finder.size_of(node) < costs::fewest_paired_nodes) return nullptr;
    graph.note(ir::Strategy::pair_from_table);
    const auto bit = [&](Value cell) { return graph.make(Op::bit, ir::Type::integer, {rewrite(cell)}); };
    const Value row = graph.arithmetic(Op::multiply, bit(cells[0]), entries_for_a_cell);
    return graph.make(Op::lookup, ir::Type::set, {graph.add(row, bit(cells[1]))},
                      table_of(graph, cells, node));
  });
}

}  // namespace gamec::optimise
