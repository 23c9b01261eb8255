#pragma once

#include <chrono>
#include <mutex>
#include <string>

namespace gamec::cli {

// A bar on standard error. It appears only in a terminal, after half a second, and leaves no trace.
class Progress {
 public:
  explicit Progress(std::string label);
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress();

  [[nodiscard]] static bool can_be_seen();

  // `done` runs from 0 to 1. Any thread may call it.
  void update(double done, const std::string& detail = {});

 private:
  std::string label_;
  bool enabled_ = can_be_seen();
  bool drawn_ = false;
  std::mutex mutex_;
  std::chrono::steady_clock::time_point next_drawing_;
};

}  // namespace gamec::cli
