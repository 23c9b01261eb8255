// What has been proved about positions. Keys are kept whole, so an answer is never another position's.
#pragma once

#include <cstdint>
#include <limits>
#include <vector>

#include "search/packing.h"

namespace gamec::search {

inline constexpr std::uint32_t forever = std::numeric_limits<std::uint16_t>::max();

struct Bounds {
  std::uint16_t wins_within = forever;
  std::uint16_t safe_for = 0;   // no win within so many moves
  std::uint16_t best_move = 0;  // one more than its index in the engine's list, or 0
  std::uint16_t cost = 0;       // the logarithm of the work that it took; 0 only in a free entry
};

class BoundsTable {
 public:
  explicit BoundsTable(std::size_t key_words);

  // The table grows as it fills, up to this size, and then forgets its cheapest entries.
  void allow(std::size_t bytes) { bytes_ = bytes; }

  [[nodiscard]] std::size_t key_words() const { return key_words_; }
  [[nodiscard]] Bounds recall(Key key) const;
  void remember(Key key, Bounds bounds);

 private:
  // The offset of the key's entry, or else of the cheapest that it could replace.
  [[nodiscard]] std::size_t place_for(Key key) const;
  [[nodiscard]] Key key_at(std::size_t offset) const { return {words_.data() + offset, key_words_}; }
  [[nodiscard]] Bounds bounds_at(std::size_t offset) const;
  void put(Key key, Bounds bounds);
  void grow();

  std::size_t key_words_;
  std::size_t entry_words_;
  std::size_t bytes_ = 0;
  std::size_t buckets_ = 1;
  std::size_t used_ = 0;
  std::vector<std::uint32_t> words_;
};

}  // namespace gamec::search
