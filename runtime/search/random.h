#pragma once

#include <cstdint>

namespace gamec::search {

// The last step of SplitMix64: every bit of the result depends on every bit given.
inline std::uint64_t scrambled(std::uint64_t bits) {
  bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
  bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
  return bits ^ (bits >> 31);
}

// Unlike the standard distributions, it gives the same numbers with every library.
class Random {
 public:
  // Each stream of a seed is independent of the others.
  explicit Random(std::uint64_t seed, std::uint64_t stream = 0)
      : state_(scrambled(scrambled(seed) + stream)) {}

  std::uint64_t next() { return scrambled(state_ += 0x9e3779b97f4a7c15); }
  std::uint64_t below(std::uint64_t bound) { return next() % bound; }

 private:
  std::uint64_t state_;
};

}  // namespace gamec::search
