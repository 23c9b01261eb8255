#include "backend/sampler.h"

#include <ucontext.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <csignal>
#include <ctime>
#include <memory>
#include <span>
#include <system_error>

#include "i18n/tr.h"

namespace gamec::backend {
namespace {

constexpr std::size_t most_samples = 200'000;
constexpr double shortest_interval = 0.0002;  // seconds

// NOLINTBEGIN(*-avoid-non-const-global-variables): a signal handler has nothing else
std::span<std::uintptr_t> samples;
std::atomic<std::size_t> samples_taken;
// NOLINTEND(*-avoid-non-const-global-variables)

void take_sample(int /*signal*/, siginfo_t* /*cause*/, void* context) {
  const mcontext_t& machine = static_cast<const ucontext_t*>(context)->uc_mcontext;
#ifdef __aarch64__
  const std::uintptr_t address = machine.pc;
#else
  const auto address = static_cast<std::uintptr_t>(machine.gregs[REG_RIP]);
#endif
  if (samples_taken < samples.size()) samples[samples_taken++] = address;
}

}  // namespace

// The timers of CPU time fire only at the kernel's ticks, which are too few.
std::vector<std::uintptr_t> sampled(double most_seconds, const std::function<void()>& work) {
  std::vector<std::uintptr_t> found(most_samples);
  samples = found;
  samples_taken = 0;
  struct sigaction action{};
  action.sa_sigaction = take_sample;
  action.sa_flags = SA_SIGINFO | SA_RESTART;
  sigevent event{};
  event.sigev_notify = SIGEV_THREAD_ID;
  event.sigev_signo = SIGPROF;
  event._sigev_un._tid = gettid();
  timer_t timer{};
  if (sigaction(SIGPROF, &action, nullptr) != 0 || timer_create(CLOCK_MONOTONIC, &event, &timer) != 0)
    throw std::system_error(errno, std::generic_category(), tr("cannot start a timer to profile with"));
  {
    const std::unique_ptr<timer_t, void (*)(timer_t*)> running(&timer,
                                                               [](timer_t* one) { timer_delete(*one); });
    const double interval = std::clamp(2 * most_seconds / most_samples, shortest_interval, 0.5);
    const timespec period{0, static_cast<decltype(timespec::tv_nsec)>(interval * 1e9)};
    const itimerspec times{period, period};
    timer_settime(timer, 0, &times, nullptr);
    work();
  }
  samples = {};
  found.resize(samples_taken);
  return found;
}

}  // namespace gamec::backend
