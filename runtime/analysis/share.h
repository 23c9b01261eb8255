// A proportion, with its uncertainty.
#pragma once

#include <cstdint>
#include <string>

namespace gamec::analysis {

struct Share {
  double rate = 0;
  double low = 0;  // Wilson's 95% score interval, which stays sound at 0% and 100%
  double high = 1;
};

Share share_of(double count, std::uint64_t total);

std::string percent(double rate);            // "52.1%"
std::string share_text(const Share& share);  // "52.1% (49.0-55.2)"

}  // namespace gamec::analysis
