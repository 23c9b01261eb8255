#include "native/long_call.h"

#include <nanobind/nanobind.h>

#include <chrono>
#include <future>

#include "game/stack.h"

namespace gamec::python {
namespace {

namespace nb = nanobind;

constexpr std::chrono::milliseconds between_looks(20);

bool is_main_thread() {
  const nb::object threading = nb::module_::import_("threading");
  return threading.attr("current_thread")().is(threading.attr("main_thread")());
}

}  // namespace

// Not nanobind's guard, from whose destructor Python could not end a daemon thread at exit.
void without_the_gil(const std::function<void()>& work) {
  PyThreadState* const thread = PyEval_SaveThread();
  work();
  PyEval_RestoreThread(thread);
}

void run_long(const std::function<void(const Stop&)>& work) {
  Stop stop = false;
  bool awaits_signals = is_main_thread();  // no other is given any
  // Under `ulimit -s unlimited`, as on many clusters, a thread's own stack is a quarter of the usual.
  std::future<void> done =
      std::async(std::launch::async, [&] { game::on_new_stack(0, [&] { work(stop); }); });
  while (awaits_signals) {
    without_the_gil([&] { awaits_signals = done.wait_for(between_looks) != std::future_status::ready; });
    if (PyErr_CheckSignals() == 0) continue;
    stop = true;
    break;
  }
  without_the_gil([&] { done.wait(); });
  if (stop) throw nb::python_error();
  done.get();
}

}  // namespace gamec::python
