#include "analysis/divided_perft.h"

#include <numeric>

#include "search/parallel.h"

namespace gamec::analysis {
namespace {

constexpr int least_depth_to_split = 4;
constexpr std::size_t enough_branches = 200;
constexpr std::size_t longest_branch = 16;

// A count that fills half its depth with so many moves takes so long that splitting it costs nothing.
constexpr std::uint64_t half_of_a_long_count = 100'000;
// With so many, it may take long enough to be noticed.
constexpr std::uint64_t half_of_a_brief_count = 2'000;

bool is_long(const game::PerftNode& root, int depth, std::uint64_t many) {
  for (int part = 1; part <= (depth + 1) / 2; part += 1 + (part / 8)) {
    if (root.count(part) > many) return true;
  }
  return false;
}

// An engine's count cannot be stopped, so each is kept brief.
std::uint64_t count_until(const game::PerftNode& node, int depth, const std::atomic<bool>& interrupt) {
  if (interrupt) return 0;
  if (depth <= 1 || !is_long(node, depth, half_of_a_brief_count)) return node.count(depth);
  std::uint64_t count = 0;
  for (const game::Move& move : node.moves()) count += count_until(node.after(move), depth - 1, interrupt);
  return count;
}

}  // namespace

bool is_worth_dividing(const game::PerftNode& root, int depth, bool wants_shares) {
  return depth >= least_depth_to_split && (wants_shares || is_long(root, depth, half_of_a_long_count));
}

DividedPerft::DividedPerft(game::PerftNode root, int depth)
    : root_(std::move(root)),
      depth_(depth),
      moves_(root_.moves()),
      branches_(split_tree()),
      counts_(moves_.size()),
      branches_left_(moves_.size()) {
  for (const Branch& branch : branches_) ++branches_left_[branch.first];
}

game::PerftNode DividedPerft::follow(const Branch& branch) const {
  game::PerftNode node = root_;
  for (const game::Move& move : branch.moves) node = node.after(move);
  return node;
}

// Goes at least one move down, and further until the shares are small enough to spread evenly.
std::vector<DividedPerft::Branch> DividedPerft::split_tree() const {
  std::vector<Branch> branches(1);
  int depth = depth_;
  do {
    std::vector<Branch> longer;
    for (const Branch& branch : branches) {
      for (const game::Move& move : follow(branch).moves()) {
        longer.push_back({branch.moves.empty() ? longer.size() : branch.first, branch.moves});
        longer.back().moves.push_back(move);
      }
    }
    branches = std::move(longer);
  } while (--depth >= least_depth_to_split && branches.size() < enough_branches && !branches.empty() &&
           branches[0].moves.size() < longest_branch);
  return branches;
}

void DividedPerft::run(int threads, const std::function<void(double done)>& report,
                       const std::atomic<bool>* interrupt) {
  std::atomic<std::size_t> done = 0;
  search::in_parallel(branches_.size(), threads, [&](std::size_t index) {
    const Branch& branch = branches_[index];
    // A last move is counted without being played, as it is in the engine.
    const int depth = depth_ - static_cast<int>(branch.moves.size());
    counts_[branch.first] += depth_ == 1            ? 1
                             : interrupt == nullptr ? follow(branch).count(depth)
                                                    : count_until(follow(branch), depth, *interrupt);
    --branches_left_[branch.first];
    report(static_cast<double>(++done) / static_cast<double>(branches_.size()));
  });
}

std::vector<DividedPerft::Count> DividedPerft::counts() const {
  std::vector<Count> all;
  for (std::size_t index = 0; index < moves_.size(); ++index) {
    const bool is_finished = branches_left_[index] == 0;  // read first, so that a finished count is whole
    all.push_back({moves_[index], counts_[index], is_finished});
  }
  return all;
}

std::uint64_t DividedPerft::total() const {
  return std::accumulate(counts_.begin(), counts_.end(), std::uint64_t{0});
}

}  // namespace gamec::analysis
