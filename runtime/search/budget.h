// Counts a search's work, and says when to stop.
#pragma once

#include <atomic>
#include <cmath>
#include <cstdint>
#include <limits>
#include <optional>

#include "game/cpu_timer.h"

namespace gamec::search {

// Effort is a count of steps, each of about ten nanoseconds, and unlike time it is repeatable. A position
// with few moves and patterns takes about so many.
inline constexpr std::uint64_t effort_of_a_position = 25;

class Budget {
 public:
  explicit Budget(std::uint64_t effort, double seconds = std::numeric_limits<double>::infinity(),
                  const std::atomic<bool>* interrupt = nullptr)
      : allowed_(effort), interrupt_(interrupt) {
    if (std::isfinite(seconds)) timer_.emplace(seconds);  // reading the clock takes as long as a tiny search
  }

  void spend(std::uint64_t effort) { spent_ += effort; }
  [[nodiscard]] std::uint64_t spent() const { return spent_; }

  // Once it is, it stays so.
  bool is_out() {
    constexpr std::uint64_t between_looks = 512;
    if (spent_ < next_look_) return false;
    if (spent_ >= allowed_ || (interrupt_ != nullptr && *interrupt_) || (timer_ && timer_->expired()))
      return true;
    next_look_ = spent_ + between_looks;
    return false;
  }

 private:
  std::uint64_t allowed_;
  std::uint64_t spent_ = 0;
  std::uint64_t next_look_ = 0;
  std::optional<game::CpuTimer> timer_;
  const std::atomic<bool>* interrupt_;
};

}  // namespace gamec::search
