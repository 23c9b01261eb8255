// Notes where this thread's code is, thousands of times a second.
#pragma once

#include <cstdint>
#include <functional>
#include <vector>

namespace gamec::backend {

// The addresses at which the work was interrupted. Only one thread may do this at a time.
std::vector<std::uintptr_t> sampled(double most_seconds, const std::function<void()>& work);

}  // namespace gamec::backend
