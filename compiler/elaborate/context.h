// Where an expression or a statement stands: in what part of the rules, for whom, and among which variables.
#pragma once

#include "elaborate/narrowing.h"
#include "elaborate/value.h"
#include "resolve/symbols.h"

namespace gamec::elaborate {

// Variables go by name, since a rule sees those of whatever it is running in.
struct Binding {
  std::string name;
  Value value;
  int local = abi::absent;  // set if `set` may change it
  int look_depth = 0;
  int count = 1;  // with those outside it
  std::shared_ptr<const Binding> outer;
};

enum class Setting : std::uint8_t { constant, setup, move, turn, end, view, key, position, query };

struct Context {
  Setting setting = Setting::constant;
  int me = 0;
  int owner = abi::absent;  // of the turn, if known
  int look_depth = 0;       // how many of possible, collect and was enclose this
  bool looking_ahead = false;
  bool collecting = false;
  bool chance_decides = false;
  bool names_kinds = false;  // a kind is meant as itself, so it is known before the game starts
  int rule = abi::absent;
  int at_once = abi::absent;  // the stage, in a move that everyone makes at once
  std::shared_ptr<const Binding> scope;
  std::shared_ptr<const Premise> premises;

  static Context of(Setting setting, int me) {
    return {setting, me, setting == Setting::end || setting == Setting::view ? abi::absent : me};
  }

  static Context of_kinds(int me) {
    Context context = of(Setting::constant, me);
    context.names_kinds = true;
    return context;
  }

  void bind(std::string name, Value value, int local = abi::absent) {
    scope = std::make_shared<Binding>(
        Binding{std::move(name), std::move(value), local, look_depth, variable_count() + 1, scope});
  }
  [[nodiscard]] const Binding* find(const std::string& name) const {
    const Binding* binding = scope.get();
    while (binding != nullptr && binding->name != name) binding = binding->outer.get();
    return binding;
  }
  [[nodiscard]] int variable_count() const { return scope == nullptr ? 0 : scope->count; }
  [[nodiscard]] std::vector<std::string> variables() const {
    std::vector<std::string> names;
    for (const Binding* at = scope.get(); at != nullptr; at = at->outer.get()) names.push_back(at->name);
    return names;
  }

  // What is only being looked ahead at is never really done.
  [[nodiscard]] bool really_in(Setting wanted) const { return setting == wanted && !looking_ahead; }
  [[nodiscard]] bool may_decide() const { return setting == Setting::move || looking_ahead; }

  [[nodiscard]] Context as_player(int player) const {
    Context result = *this;
    result.me = player;
    return result;
  }
  [[nodiscard]] Context given(const model::Term* condition, bool holds, bool is_stale = false) const {
    Context result = *this;
    result.premises = std::make_shared<Premise>(Premise{condition, holds, premises, is_stale});
    return result;
  }
  // Inside `possible`, `collect`, `was` or `at_start`.
  [[nodiscard]] Context elsewhen() const {
    Context result = given(nullptr, false, true);
    ++result.look_depth;
    return result;
  }
};

}  // namespace gamec::elaborate
