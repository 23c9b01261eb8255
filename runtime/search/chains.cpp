#include "search/chains.h"

#include <algorithm>
#include <utility>

namespace gamec::search {

Chains::Chains(const std::vector<std::vector<int>>& joined)
    : joined_(joined),
      colours_(joined.size()),
      roots_(joined.size()),
      next_(joined.size()),
      chains_(joined.size()) {}

void Chains::remove(int bit) {
  colours_[bit] = empty;
  --chains_[roots_[bit]].size;
  removed_.push_back(bit);
}

// A chain that has lost only some of its pieces may have fallen apart, and then all are made again.
void Chains::mend() {
  if (std::ranges::any_of(removed_, [&](int bit) { return chains_[roots_[bit]].size > 0; })) {
    const std::vector<std::uint8_t> colours =
        std::exchange(colours_, std::vector<std::uint8_t>(colours_.size()));
    for (int bit = 0; bit < std::ssize(colours); ++bit) {
      if (colours[bit] != empty) add(bit, colours[bit]);
    }
    removed_.clear();
  }
  for (const int bit : removed_) {
    for (const int other : joined_[bit]) {
      if (colours_[other] == empty) continue;
      chains_[roots_[other]].room.change(bit, 1);
      watch(roots_[other]);
    }
  }
  removed_.clear();
}

void Chains::add(int bit, std::uint8_t colour) {
  colours_[bit] = colour;
  roots_[bit] = next_[bit] = bit;
  chains_[bit].room = {};
  chains_[bit].size = 1;
  for (const int other : joined_[bit]) {
    if (colours_[other] == empty) {
      chains_[roots_[bit]].room.change(other, 1);
      continue;
    }
    chains_[roots_[other]].room.change(bit, -1);
    if (colours_[other] == colour) join(roots_[bit], roots_[other]);
    if (colours_[other] != colour) watch(roots_[other]);
  }
  watch(roots_[bit]);
}

void Chains::join(int one, int other) {
  if (one == other) return;
  if (chains_[one].size < chains_[other].size) std::swap(one, other);
  chains_[one].room += chains_[other].room;
  chains_[one].size += chains_[other].size;
  for (int bit = other; roots_[bit] != one; bit = next_[bit]) roots_[bit] = one;
  std::swap(next_[one], next_[other]);
}

void Chains::watch(int root) {
  if (chains_[root].room.is_one_cell() && !std::exchange(chains_[root].is_watched, true))
    watched_.push_back(root);
}

const std::vector<int>& Chains::last_neighbours() {
  last_neighbours_.clear();
  std::erase_if(watched_, [&](int root) {
    Chain& chain = chains_[root];
    chain.is_watched = colours_[root] != empty && roots_[root] == root && chain.room.is_one_cell();
    if (chain.is_watched)
      last_neighbours_.push_back(static_cast<int>(chain.room.sum) / static_cast<int>(chain.room.count));
    return !chain.is_watched;
  });
  return last_neighbours_;
}

// A chain that the cell touches twice is counted twice, which changes none of the answers that matter.
Chains::Effect Chains::effect_of(int bit, std::uint8_t colour) const {
  Effect effect;
  Room room;
  for (const int other : joined_[bit]) {
    if (colours_[other] == empty) {
      room.change(other, 1);
      continue;
    }
    const Chain& chain = chains_[roots_[other]];
    const bool is_own = colours_[other] == colour;
    if (chain.room.is_one_cell()) (is_own ? effect.extends : effect.closes) += chain.size;
    if (!is_own) continue;
    effect.joins += chain.size;
    room += chain.room;
    for (const int touching : joined_[bit]) {
      if (colours_[touching] == colour && roots_[touching] == roots_[other]) room.change(bit, -1);
    }
  }
  effect.room = room.count == 0 ? 0 : room.is_one_cell() ? 1 : 2;
  return {std::min(effect.closes, 2), std::min(effect.extends, 2), effect.room,
          effect.room == 2 ? 0 : std::min(effect.joins, 2)};
}

}  // namespace gamec::search
