#include "search/parallel.h"

#include <sched.h>

#include <atomic>
#include <future>
#include <vector>

namespace gamec::search {

int available_cores() {
  cpu_set_t allowed;
  return sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : 1;
}

void in_parallel(std::size_t count, int threads, const std::function<void(std::size_t)>& job) {
  std::atomic<std::size_t> next = 0;
  const auto take_jobs = [&] {
    try {
      for (std::size_t index = next++; index < count; index = next++) job(index);
    } catch (...) {
      next = count;
      throw;
    }
  };
  std::vector<std::future<void>> others;
  while (others.size() + 1 < std::min<std::size_t>(count, threads)) {
    others.push_back(std::async(std::launch::async, take_jobs));
  }
  take_jobs();
  for (std::future<void>& other : others) other.get();
}

}  // namespace gamec::search
