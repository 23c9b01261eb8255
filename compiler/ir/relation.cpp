#include "ir/relation.h"

#include "base/range.h"

namespace gamec::ir {

CellSet shifted(const CellSet& cells, int distance) {
  constexpr int near_words = 8;
  constexpr int most_words = 64;

  const int words = static_cast<int>(floor_divide(distance, 64));
  const int bits = distance - (64 * words);
  const int used = cells.is_small() ? near_words : most_words;
  CellSet result;
  for (int i = 0; i < used; ++i) {
    const std::uint64_t word = cells.word(i);
    if (word == 0) continue;
    if (const int low = i + words; low >= 0) result.set_word(low, result.word(low) | (word << bits));
    if (const int high = i + words + 1; high >= 0 && bits != 0)
      result.set_word(high, result.word(high) | (word >> (64 - bits)));
  }
  return result;
}

Relation Relation::from_successors(const std::vector<int>& next) {
  Relation result;
  for (int bit = 0; bit < std::ssize(next); ++bit) {
    if (next[bit] >= 0) result.shifts[next[bit] - bit].insert(bit);
  }
  return result;
}

Relation Relation::translation(const CellSet& all, int distance) {
  return {{{distance, all & shifted(all, -distance)}}};
}

CellSet Relation::image(const CellSet& cells) const {
  CellSet result;
  for (const auto& [distance, from] : shifts) result |= shifted(cells & from, distance);
  return result;
}

CellSet Relation::sources() const {
  CellSet result;
  for (const auto& [distance, from] : shifts) result |= from;
  return result;
}

Relation Relation::reversed() const {
  Relation result;
  for (const auto& [distance, from] : shifts) result.shifts[-distance] = shifted(from, distance);
  return result;
}

Relation Relation::then(const Relation& second) const {
  Relation result;
  for (const auto& [distance, from] : shifts) {
    for (const auto& [further, onward] : second.shifts) {
      if (const CellSet both = from & shifted(onward, -distance); !both.empty())
        result.shifts[distance + further] |= both;
    }
  }
  return result;
}

Relation Relation::joined(const Relation& other) const {
  Relation result = *this;
  for (const auto& [distance, from] : other.shifts) result.shifts[distance] |= from;
  return result;
}

bool Relation::is_function() const {
  CellSet seen;
  for (const auto& [distance, from] : shifts) {
    if (!(seen & from).empty()) return false;
    seen |= from;
  }
  return true;
}

bool Relation::has_cycle() const {
  CellSet alive = sources();
  for (CellSet before; alive != before;) {
    before = alive;
    alive = image(alive) & alive;
  }
  return !alive.empty();
}

CellSet Relation::ray(const CellSet& from, const CellSet& over) const {
  CellSet reached;
  for (CellSet fresh = image(from); !fresh.empty(); fresh = image(fresh & over) - reached) reached |= fresh;
  return reached;
}

}  // namespace gamec::ir
