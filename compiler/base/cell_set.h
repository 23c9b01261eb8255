// A set of bit numbers, of any size. Boards up to 19×19 need no allocation.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <functional>
#include <numeric>
#include <span>
#include <utility>
#include <vector>

namespace gamec {

class CellSet {
 public:
  CellSet() = default;
  explicit CellSet(std::span<const std::uint64_t> words) {
    for (std::size_t i = 0; i < words.size(); ++i) set_word(static_cast<int>(i), words[i]);
  }
  static CellSet of(int bit) {
    CellSet result;
    result.insert(bit);
    return result;
  }

  [[nodiscard]] std::uint64_t word(int index) const {
    if (index < near_words) return near_[index];
    return index - near_words < std::ssize(far_) ? far_[index - near_words] : 0;
  }
  void set_word(int index, std::uint64_t bits) {
    if (index < near_words) {
      near_[index] = bits;
    } else if (bits != word(index)) {
      far_.resize(std::max<std::size_t>(far_.size(), index - near_words + 1));
      far_[index - near_words] = bits;
      while (!far_.empty() && far_.back() == 0) far_.pop_back();
    }
  }

  [[nodiscard]] bool contains(int bit) const { return ((word(bit / 64) >> (bit % 64)) & 1) != 0; }
  void insert(int bit) { set_word(bit / 64, word(bit / 64) | (std::uint64_t{1} << (bit % 64))); }
  [[nodiscard]] bool empty() const {
    return std::reduce(near_.begin(), near_.end(), std::uint64_t{0}, std::bit_or()) == 0 && far_.empty();
  }
  [[nodiscard]] bool is_small() const { return far_.empty(); }  // within the first 512 bits
  [[nodiscard]] bool within(const CellSet& other) const { return (*this - other).empty(); }

  [[nodiscard]] int count() const {
    int total = 0;
    for (int i = 0; i < words(); ++i) total += word(i) == 0 ? 0 : std::popcount(word(i));
    return total;
  }

  // The lowest member, or -1.
  [[nodiscard]] int first() const {
    for (int i = 0; i < words(); ++i) {
      if (word(i) != 0) return (64 * i) + std::countr_zero(word(i));
    }
    return -1;
  }

  template <typename Visit>
  void for_each(Visit visit) const {
    for (int i = 0; i < words(); ++i) {
      for (std::uint64_t rest = word(i); rest != 0; rest &= rest - 1)
        visit((64 * i) + std::countr_zero(rest));
    }
  }

  [[nodiscard]] std::vector<int> members() const {
    std::vector<int> result;
    for_each([&](int bit) { result.push_back(bit); });
    return result;
  }

  CellSet operator|(const CellSet& other) const {
    return combined(other, [](auto a, auto b) { return a | b; });
  }
  CellSet operator&(const CellSet& other) const {
    return combined(other, [](auto a, auto b) { return a & b; });
  }
  CellSet operator-(const CellSet& other) const {
    return combined(other, [](auto a, auto b) { return a & ~b; });
  }
  CellSet& operator|=(const CellSet& other) { return *this = *this | other; }
  auto operator<=>(const CellSet&) const = default;

 private:
  static constexpr int near_words = 8;

  [[nodiscard]] int words() const { return near_words + static_cast<int>(far_.size()); }

  template <typename Combine>
  [[nodiscard]] CellSet combined(const CellSet& other, Combine combine) const {
    CellSet result;
    for (int i = 0; i < near_words; ++i) result.near_[i] = combine(near_[i], other.near_[i]);
    if (far_.empty() && other.far_.empty()) return result;
    for (int i = std::max(words(), other.words()); i-- > near_words;) {
      result.set_word(i, combine(word(i), other.word(i)));
    }
    return result;
  }

  std::array<std::uint64_t, near_words> near_{};
  std::vector<std::uint64_t> far_;  // never ends in zero, so equal sets compare equal
};

}  // namespace gamec
