// The ways of running a program. A native function is compiled when it is first called.
#include <atomic>
#include <chrono>
#include <map>
#include <mutex>
#include <stdexcept>

#include "driver/native.h"
#include "driver/parts.h"
#include "driver/race.h"
#include "interpret/interpreter.h"
#include "jit/jit.h"

namespace gamec::driver {
namespace {

using lower::Function;
using Playouts = decltype(gamec_engine::playouts);

class NativeEngine {
 public:
  NativeEngine(const model::Game& game, Execution execution, std::atomic<double>& milliseconds)
      : game_(game),
        execution_(std::move(execution)),
        target_(codegen::Target::named(execution_.cpu)),
        milliseconds_(milliseconds) {
    if (!target_.runs_here)
      throw std::invalid_argument("this machine lacks features of the CPU `" + execution_.cpu + "`");
    if (execution_.lanes < 0 || execution_.lanes > 64 ||
        (execution_.lanes > 0 && !std::has_single_bit(static_cast<unsigned>(execution_.lanes)))) {
      throw std::invalid_argument("the number of lanes must be 1, 2, 4, 8, 16, 32 or 64");
    }
  }

  const gamec_engine table = {this,
                              forward<Function::begin>,
                              forward<Function::moves>,
                              forward<Function::judge>,
                              forward<Function::apply>,
                              forward<Function::view>,
                              forward<Function::scores>,
                              play_out,
                              forward<Function::perft>};

 private:
  template <Function function, typename... Arguments>
  static std::int64_t forward(const void* context, Arguments... arguments) {
    const auto& self = *static_cast<const NativeEngine*>(context);
    std::atomic<void*>& slot = self.functions_[static_cast<std::size_t>(function)];
    if (slot.load(std::memory_order_acquire) == nullptr)
      self.once(slot, [&] { return self.compile(function, 1); });
    return reinterpret_cast<std::int64_t (*)(const void*, Arguments...)>(
        slot.load(std::memory_order_acquire))(context, arguments...);
  }

  static std::int64_t play_out(const void* context, const std::uint64_t* state, std::uint64_t* history,
                               std::uint64_t seed, std::uint64_t first, std::uint64_t count,
                               std::uint64_t budget, gamec_tally* tally) {
    const auto& self = *static_cast<const NativeEngine*>(context);
    const int lanes = self.execution_.lanes;
    if (lanes == 1 || (lanes == 0 && count < fewest_games_in_lanes))
      return forward<Function::playouts>(context, state, history, seed, first, count, budget, tally);
    if (self.many_playouts_ == nullptr)
      self.once(self.many_playouts_, [&] { return self.fastest_playouts(state, history); });
    return reinterpret_cast<Playouts>(self.many_playouts_.load())(context, state, history, seed, first, count,
                                                                  budget, tally);
  }

  void* fastest_playouts(const std::uint64_t* state, std::uint64_t* history) const {
    constexpr double race_seconds = 0.002;
    void* wide = compile(Function::playouts, execution_.lanes);
    if (wide != nullptr && execution_.lanes > 0) return wide;
    std::atomic<void*>& scalar = functions_[static_cast<std::size_t>(Function::playouts)];
    if (scalar == nullptr) scalar = compile(Function::playouts, 1);
    if (wide == nullptr) return scalar;
    const auto runner = [&](void* function) {
      return std::bind_front(reinterpret_cast<Playouts>(function), this, state, history, 0, 0);
    };
    return lanes_are_faster(runner(scalar), runner(wide), race_seconds) ? wide : scalar.load();
  }

  void once(std::atomic<void*>& slot, const std::function<void*()>& make) const {
    const std::lock_guard lock(mutex_);
    if (slot != nullptr) return;
    const auto start = std::chrono::steady_clock::now();
    with_deep_stack([&] { slot = make(); });
    milliseconds_ +=
        std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
  }

  // Null if the function cannot run in that many lanes; 0 asks for as many as suit it.
  void* compile(Function function, int lanes) const {
    if (lanes != 1 && !may_fit_lanes(game_)) return nullptr;
    Lowered made = lowered(game_, function, execution_, target_, lanes);
    if (lanes != 1 && made.unit.lanes == 1) return nullptr;
    made.unit.name += "_" + std::to_string(lanes);
    return loader_.load(codegen::compile({made.unit}, target_, codegen::Format::object, made.quick),
                        made.unit.name);
  }

  const model::Game& game_;
  Execution execution_;
  codegen::Target target_;
  std::atomic<double>& milliseconds_;
  mutable std::mutex mutex_;
  mutable jit::Loader loader_;
  mutable std::array<std::atomic<void*>, lower::function_names.size()> functions_{};
  mutable std::atomic<void*> many_playouts_ = nullptr;
};

}  // namespace

class Engines {
 public:
  explicit Engines(const model::Game& game) : interpreter(interpret::engine(game)) {}

  gamec_engine interpreter;
  std::map<std::tuple<bool, bool, std::string, int>, NativeEngine> native;
  std::atomic<double> milliseconds = 0;
};

const gamec_engine& Program::engine(const Execution& execution) {
  if (parts_->engines == nullptr) parts_->engines = std::make_shared<Engines>(parts_->game());
  Engines& engines = *parts_->engines;
  if (execution.interpret) return engines.interpreter;
  const std::tuple key(execution.quick, execution.optimise, execution.cpu, execution.lanes);
  return engines.native.try_emplace(key, parts_->game(), execution, engines.milliseconds).first->second.table;
}

double Program::compile_milliseconds() const {
  return parts_->engines == nullptr ? 0 : parts_->engines->milliseconds.load();
}

}  // namespace gamec::driver
