#pragma once

#include <atomic>
#include <exception>
#include <functional>
#include <thread>
#include <vector>

namespace gamec::cli {

// Runs `work` on some threads, this one among them, and waits for all. When one throws, `stop` is set for the
// others to see, and the exception is thrown here.
inline void run_workers(int threads, const std::function<void(const std::atomic<bool>& stop)>& work) {
  std::atomic<bool> stop = false;
  std::exception_ptr failure;
  const auto guarded = [&] {
    try {
      work(stop);
    } catch (...) {
      if (!stop.exchange(true)) failure = std::current_exception();
    }
  };
  {
    std::vector<std::jthread> others;
    for (int i = 1; i < threads; ++i) others.emplace_back(guarded);
    guarded();
  }
  if (failure) std::rethrow_exception(failure);
}

}  // namespace gamec::cli
