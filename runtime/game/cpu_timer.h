#pragma once

#include <chrono>
#include <ctime>

namespace gamec::game {

// Counts the CPU time of the thread that made it, so that a busy machine does not weaken a search or spoil a
// race.
class CpuTimer {
 public:
  explicit CpuTimer(double seconds) : limit_(seconds) {}

  [[nodiscard]] double elapsed() const { return thread_seconds() - began_; }

  // Cheap: the CPU clock is read only once the wall clock says that the time could be up.
  bool expired() {
    const double now =
        std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
    if (now < earliest_end_) return false;
    const double left = limit_ - elapsed();
    earliest_end_ = now + left;
    return left <= 0;
  }

 private:
  static double thread_seconds() {
    timespec time{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return static_cast<double>(time.tv_sec) + (static_cast<double>(time.tv_nsec) * 1e-9);
  }

  double limit_;
  double began_ = thread_seconds();
  double earliest_end_ = 0;
};

}  // namespace gamec::game
