#include "search/puzzle.h"

#include <algorithm>
#include <bit>
#include <vector>

#include "game/chance.h"
#include "game/split_mix.h"
#include "search/stakes.h"

namespace gamec::search {
namespace {

// Two positions with one hash would only hide a way; every way that is found is real.
class SeenSet {
 public:
  explicit SeenSet(std::size_t most) : hashes_(std::bit_ceil(most + (most / 2) + 1)) {}

  bool insert(std::span<const std::uint64_t> position) {
    std::uint64_t hash = 0;
    for (const std::uint64_t word : position) hash = game::scrambled(hash + word + 1);
    hash |= 1;
    std::size_t slot = (hash >> 1) & (hashes_.size() - 1);
    while (hashes_[slot] != 0 && hashes_[slot] != hash) slot = (slot + 1) & (hashes_.size() - 1);
    return std::exchange(hashes_[slot], hash) == 0;
  }

 private:
  std::vector<std::uint64_t> hashes_;
};

}  // namespace

bool is_plain_puzzle(const abi::Description& description) {
  return description.one_side && !description.has_secrets && description.history_entry_words == 0 &&
         !game::has_chance(description) && !has_stakes(description);
}

std::optional<Way> shortest_way(game::Cursor cursor, Budget& budget, std::size_t bytes) {
  game::State state = cursor.state();
  const std::size_t most_seen = bytes / 48;
  const std::size_t most_words = bytes / 4 / sizeof(std::uint64_t);
  SeenSet seen(most_seen);
  std::size_t count = 0;
  game::MoveList moves;
  cursor.list(moves);
  const std::vector<game::Move> firsts = moves.sorted();

  // Each position of a level is followed by the index of the first move that led to it.
  std::vector<std::uint64_t> level;
  std::vector<std::uint64_t> next;
  const auto add = [&](game::MoveView move, std::uint64_t first) {
    cursor.return_to(state);
    cursor.play(move);
    budget.spend(4 + state.size());
    if (count == most_seen || next.size() + state.size() >= most_words ||
        !seen.insert(std::span(cursor.state()).first(cursor.description().schema.position_words)))
      return;
    ++count;
    next.insert(next.end(), cursor.state().begin(), cursor.state().end());
    next.push_back(first);
  };
  for (std::size_t first = 0; first < firsts.size(); ++first) add(firsts[first], first);
  for (std::size_t length = 1; !next.empty(); ++length) {
    level.swap(next);
    next.clear();
    for (std::size_t at = 0; at < level.size(); at += state.size() + 1) {
      if (budget.is_out()) return std::nullopt;
      std::copy_n(&level[at], state.size(), state.begin());
      const std::uint64_t first = level[at + state.size()];
      cursor.return_to(state);
      if (game::wins(cursor.list(moves).outcome(), 0)) return Way{firsts[first], length};
      for (std::size_t index = 0; index < moves.size(); ++index) add(moves[index], first);
    }
  }
  return std::nullopt;
}

}  // namespace gamec::search
