#include "analysis/share.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace gamec::analysis {

Share share_of(double count, std::uint64_t total) {
  if (total == 0) return {};
  constexpr double deviations = 1.959964;
  constexpr double squared = deviations * deviations;
  const auto trials = static_cast<double>(total);
  const double rate = count / trials;
  const double centre = (count + (squared / 2)) / (trials + squared);
  const double reach = deviations * std::sqrt((count * (1 - rate)) + (squared / 4)) / (trials + squared);
  return {rate, std::clamp(centre - reach, 0.0, rate), std::clamp(centre + reach, rate, 1.0)};
}

std::string percent(double rate) { return fmt::format("{:.1f}%", 100 * rate); }

std::string share_text(const Share& share) {
  return fmt::format("{} ({:.1f}-{:.1f})", percent(share.rate), 100 * share.low, 100 * share.high);
}

}  // namespace gamec::analysis
