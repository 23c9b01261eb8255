// Work that must hold up neither Python's other threads nor Ctrl-C.
#pragma once

#include <atomic>
#include <functional>
#include <optional>

namespace gamec::python {

using Stop = std::atomic<bool>;

// For brief work, which must not throw.
void without_the_gil(const std::function<void()>& work);

// Runs the work on a thread of its own, and waits without the GIL. If a signal's handler raises, as that of
// Ctrl-C does, the work is told to stop, and that exception is thrown once it has.
void run_long(const std::function<void(const Stop&)>& work);

template <typename Work>
auto long_call(const Work& work) {
  std::optional<std::invoke_result_t<Work, const Stop&>> result;
  run_long([&](const Stop& stop) { result.emplace(work(stop)); });
  return std::move(*result);
}

}  // namespace gamec::python
