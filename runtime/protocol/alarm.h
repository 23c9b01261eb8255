// A flag that is raised at a time by the clock, or sooner by hand.
#pragma once

#include <atomic>
#include <chrono>
#include <cmath>
#include <condition_variable>
#include <mutex>
#include <thread>

namespace gamec::protocol {

class Alarm {
 public:
  void set(double seconds) {
    constexpr double longest = 1e6;
    if (!std::isfinite(seconds)) return;
    const auto time =
        std::chrono::steady_clock::now() + std::chrono::duration<double>(std::min(seconds, longest));
    timer_ = std::jthread([this, time](const std::stop_token& cancelled) {
      std::mutex mutex;
      std::unique_lock lock(mutex);
      std::condition_variable_any().wait_until(lock, cancelled, time, [] { return false; });
      if (!cancelled.stop_requested()) has_rung = true;
    });
  }

  std::atomic<bool> has_rung = false;

 private:
  std::jthread timer_;
};

}  // namespace gamec::protocol
