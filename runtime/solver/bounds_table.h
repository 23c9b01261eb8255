// What has been proved about positions. Keys are kept whole, so an answer is never another position's.
#pragma once

#include <array>
#include <atomic>
#include <bit>
#include <cstdint>

#include "solver/packing.h"

namespace gamec::solver {

inline constexpr std::uint32_t forever = 1023;

struct Bounds {
  std::uint32_t wins_within : 10 = forever;
  std::uint32_t safe_for : 10 = 0;  // no win within so many moves
  std::uint32_t best_move : 7 = 0;  // a few bits of the hash of its text, or 0
  std::uint32_t cost : 5 = 0;       // the logarithm of the work that it took; 0 only in a free entry
};

// An entry is its key, of which the lowest bits must be spare for the bounds.
class BoundsTable {
 public:
  static constexpr int spare_bits = 8 * sizeof(Bounds);

  // It starts small. When it can grow no more, it forgets its cheapest entries.
  BoundsTable(std::size_t key_words, std::size_t bytes);
  BoundsTable(const BoundsTable&) = delete;
  BoundsTable& operator=(const BoundsTable&) = delete;
  ~BoundsTable();

  // These three are only for while no search is running.
  void allow(std::size_t bytes) { allowed_ = bytes; }
  void share(bool is_shared) { is_shared_ = is_shared; }
  void grow();

  [[nodiscard]] std::size_t bytes() const {
    return buckets_ * bucket_size * key_words_ * sizeof(std::uint64_t);
  }
  [[nodiscard]] bool should_grow(std::uint64_t entries) const {
    return entries > buckets_ * bucket_size && 2 * bytes() <= allowed_;
  }

  void prefetch(std::uint64_t hash) const { __builtin_prefetch(bucket_of(hash)); }

  [[nodiscard]] Bounds recall(Key key, std::uint64_t hash) const {
    const Lock lock(*this, hash);
    const std::uint64_t* entry = bucket_of(hash);
    for (std::size_t way = 0; way < bucket_size; ++way, entry += key_words_) {
      if (holds(entry, key)) return bounds_in(entry);
    }
    return {};
  }

  // Adds to what is known.
  void remember(Key key, std::uint64_t hash, Bounds bounds);

 private:
  static constexpr std::size_t bucket_size = 4;
  static constexpr std::size_t most_stripes = 1024;

  class Lock {
   public:
    Lock(const BoundsTable& table, std::uint64_t hash)
        : flag_(table.is_shared_ ? &table.locks_[scaled(hash, table.stripes_)].is_held : nullptr) {
      while (flag_ != nullptr && flag_->exchange(true, std::memory_order_acquire)) wait();
    }
    Lock(const Lock&) = delete;
    Lock& operator=(const Lock&) = delete;
    ~Lock() {
      if (flag_ != nullptr) flag_->store(false, std::memory_order_release);
    }

   private:
    static void wait();

    std::atomic<bool>* flag_;
  };

  struct Stripe {
    std::atomic<bool> is_held = false;
    std::array<char, 63> rest_of_cache_line{};
  };

  static std::size_t scaled(std::uint64_t hash, std::size_t count) {
    return static_cast<std::size_t>(static_cast<__uint128_t>(hash) * count >> 64);
  }
  static Bounds bounds_in(const std::uint64_t* entry) {
    return std::bit_cast<Bounds>(static_cast<std::uint32_t>(entry[0]));
  }

  // No key is all zeros, as a free entry is, since each names a goal.
  [[nodiscard]] bool holds(const std::uint64_t* entry, Key key) const {
    std::uint64_t differences = (entry[0] ^ key[0]) >> spare_bits;
    for (std::size_t word = 1; word < key_words_; ++word) differences |= entry[word] ^ key[word];
    return differences == 0;
  }
  [[nodiscard]] std::uint64_t* bucket_of(std::uint64_t hash) const {
    return words_ + (scaled(hash, buckets_) * bucket_size * key_words_);
  }

  std::size_t key_words_;
  std::size_t allowed_;
  std::size_t stripes_;  // the buckets are a power of two times as many, so each lies in one stripe
  std::size_t buckets_;
  std::uint64_t* words_;
  bool is_shared_ = false;
  mutable std::vector<Stripe> locks_;
};

}  // namespace gamec::solver
