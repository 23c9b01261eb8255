#include "search/chains.h"

#include <algorithm>
#include <utility>

namespace gamec::search {
namespace {

constexpr std::uint8_t beyond_the_edge = 255;

}  // namespace

Chains::Chains(const std::vector<std::vector<int>>& joined)
    : spare_(static_cast<int>(joined.size())),
      colours_(joined.size() + 1),
      roots_(colours_.size(), spare_),
      next_(colours_.size()),
      chains_(colours_.size()) {
  colours_[spare_] = beyond_the_edge;
  for (const std::vector<int>& bits : joined) ways_ = std::max(ways_, bits.size());
  for (const std::vector<int>& bits : joined) {
    joined_.insert(joined_.end(), bits.begin(), bits.end());
    joined_.insert(joined_.end(), ways_ - bits.size(), spare_);
  }
}

void Chains::remove(int bit) {
  colours_[bit] = empty;
  --chains_[roots_[bit]].size;
  removed_.emplace_back(bit, std::exchange(roots_[bit], spare_));
}

// A chain that has lost only some of its pieces may have fallen apart, and then all are made again.
void Chains::mend() {
  if (std::ranges::any_of(removed_, [&](const auto& gone) { return chains_[gone.second].size > 0; })) {
    const std::vector<std::uint8_t> colours = colours_;
    std::fill_n(colours_.begin(), spare_, empty);
    std::ranges::fill(roots_, spare_);
    for (int bit = 0; bit < spare_; ++bit) {
      if (colours[bit] != empty) add(bit, colours[bit]);
    }
    removed_.clear();
  }
  for (const auto& [bit, root] : removed_) {
    for (const int other : beside(bit)) {
      if (roots_[other] == spare_) continue;
      chains_[roots_[other]].room.change(bit, 1);
      watch(roots_[other]);
    }
  }
  removed_.clear();
}

void Chains::add(int bit, std::uint8_t colour) {
  Room room;
  for (const int other : beside(bit)) {
    room.change(other, colours_[other] == empty ? 1 : 0);
    chains_[roots_[other]].room.change(bit, -1);
  }
  chains_[spare_].room = {};
  colours_[bit] = colour;
  roots_[bit] = next_[bit] = bit;
  chains_[bit].room = room;
  chains_[bit].size = 1;
  for (const int other : beside(bit)) {
    if (colours_[other] == colour) join(roots_[other], roots_[bit]);
  }
  for (const int other : beside(bit)) watch(roots_[other]);
  watch(roots_[bit]);
}

void Chains::join(int one, int other) {
  if (one == other) return;
  if (chains_[one].size < chains_[other].size) std::swap(one, other);
  chains_[one].room.add(chains_[other].room, 1);
  chains_[one].size += chains_[other].size;
  for (int bit = other; roots_[bit] != one; bit = next_[bit]) roots_[bit] = one;
  std::swap(next_[one], next_[other]);
}

inline void Chains::watch(int root) {
  Chain& chain = chains_[root];
  const Room& room = chain.room;
  chain.at_stake = room.count * room.squares == room.sum * room.sum ? std::min(chain.size, 2) : 0;
  if (chain.at_stake == 0) return;
  if (room.count == 0) chain.at_stake = 0;  // no room at all passes that test too
  if (!std::exchange(chain.is_watched, true)) watched_.push_back(root);
}

const std::vector<int>& Chains::last_neighbours() {
  last_neighbours_.clear();
  std::size_t kept = 0;
  for (const int root : watched_) {
    Chain& chain = chains_[root];
    chain.is_watched = roots_[root] == root && chain.at_stake > 0;
    if (!chain.is_watched) continue;
    watched_[kept++] = root;
    last_neighbours_.push_back(static_cast<int>(chain.room.sum) / static_cast<int>(chain.room.count));
  }
  watched_.resize(kept);
  return last_neighbours_;
}

// A chain that the cell touches twice is counted twice, which changes none of the answers that matter.
Chains::Effect Chains::effect_of(int bit, std::uint8_t colour) const {
  int at_stake = 0;
  int extends = 0;
  int joins = 0;
  int free = 0;
  for (const int other : beside(bit)) {
    const Chain& chain = chains_[roots_[other]];
    const int is_own = colours_[other] == colour ? 1 : 0;
    at_stake += chain.at_stake;
    extends += is_own * chain.at_stake;
    joins += is_own * chain.size;
    free += colours_[other] == empty ? 1 : 0;
  }
  if (free < 2 && joins > 0) {
    Room room;
    for (const int other : beside(bit)) {
      const int is_own = colours_[other] == colour ? 1 : 0;
      int touches = 0;
      for (const int touching : beside(bit)) touches += roots_[touching] == roots_[other] ? 1 : 0;
      room.change(other, colours_[other] == empty ? 1 : 0);
      room.add(chains_[roots_[other]].room, is_own);
      room.change(bit, -is_own * touches);
    }
    free = room.count == 0 ? 0 : room.is_one_cell() ? 1 : 2;
  }
  return {std::min(at_stake - extends, 2), std::min(extends, 2), std::min(free, 2),
          free >= 2 ? 0 : std::min(joins, 2)};
}

}  // namespace gamec::search
