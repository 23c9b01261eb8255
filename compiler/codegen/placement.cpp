#include "codegen/placement.h"

#include <unordered_map>

#include <set>
#include "base/costs.h"

namespace gamec::codegen {
namespace {

using ir::Op;
using ir::Value;

// Goes from users to operands, and finds the regions in which each node would be written.
class Placer {
 public:
  Placer(const ir::Values& roots, const ir::Values& nodes, std::int64_t most_copies) {
    for (const Value root : roots) wanted_[root].push_back(0);
    for (auto node = nodes.rbegin(); node != nodes.rend(); ++node) {
      const auto found = wanted_.find(*node);
      if (found == wanted_.end() || (*node)->operands.empty() || (*node)->op == Op::function) continue;
      std::vector<int> homes = outermost(std::move(found->second));
      std::int64_t copies = 0;
      for (const int home : homes) copies += stretches_[home].copies;
      int common = homes[0];
      for (const int home : homes) common = around(common, home);
      const bool is_free = (*node)->op == Op::assume || (*node)->op == Op::result;
      if (homes.size() > 1 && copies > most_copies && !is_free) {
        hoisted[stretches_[common].region].push_back(*node);
        homes = {common};
        copies = stretches_[common].copies;
      }
      total += is_free ? 0 : copies;
      ++placed;
      hand_down(*node, homes,
                {{*node},
                 common,
                 stretches_[common].depth + 1,
                 std::min<std::int64_t>(copies, costs::greatest_cost)});
    }
    for (auto& [region, own] : hoisted) std::ranges::reverse(own);
  }

  std::map<Region, ir::Values> hoisted;
  std::int64_t total = 0;  // of the copies
  std::int64_t placed = 0;

 private:
  struct Stretch {
    Region region;
    int parent = 0;
    int depth = 0;
    std::int64_t copies = 1;
  };

  void hand_down(Value node, const std::vector<int>& homes, Stretch inner) {
    const auto first = static_cast<int>(stretches_.size());
    const bool is_loop = node->op == Op::loop;
    for (; (is_loop || is_lazy(node)) && inner.region.side < 2; ++inner.region.side)
      stretches_.push_back(inner);
    const std::size_t run = std::max<std::size_t>((node->operands.size() - 1) / (is_loop ? 3 : 2), 1);
    for (std::size_t i = 0; i < node->operands.size(); ++i) {
      std::vector<int>& regions = wanted_[node->operands[i]];
      if (is_loop ? i == 0 || i > 2 * run : is_lazy(node) && i > 0) {
        regions.push_back(first + (!is_loop && (i > run || node->op == Op::unite) ? 1 : 0));
      } else {
        regions.insert(regions.end(), homes.begin(), homes.end());
      }
    }
  }

  [[nodiscard]] int around(int one, int other) const {
    while (one != other) {
      int& deeper = stretches_[one].depth > stretches_[other].depth ? one : other;
      deeper = stretches_[deeper].parent;
    }
    return one;
  }

  // What both sides of a choice need is written before it, and then serves every region within.
  [[nodiscard]] std::vector<int> outermost(std::vector<int> regions) const {
    std::set<int> all(regions.begin(), regions.end());
    for (auto at = all.rbegin(); at != all.rend(); ++at) {
      if (stretches_[*at].region.side == 1 && all.contains(*at - 1) &&
          stretches_[*at].copies == stretches_[stretches_[*at].parent].copies)
        all.insert(stretches_[*at].parent);
    }
    regions.clear();
    for (const int region : all) {
      int outer = region;
      while (outer > *all.begin() && (outer == region || !all.contains(outer)))
        outer = stretches_[outer].parent;
      if (outer == region || !all.contains(outer)) regions.push_back(region);
    }
    return regions;
  }

  std::vector<Stretch> stretches_ = {{}};  // each comes after its parent
  std::unordered_map<Value, std::vector<int>> wanted_;
};

}  // namespace

bool is_lazy(Value node) {
  return node->op == Op::select || node->op == Op::branch ||
         (node->type == ir::Type::flag &&
          (node->op == Op::unite || node->op == Op::intersect || node->op == Op::except) &&
          !node->a()->is_constant());
}

std::map<Region, ir::Values> hoisted_nodes(const ir::Values& roots, const ir::Values& nodes) {
  for (std::int64_t most = costs::most_copies_of_a_node;; most /= 2) {
    Placer placer(roots, nodes, most);
    if (most == 1 ||
        placer.total <= costs::spare_nodes + (placer.placed * costs::usual_copies_in_percent / 100))
      return std::move(placer.hoisted);
  }
}

}  // namespace gamec::codegen
