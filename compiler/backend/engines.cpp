#include "backend/engines.h"

#include <atomic>
#include <chrono>
#include <map>
#include <mutex>
#include <stdexcept>

#include "backend/interpreted_engine.h"
#include "backend/native.h"
#include "backend/race.h"
#include "backend/stack_need.h"
#include "game/stack.h"
#include "i18n/tr.h"
#include "interpret/interpreter.h"
#include "jit/jit.h"

namespace gamec::backend {

using lower::Function;

class NativeEngine {
 public:
  NativeEngine(const model::Game& game, const gamec_engine& interpreter, Execution execution,
               std::atomic<double>& milliseconds)
      : game_(game),
        interpreter_(interpreter),
        execution_(std::move(execution)),
        target_(codegen::Target::named(execution_.cpu)),
        milliseconds_(milliseconds) {
    if (!target_.runs_here)
      throw std::invalid_argument(tr("this machine lacks features of the CPU `{}`", execution_.cpu));
    if (execution_.lanes < 0 || execution_.lanes > 64 ||
        (execution_.lanes > 0 && !std::has_single_bit(static_cast<unsigned>(execution_.lanes)))) {
      throw std::invalid_argument(tr("the number of lanes must be 1, 2, 4, 8, 16, 32 or 64"));
    }
  }

  const gamec_engine table = {this,
                              forward<Function::begin, &gamec_engine::begin>,
                              forward<Function::moves, &gamec_engine::moves>,
                              forward<Function::judge, &gamec_engine::judge>,
                              forward<Function::apply, &gamec_engine::apply>,
                              forward<Function::view, &gamec_engine::view>,
                              forward<Function::scores, &gamec_engine::scores>,
                              play_out,
                              perft,
                              forward<Function::admit, &gamec_engine::admit>};

  [[nodiscard]] int lanes() const { return many_playouts_.is_ready ? many_playouts_.native.lanes : 1; }

  mutable ir::Strategies strategies;  // of the functions compiled so far

 private:
  struct Native {
    void* code = nullptr;
    std::size_t stack = 0;
    int lanes = 1;

    template <typename... Arguments>
    std::int64_t operator()(std::uint64_t levels, Arguments... arguments) const {
      return game::with_stack(stack * levels, [&] {
        return reinterpret_cast<std::int64_t (*)(Arguments...)>(code)(arguments...);
      });
    }
  };

  struct Slot {
    std::atomic<bool> is_ready = false;
    std::atomic<void*> direct = nullptr;  // its code, once any caller may jump straight to it
    std::atomic<std::uint64_t> early_uses = 0;
    Native native;
    std::once_flag is_lowered;
    std::optional<EvaluatedFunction> evaluated;
  };

  static const NativeEngine& of(const void* context) { return *static_cast<const NativeEngine*>(context); }

  const Native& scalar(Function function) const {
    return once(functions_[static_cast<std::size_t>(function)], [&] { return compile(function, 1); });
  }

  // Whether a function is still to be run without its machine code, now that it is wanted so many more times.
  bool is_early(Function function, std::uint64_t times, std::uint64_t most) const {
    Slot& slot = functions_[static_cast<std::size_t>(function)];
    return execution_.starts_early && !slot.is_ready && (slot.early_uses += times) <= most;
  }

  template <typename... Others>
  bool interprets_quickly(Function function, const std::uint64_t* state, const std::uint64_t* history,
                          Others...) const {
    constexpr std::int64_t work = 500'000;  // about as long as lowering takes
    return (function != Function::moves && function != Function::judge) ||
           interpret::is_quick(game_, {game_, state}, history, work);
  }

  template <Function function, auto interpreted, typename... Arguments>
  static std::int64_t forward(const void* context, Arguments... arguments) {
    void* const code =
        of(context).functions_[static_cast<std::size_t>(function)].direct.load(std::memory_order_acquire);
    if (code == nullptr) return forward_with_care<function, interpreted>(context, arguments...);
    return reinterpret_cast<std::int64_t (*)(const void*, Arguments...)>(code)(context, arguments...);
  }

  template <Function function, auto interpreted, typename... Arguments>
  [[gnu::noinline]] static std::int64_t forward_with_care(const void* context, Arguments... arguments) {
    const NativeEngine& self = of(context);
    if (!self.is_early(function, 1, costs::early_calls))
      return self.scalar(function)(1, context, arguments...);
    return self.interprets_quickly(function, arguments...)
               ? (self.interpreter_.*interpreted)(self.interpreter_.context, arguments...)
               : self.evaluated(function)(arguments...);
  }

  const EvaluatedFunction& evaluated(Function function) const {
    Slot& slot = functions_[static_cast<std::size_t>(function)];
    std::call_once(slot.is_lowered, [&] { timed([&] { slot.evaluated.emplace(game_, function); }); });
    return *slot.evaluated;
  }

  // Nothing if some game is so long that machine code would finish it sooner.
  std::optional<std::int64_t> play_early(const std::uint64_t* state, std::uint64_t* history,
                                         std::uint64_t seed, std::uint64_t first, std::uint64_t count,
                                         std::uint64_t budget, gamec_tally* tally) const {
    const std::uint64_t allowed = std::min(budget, costs::early_moves);
    gamec_tally after = *tally;
    const std::int64_t result =
        evaluated(Function::playouts)(state, history, seed, first, count, allowed, &after);
    if (allowed < budget && (result < 0 || after.unfinished > tally->unfinished)) return std::nullopt;
    *tally = after;
    return result;
  }

  static std::int64_t perft(const void* context, const std::uint64_t* state, std::uint64_t* history,
                            std::uint64_t depth) {
    return of(context).scalar(Function::perft)(depth, context, state, history, depth);
  }

  static std::int64_t play_out(const void* context, const std::uint64_t* state, std::uint64_t* history,
                               std::uint64_t seed, std::uint64_t first, std::uint64_t count,
                               std::uint64_t budget, gamec_tally* tally) {
    const NativeEngine& self = of(context);
    if (self.is_early(Function::playouts, count, early_games)) {
      if (const auto result = self.play_early(state, history, seed, first, count, budget, tally))
        return *result;
    }
    const int lanes = self.execution_.lanes;
    const Native& native =
        lanes == 1 || (lanes == 0 && count < fewest_games_in_lanes)
            ? self.scalar(Function::playouts)
            : self.once(self.many_playouts_, [&] { return self.fastest_playouts(state, history); });
    return native(1, context, state, history, seed, first, count, budget, tally);
  }

  Native fastest_playouts(const std::uint64_t* state, std::uint64_t* history) const {
    constexpr double race_seconds = 0.002;
    const Native wide = compile(Function::playouts, execution_.lanes);
    if (wide.code != nullptr && execution_.lanes > 0) return wide;
    Slot& one = functions_[static_cast<std::size_t>(Function::playouts)];
    if (!one.is_ready) {
      one.native = compile(Function::playouts, 1);
      one.is_ready = true;
    }
    const auto runner = [&](const Native& native) {
      return std::bind_front(native, 1, this, state, history, std::uint64_t{0}, std::uint64_t{0});
    };
    return wide.code != nullptr && lanes_are_faster(runner(one.native), runner(wide), race_seconds)
               ? wide
               : one.native;
  }

  template <typename Make>
  const Native& once(Slot& slot, const Make& make) const {
    if (slot.is_ready.load(std::memory_order_acquire)) return slot.native;
    const std::lock_guard lock(mutex_);
    if (slot.is_ready) return slot.native;
    timed([&] { with_deep_stack([&] { slot.native = make(); }); });
    slot.is_ready = true;
    if (slot.native.stack <= game::spare_stack) slot.direct = slot.native.code;
    return slot.native;
  }

  void timed(const std::function<void()>& compiling) const {
    const auto start = std::chrono::steady_clock::now();
    compiling();
    milliseconds_ +=
        std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
  }

  // Without code if the function cannot run in that many lanes; 0 asks for as many as suit it.
  Native compile(Function function, int lanes) const {
    if (lanes != 1 && !may_fit_lanes(game_)) return {};
    Lowered made = lowered_for_lanes(game_, function, execution_, target_, lanes);
    if (lanes != 1 && made.unit.lanes == 1) return {};
    strategies |= made.graph->strategies;
    made.unit.name += "_" + std::to_string(lanes);
    codegen::Compiled compiled = codegen::compile({made.unit}, target_, codegen::Format::object);
    return {loader_.load(compiled.code, made.unit.name), stack_need(game_, compiled.frames[made.unit.name]),
            made.unit.lanes};
  }

  const model::Game& game_;
  const gamec_engine& interpreter_;
  Execution execution_;
  codegen::Target target_;
  std::atomic<double>& milliseconds_;
  mutable std::mutex mutex_;
  mutable jit::Loader loader_;
  mutable std::array<Slot, lower::function_names.size()> functions_;
  mutable Slot many_playouts_;
};

struct Engines::Made {
  explicit Made(const model::Game& game) : interpreter(game) {}

  InterpretedEngine interpreter;
  std::map<Execution, NativeEngine> native;
  std::atomic<double> milliseconds = 0;
};

Engines::Engines(const model::Game& game) : game_(game), made_(std::make_unique<Made>(game)) {}
Engines::~Engines() = default;

const gamec_engine& Engines::engine(const Execution& execution) {
  if (execution.interpret) return made_->interpreter.table;
  return made_->native.try_emplace(execution, game_, made_->interpreter.table, execution, made_->milliseconds)
      .first->second.table;
}

int Engines::lanes(const Execution& execution) const { return made_->native.at(execution).lanes(); }

std::map<std::string, bool> Engines::strategies() const {
  ir::Strategies used;
  for (const auto& [execution, engine] : made_->native) used |= engine.strategies;
  std::map<std::string, bool> all;
  for (std::size_t i = 0; i < used.size(); ++i) all.emplace(ir::strategy_names[i], used[i]);
  return all;
}

double Engines::compile_milliseconds() const { return made_->milliseconds; }

}  // namespace gamec::backend
