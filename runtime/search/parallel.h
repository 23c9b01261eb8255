#pragma once

#include <cstddef>
#include <functional>

namespace gamec::search {

// The cores that this process may use.
int available_cores();

// Calls `job` with each index below `count`, on up to `threads` threads. After an exception no more jobs
// begin, and it is thrown here.
void in_parallel(std::size_t count, int threads, const std::function<void(std::size_t)>& job);

}  // namespace gamec::search
