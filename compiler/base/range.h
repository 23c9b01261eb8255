// The least and greatest value that a whole number can take.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <limits>

namespace gamec {

// Division that rounds down, and its remainder. The divisor is not zero.
inline std::int64_t floor_divide(std::int64_t a, std::int64_t b) {
  return (a / b) - static_cast<std::int64_t>(a % b != 0 && (a < 0) != (b < 0));
}
inline std::int64_t floor_remainder(std::int64_t a, std::int64_t b) { return a - (floor_divide(a, b) * b); }

// A result that could overflow is the whole range.
struct Range {
  std::int64_t low = std::numeric_limits<std::int64_t>::min();
  std::int64_t high = std::numeric_limits<std::int64_t>::max();

  bool operator==(const Range&) const = default;
  [[nodiscard]] bool contains(std::int64_t value) const { return low <= value && value <= high; }
  [[nodiscard]] bool within(const Range& other) const { return other.low <= low && high <= other.high; }
  [[nodiscard]] Range joined(const Range& other) const {
    return {std::min(low, other.low), std::max(high, other.high)};
  }
  [[nodiscard]] Range least(const Range& other) const {
    return {std::min(low, other.low), std::min(high, other.high)};
  }
  [[nodiscard]] Range greatest(const Range& other) const {
    return {std::max(low, other.low), std::max(high, other.high)};
  }

  Range operator+(const Range& other) const {
    return corners(other, [](auto a, auto b, auto* out) { return __builtin_add_overflow(a, b, out); });
  }
  Range operator-(const Range& other) const {
    return corners(other, [](auto a, auto b, auto* out) { return __builtin_sub_overflow(a, b, out); });
  }
  Range operator*(const Range& other) const {
    return corners(other, [](auto a, auto b, auto* out) { return __builtin_mul_overflow(a, b, out); });
  }
  Range operator/(const Range& other) const {
    if (other.contains(0) || low == Range().low) return {};
    return corners(other, [](auto a, auto b, auto* out) {
      *out = floor_divide(a, b);
      return false;
    });
  }
  Range operator%(const Range& other) const {
    if (other.contains(0)) return {};
    return other.low > 0 ? Range{0, other.high - 1} : Range{other.low + 1, 0};
  }

 private:
  template <typename Operation>
  [[nodiscard]] Range corners(const Range& other, Operation overflows) const {
    Range result{Range().high, Range().low};
    for (const std::int64_t a : {low, high}) {
      for (const std::int64_t b : {other.low, other.high}) {
        std::int64_t value = 0;
        if (overflows(a, b, &value)) return {};
        result = result.joined({value, value});
      }
    }
    return result;
  }
};

}  // namespace gamec
