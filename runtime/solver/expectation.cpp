#include "solver/expectation.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

#include "abi/description.h"
#include "abi/engine.h"

namespace gamec::solver {
namespace {

constexpr double settled = 1e-13;  // a change in one sweep
constexpr double alike = 1e-9;
constexpr int most_sweeps = 1'000'000;
constexpr int most_restarts = 50;
constexpr std::uint64_t updates_between_pauses = 1 << 16;

// Works through the strongly connected components, the last first. Only within one is there any iteration.
class Expectations {
 public:
  using Node = std::uint32_t;

  Expectations(const Network& network, std::vector<double>& values, const std::function<bool()>& may_go_on)
      : network_(network),
        width_(2 * network.players),
        values_(values),
        may_go_on_(may_go_on),
        numbers_(network.deciders.size()),
        is_stalled_(numbers_.size()) {}

  // Tarjan's algorithm. A component's members are listed as they finish, which is a good order to update them
  // in.
  bool work_out() {
    struct Call {
      Node node;
      std::uint32_t edge;
      std::uint32_t low;
    };
    std::uint32_t count = numbers_[0] = 1;
    std::vector<Call> calls{{0, network_.starts[0], 1}};
    std::vector<Node> finished;
    while (!calls.empty()) {
      Call& call = calls.back();
      if (call.edge < network_.starts[call.node + 1]) {
        const Node next = network_.targets[call.edge++];
        if (numbers_[next] != 0) {
          call.low = std::min(call.low, numbers_[next]);
        } else {
          numbers_[next] = ++count;
          calls.push_back({next, network_.starts[next], count});
        }
        continue;
      }
      const Call done = call;
      calls.pop_back();
      finished.push_back(done.node);
      if (done.low < numbers_[done.node]) {
        calls.back().low = std::min(calls.back().low, done.low);
        continue;
      }
      const auto first = std::find_if(finished.rbegin(), finished.rend(), [&](Node node) {
                           return numbers_[node] < done.low;
                         }).base();
      if (!solve({first, finished.end()})) return false;
      std::for_each(first, finished.end(),
                    [&](Node node) { numbers_[node] = std::numeric_limits<Node>::max(); });
      finished.erase(first, finished.end());
    }
    return true;
  }

 private:
  [[nodiscard]] std::span<const Node> moves_of(Node node) const {
    return network_.targets.subspan(network_.starts[node], network_.starts[node + 1] - network_.starts[node]);
  }
  [[nodiscard]] double* value_of(Node node) const { return &values_[node * width_]; }

  bool solve(std::span<const Node> component) {
    if (component.size() == 1 && std::ranges::count(moves_of(component[0]), component[0]) == 0) {
      if (!moves_of(component[0]).empty()) update(component[0]);
      return true;
    }
    for (int restart = 0; restart < most_restarts; ++restart) {
      if (!converge(component)) return false;
      if (!forget_stalled(component)) return true;
    }
    return false;
  }

  bool converge(std::span<const Node> component) {
    for (int sweep = 0; sweep < most_sweeps; ++sweep) {
      double change = 0;
      for (const Node node : component) change = std::max(change, update(node));
      if (change <= settled) return true;
      if (updates_ += component.size(); updates_ < updates_between_pauses) continue;
      updates_ = 0;
      if (!may_go_on_()) return false;
    }
    return false;
  }

  // Returns the greatest change. Between equal payoffs a player takes the better chance of winning.
  double update(Node node) {
    std::array<double, 2 * GAMEC_MAX_PLAYERS> mean;
    const double* fresh = mean.data();
    const std::span<const Node> moves = moves_of(node);
    if (const std::int8_t player = network_.deciders[node]; player != abi::chance) {
      fresh = value_of(moves[0]);
      for (const Node move : moves.subspan(1)) {
        const double* other = value_of(move);
        const double gain = other[player] - fresh[player];
        if (gain > settled || (gain >= -settled &&
                               other[network_.players + player] > fresh[network_.players + player] + settled))
          fresh = other;
      }
    } else {
      std::fill_n(mean.begin(), width_, 0);
      double total = 0;
      for (std::size_t move = 0; move < moves.size(); ++move) {
        const double weight = network_.weights.empty() ? 1 : network_.weights[network_.starts[node] + move];
        total += weight;
        for (std::size_t part = 0; part < width_; ++part) mean[part] += weight * value_of(moves[move])[part];
      }
      for (std::size_t part = 0; part < width_; ++part) mean[part] /= total;
    }
    double change = 0;
    for (std::size_t part = 0; part < width_; ++part) {
      double& value = value_of(node)[part];
      change = std::max(change, std::abs(fresh[part] - value) / std::max(1.0, std::abs(value)));
      value = fresh[part];
    }
    return change;
  }

  [[nodiscard]] bool are_alike(const double* one, const double* other) const {
    return std::equal(one, one + width_, other, [](double left, double right) {
      return std::abs(left - right) <= alike * std::max(1.0, std::abs(left));
    });
  }

  // A player who is losing would rather go round for ever, so all of their best moves must lead on.
  [[nodiscard]] bool leads_on(Node node) const {
    const std::int8_t player = network_.deciders[node];
    const auto is_best = [&](Node move) {
      return player == abi::chance || are_alike(value_of(move), value_of(node));
    };
    if (player != abi::chance && value_of(node)[player] < -alike)
      return std::ranges::none_of(moves_of(node),
                                  [&](Node move) { return is_stalled_[move] && is_best(move); });
    return std::ranges::any_of(moves_of(node),
                               [&](Node move) { return !is_stalled_[move] && is_best(move); });
  }

  // A cycle can keep alive a value from an early sweep that no play would ever collect. False if there is
  // none.
  bool forget_stalled(std::span<const Node> component) {
    const std::array<double, 2 * GAMEC_MAX_PLAYERS> nothing{};
    for (const Node node : component) is_stalled_[node] = !are_alike(value_of(node), nothing.data());
    for (bool has_changed = true; has_changed;) {
      has_changed = false;
      for (const Node node : component) {
        if (!is_stalled_[node] || !leads_on(node)) continue;
        is_stalled_[node] = false;
        has_changed = true;
      }
    }
    bool has_forgotten = false;
    for (const Node node : component) {
      if (is_stalled_[node]) std::fill_n(value_of(node), width_, 0);
      has_forgotten = has_forgotten || is_stalled_[node];
    }
    return has_forgotten;
  }

  const Network& network_;
  std::size_t width_;
  std::vector<double>& values_;
  const std::function<bool()>& may_go_on_;
  std::vector<std::uint32_t> numbers_;  // in the order of first visits; the greatest there is, once solved
  std::vector<bool> is_stalled_;
  std::uint64_t updates_ = 0;
};

}  // namespace

bool work_out_expectations(const Network& network, std::vector<double>& values,
                           const std::function<bool()>& may_go_on) {
  return Expectations(network, values, may_go_on).work_out();
}

}  // namespace gamec::solver
