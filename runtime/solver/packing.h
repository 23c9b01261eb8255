// Positions as short keys for the solver's tables.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <span>
#include <vector>

#include "game/state.h"
#include "search/lattice.h"

namespace gamec::solver {

using Key = std::span<const std::uint64_t>;

inline std::uint64_t hash_of(Key key) {
  std::uint64_t hash = 0;
  for (const std::uint64_t word : key) {
    hash = (hash ^ word) * 0x9e3779b97f4a7c15;
    hash ^= hash >> 32;
  }
  return hash * 0xbf58476d1ce4e5b9;
}

// A position's key under each symmetry, end to end. The least of them stands for all.
using Images = std::vector<std::uint64_t>;

// Keeps only the bits that the schema lets vary. Each has one place in a key, so a move changes a key by just
// the bits that it flips.
class Packing {
 public:
  struct Settings {
    std::uint64_t move_limit = 0;             // the count of moves is kept only if it may reach this
    std::vector<search::CellMap> symmetries;  // a group, less its identity
    int spare_bits = 0;                       // the lowest of a key, which are left 0
  };

  Packing(const abi::Description& description, const Settings& settings);

  [[nodiscard]] std::size_t key_words() const { return key_words_; }
  [[nodiscard]] Images images_of(const game::State& state) const;

  // Turns the images of one state into those of another.
  void change(const std::uint64_t* before, const std::uint64_t* after, std::uint64_t* images) const {
    const std::size_t count = images_;
    for (const Part& part : parts_) {
      for (std::uint64_t flips = (before[part.word] ^ after[part.word]) & part.mask; flips != 0;
           flips &= flips - 1) {
        const std::uint32_t* places = &places_[(part.first + std::countr_zero(flips)) * count];
        for (std::size_t image = 0; image < count; ++image)
          images[places[image] / 64] ^= std::uint64_t{1} << (places[image] % 64);
      }
    }
  }

  [[nodiscard]] Key least(const std::uint64_t* images) const {
    const std::uint64_t* best = images;
    for (std::size_t image = 1; image < images_; ++image) {
      const std::uint64_t* other = images + (image * key_words_);
      std::size_t word = 0;
      while (word + 1 < key_words_ && other[word] == best[word]) ++word;
      best = other[word] < best[word] ? other : best;
    }
    return {best, key_words_};
  }

  // How many different positions the images are.
  [[nodiscard]] std::size_t orbit_size(const Images& images) const;

  // A word that cannot vary is left as it is in the state.
  void unpack(Key key, game::State& state) const;

 private:
  // The bits of a word that vary. Those of a number are its lowest, which are enough to tell its values
  // apart.
  struct Part {
    int word = 0;
    int first = 0;  // of its 64 rows in `places_`
    std::uint64_t mask = 0;
    std::uint64_t least = 0;
  };

  std::vector<Part> parts_;
  std::size_t images_;
  std::vector<std::uint32_t> places_;  // among the bits of the images, for each bit of a part and each image
  std::vector<int> sources_;           // for each bit of a key: the bit of the state
  std::size_t key_words_ = 0;
};

}  // namespace gamec::solver
