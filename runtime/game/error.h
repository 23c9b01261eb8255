#pragma once

#include <stdexcept>
#include <string>

#include "i18n/tr.h"

namespace gamec::game {

// A move, position or file that cannot be accepted. Whatever threw it has changed nothing.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// The rules went wrong in play: a number left its range, say, or nobody can move and no end rule holds.
class Fault : public Error {
 public:
  // `occasion` tells how to get there, and goes on a line of its own.
  explicit Fault(const std::string& cause, const std::string& occasion = {})
      : Error(occasion.empty() ? cause : cause + "\n  " + occasion), cause_size_(cause.size()) {}

  // Without the moves, which may be secret.
  [[nodiscard]] std::string cause() const { return {what(), cause_size_}; }

 private:
  std::size_t cause_size_;
};

}  // namespace gamec::game
