#include "symbolic/tabulation.h"

#include <set>

#include "ir/budget.h"
#include "ir/evaluate.h"

namespace gamec::symbolic {
namespace {

using Words = std::span<const std::uint64_t>;

bool depends_only_on(const ir::Graph& graph, ir::Value value, ir::Value cell) {
  return std::ranges::all_of(
      value->scopes, [&](int scope) { return scope == cell->scopes[0] || !graph.has_parameters(scope); });
}

// The one chosen cell through which a value depends on anything but `cell`, or null.
ir::Value other_cell(const ir::Graph& graph, ir::Value value, ir::Value cell) {
  ir::Value found = nullptr;
  std::set<ir::Value> seen;
  for (ir::Values open = {value}; !open.empty();) {
    const ir::Value node = open.back();
    open.pop_back();
    if (depends_only_on(graph, node, cell) || !seen.insert(node).second) continue;
    const bool is_chosen = node->op == ir::Op::assume && node->single && node->nonempty;
    if (is_chosen && !node->depends_on(cell->scopes[0]) && (found == nullptr || found == node)) {
      found = node;
    } else if (node->op == ir::Op::parameter || node->op == ir::Op::assume) {
      return nullptr;
    } else {
      open.insert(open.end(), node->operands.begin(), node->operands.end());
    }
  }
  return found;
}

// Visits each way of giving each input one of its cells. False if that takes too long.
bool for_each_way(ir::Graph& graph, const ir::Values& inputs, ir::Value value,
                  const std::function<void(const std::vector<int>& bits, Words result)>& visit) try {
  ir::Evaluator evaluator(graph, inputs, {value});
  evaluator.patience = costs::most_tabulating_passes;
  std::vector<int> bits;
  std::vector<std::uint64_t> words(inputs.size() * graph.words());
  const std::function<void()> go_on = [&] {
    if (bits.size() == inputs.size()) return visit(bits, evaluator.run(words));
    inputs[bits.size()]->bound.for_each([&](int bit) {
      std::uint64_t& word = words[(bits.size() * graph.words()) + (bit / 64)];
      word = std::uint64_t{1} << (bit % 64);
      bits.push_back(bit);
      go_on();
      bits.pop_back();
      word = 0;
    });
  };
  go_on();
  graph.note(ir::Strategy::board_tabulated);
  return true;
} catch (const ir::TooLarge&) {
  return false;
}

}  // namespace

ir::Value cells_where(ir::Graph& graph, ir::Value cell, ir::Value flag) {
  if (depends_only_on(graph, flag, cell)) {
    CellSet holding;
    const auto note = [&](const std::vector<int>& bits, Words holds) {
      if (holds[0] != 0) holding.insert(bits[0]);
    };
    return for_each_way(graph, {cell}, flag, note) ? graph.cells(holding) : nullptr;
  }
  const ir::Value other =
      graph.board().count() <= costs::most_cells_in_pairs ? other_cell(graph, flag, cell) : nullptr;
  ir::Relation ways;
  const auto note = [&](const std::vector<int>& bits, Words holds) {
    if (holds[0] != 0) ways.shifts[bits[1] - bits[0]].insert(bits[0]);
  };
  return other != nullptr && for_each_way(graph, {other, cell}, flag, note)
             ? graph.step(other, graph.intern(ways))
             : nullptr;
}

std::optional<ir::Relation> relation_of(ir::Graph& graph, ir::Value cell, ir::Value set) {
  ir::Relation ways;
  const auto note = [&](const std::vector<int>& bits, Words cells) {
    CellSet(cells).for_each([&](int to) { ways.shifts[to - bits[0]].insert(bits[0]); });
  };
  if (!depends_only_on(graph, set, cell) || !for_each_way(graph, {cell}, set, note)) return std::nullopt;
  return ways;
}

std::optional<std::map<int, std::int64_t>> numbers_of(ir::Graph& graph, ir::Value cell, ir::Value number) {
  std::map<int, std::int64_t> all;
  const auto note = [&](const std::vector<int>& bits, Words result) {
    all[bits[0]] = static_cast<std::int64_t>(result[0]);
  };
  if (!depends_only_on(graph, number, cell) || !for_each_way(graph, {cell}, number, note))
    return std::nullopt;
  return all;
}

}  // namespace gamec::symbolic
