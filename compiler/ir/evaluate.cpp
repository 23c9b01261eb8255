#include "ir/evaluate.h"

#include <cstring>
#include <stdexcept>

#include "abi/history.h"
#include "game/stack.h"
#include "i18n/tr.h"
#include "ir/budget.h"
#include "ir/word_sets.h"

namespace gamec::ir {
namespace {

using Word = std::uint64_t;

constexpr int nodes_for_a_stack = 64;
constexpr std::size_t stack_for_them = std::size_t{1} << 20;

char* pointer(Word address) { return reinterpret_cast<char*>(address); }  // NOLINT(*-no-int-to-ptr)

}  // namespace

// A value holds until one of the scopes that it depends on starts anew.
class Evaluator::Machine {
 public:
  Machine(const Graph& graph, const Values& inputs, const Values& outputs)
      : graph_(graph), sets_(graph), words_(graph.words()), inputs_(inputs), outputs_(outputs) {
    std::unordered_map<Value, Slot*> slots;
    Values open;
    const auto slot_of = [&](Value node) {
      const auto [known, is_new] = slots.try_emplace(node);
      if (is_new) known->second = &add_slot(open.emplace_back(node));
      return known->second;
    };
    for (const Value input : inputs) given_.emplace_back(slot_of(input))->is_given = true;
    open.clear();
    for (const Value output : outputs) wanted_.push_back(slot_of(output));
    while (!open.empty()) {
      Slot& slot = *slots.at(open.back());
      open.pop_back();
      for (const Value operand : slot.node->operands) slot.operands.push_back(slot_of(operand));
    }
  }

  std::span<const Word> run(std::span<const Word> words, std::int64_t& patience) {
    patience_ = &patience;
    run_began_ = ++clock_;
    for (Slot* input : given_) {
      std::ranges::copy(words.first(input->value.size()), input->value.begin());
      words = words.subspan(input->value.size());
    }
    for (Slot* output : wanted_) get(output);
    return wanted_.back()->value;
  }

 private:
  struct Slot {
    Op op = Op::constant;
    bool is_given = false;
    Word since = 0;
    std::vector<Word> value;    // a tuple's members have the words of a set each
    std::vector<Word*> scopes;  // when each last started
    std::vector<Slot*> operands;
    Value node = nullptr;
  };
  using Slots = std::span<Slot* const>;

  Slot& add_slot(Value node) {
    Slot& slot = slots_.emplace_back(Slot{node->op, node->is_constant() || node->op == Op::parameter});
    slot.node = node;
    const Value shape = node->op == Op::call ? node->a() : node;
    slot.value.resize(node->type == Type::tuple ? words_ * shape->operands.size()
                      : node->type == Type::set ? words_
                                                : 1);
    if (node->is_constant() && node->type == Type::set) sets_.assign(slot.value.data(), node->bound);
    if (node->is_constant() && node->type != Type::set) slot.value[0] = node->immediate;
    for (const int scope : node->scopes) {
      if (graph_.has_parameters(scope)) slot.scopes.push_back(&started_[scope]);
    }
    return slot;
  }

  const Word* get(Slot* slot) {
    if (slot->is_given) return slot->value.data();
    Word since = run_began_;
    for (const Word* started : slot->scopes) since = std::max(since, *started);
    if (slot->since == since) return slot->value.data();
    if (++depth_ % nodes_for_a_stack == 0) {
      game::with_stack(stack_for_them, [&] { return work_out(*slot, since); });
    } else {
      work_out(*slot, since);
    }
    --depth_;
    return slot->value.data();
  }

  Word word(Slot* slot) { return *get(slot); }

  // Within a recursion, what the caller knows is kept to be put back.
  void keep(Word* place, std::size_t count = 1) {
    for (std::size_t i = 0; i < count && calls_ > 0; ++i) displaced_.emplace_back(place + i, place[i]);
  }

  // To be called once the operands are known, since a recursion among them writes the same slot.
  Word* renew(Slot& slot, Word since) {
    keep(&slot.since);
    keep(slot.value.data(), slot.value.size());
    slot.since = since;
    return slot.value.data();
  }

  // Puts values on the stack, and returns where they begin.
  std::size_t push(Slots values) {
    const std::size_t mark = stack_.size();
    for (Slot* one : values) {
      const Word* value = get(one);
      stack_.insert(stack_.end(), value, value + one->value.size());
      stack_.resize(stack_.size() + words_ - one->value.size());
    }
    return mark;
  }

  void bind(Slots parameters, std::size_t mark, Word& started) {
    keep(&started);
    started = ++clock_;
    for (std::size_t at = mark; Slot * parameter : parameters) {
      std::copy_n(&stack_[std::exchange(at, at + words_)], parameter->value.size(),
                  renew(*parameter, clock_));
    }
    stack_.resize(mark);
  }

  void pop_into(Slot& tuple, Word since, std::size_t mark) {
    std::ranges::copy(std::span(stack_).subspan(mark), renew(tuple, since));
    stack_.resize(mark);
  }

  void spend() {
    if (--*patience_ < 0) throw TooLarge(tr("this takes too long to work out"));
  }

  std::size_t loop(const Slot& slot) {
    const std::size_t count = slot.node->run(0).size();
    const Slots runs = Slots(slot.operands).subspan(1);
    Word& started = started_[slot.node->scope()];
    const std::size_t mark = push(runs.subspan(count, count));
    do {
      spend();
      bind(runs.first(count), mark, started);
      push(runs.last(count));
    } while (word(slot.operands[0]) != 0);
    return mark;
  }

  std::size_t call(const Slot& function, Slots arguments) {
    const Slots operands = function.operands;
    const std::size_t count = arguments.size();
    if (count > 0) bind(operands.first(count), push(arguments), *operands[0]->scopes[0]);
    return push(operands.subspan(count));
  }

  std::size_t recurse(const Slot& recursion, Slots arguments) {
    spend();
    const Slots operands = Slots(recursion.operands).subspan(1);
    const std::size_t mark = push(arguments);
    const std::size_t kept = displaced_.size();
    ++calls_;
    bind(operands.first(arguments.size()), mark, started_[static_cast<int>(recursion.node->immediate)]);
    push(operands.subspan(2 * arguments.size()));
    --calls_;
    for (; displaced_.size() > kept; displaced_.pop_back())
      *displaced_.back().first = displaced_.back().second;
    return mark;
  }

  std::size_t call_entry(Slots order_and_arguments) {
    std::vector<Word> arguments;
    for (Slot* argument : order_and_arguments) arguments.push_back(word(argument));
    const std::size_t mark = stack_.size();
    stack_.resize(mark + (2 * words_));
    stack_[mark + words_] =
        Machine(graph_, inputs_, outputs_).run(std::span(arguments).subspan(1), *patience_)[0];
    return mark;
  }

  // Only the side of a branch that is taken is worked out, and only the member that is asked for.
  const Word* member(Slot* tuple, std::size_t index) {
    if (tuple->op != Op::branch) return get(tuple) + (index * words_);
    return get(tuple->operands[1 + index + (word(tuple->operands[0]) != 0 ? 0 : tuple->operands.size() / 2)]);
  }

  bool work_out(Slot& slot, Word since) {
    const Slots operands = slot.operands;
    const auto take = [&](const Word* value) { std::copy_n(value, slot.value.size(), renew(slot, since)); };
    switch (slot.op) {
      case Op::select: take(get(operands[word(operands[0]) != 0 ? 1 : 2])); break;
      case Op::result: take(member(operands[0], slot.node->immediate)); break;
      case Op::loop: pop_into(slot, since, loop(slot)); break;
      case Op::call: pop_into(slot, since, call(*operands[0], operands.subspan(1))); break;
      case Op::recursion: {
        const auto count = static_cast<std::size_t>(slot.node->a()->immediate);
        recursions_[slot.node->immediate] = &slot;
        pop_into(slot, since, recurse(slot, operands.subspan(1 + count, count)));
        break;
      }
      case Op::again: pop_into(slot, since, recurse(*recursions_.at(slot.node->immediate), operands)); break;
      case Op::recurse: pop_into(slot, since, call_entry(operands)); break;
      default:
        if (slot.node->type == Type::flag &&
            (slot.op == Op::unite || slot.op == Op::intersect || slot.op == Op::except)) {
          bool holds = word(operands[0]) != 0;
          if (holds != (slot.op == Op::unite)) holds = (word(operands[1]) != 0) != (slot.op == Op::except);
          *renew(slot, since) = holds ? 1 : 0;
          break;
        }
        for (Slot* operand : operands) get(operand);
        operate(slot, renew(slot, since));
    }
    return true;
  }

  // Its operands are known.
  void operate(const Slot& slot, Word* out) {
    const auto operand = [&](std::size_t index) { return slot.operands[index]->value.data(); };
    const auto number = [&](std::size_t index) { return static_cast<std::int64_t>(*operand(index)); };
    const std::int64_t n = slot.node->immediate;
    const std::size_t bytes = sizeof(Word) * slot.value.size();
    switch (slot.op) {
      case Op::assume:
      case Op::after:
      case Op::any_lane:
      case Op::lane_sum:
      case Op::lane_least: std::memcpy(out, operand(0), bytes); break;
      case Op::unite: sets_.combine(out, operand(0), operand(1), std::bit_or()); break;
      case Op::intersect: sets_.combine(out, operand(0), operand(1), std::bit_and()); break;
      case Op::except:
        sets_.combine(out, operand(0), operand(1), [](Word a, Word b) { return a & ~b; });
        break;
      case Op::step: sets_.step(out, operand(0), n); break;
      case Op::ray: sets_.rays(out, operand(0), operand(1), graph_.relation_list(n)); break;
      case Op::fill: sets_.fill(out, operand(0), operand(1), static_cast<int>(n)); break;
      case Op::first: sets_.cell(out, sets_.bit(operand(0), 0)); break;
      case Op::nth: sets_.cell(out, sets_.bit(operand(0), number(1))); break;
      case Op::cell: sets_.cell(out, number(0) - 1); break;
      case Op::rotate: sets_.shift(out, operand(0), number(1)); break;
      case Op::lookup: std::memcpy(out, &graph_.table(n).at(*operand(0) * slot.value.size()), bytes); break;
      case Op::any: *out = sets_.any(operand(0)) ? 1 : 0; break;
      case Op::count: *out = sets_.count(operand(0)); break;
      case Op::bit: *out = sets_.bit(operand(0), 0); break;
      case Op::digest:
        *out = 0;
        for (int i = 0; i < graph_.words(); ++i) *out += abi::hash_term(operand(0)[i], n + i, graph_.words());
        break;
      case Op::buffer: *out = reinterpret_cast<Word>(buffers_.emplace_back(n).data()); break;
      case Op::load: std::memcpy(out, pointer(*operand(1) + n), bytes); break;
      case Op::load_half: {
        std::uint32_t half = 0;
        std::memcpy(&half, pointer(*operand(1) + n), sizeof half);
        *out = half;
        break;
      }
      case Op::store:
        std::memcpy(pointer(*operand(1) + n), operand(2), sizeof(Word) * slot.operands[2]->value.size());
        break;
      case Op::store_half: {
        const auto half = static_cast<std::uint32_t>(*operand(2));
        std::memcpy(pointer(*operand(1) + n), &half, sizeof half);
        break;
      }
      case Op::clear: std::memset(pointer(*operand(1)), 0, sizeof(Word) * n); break;
      case Op::lane: *out = 0; break;
      case Op::lanes: *out = 1; break;
      default:
        if (slot.op < Op::add || slot.op > Op::less)
          throw std::logic_error("this kind of node cannot be evaluated");
        *out = fold(slot.op, number(0), number(1));
    }
  }

  const Graph& graph_;
  WordSets sets_;
  std::size_t words_;
  Values inputs_;
  Values outputs_;
  std::deque<Slot> slots_;
  std::vector<Slot*> given_;
  std::vector<Slot*> wanted_;
  std::unordered_map<int, Word> started_;  // by scope
  Word clock_ = 0;
  Word run_began_ = 0;
  std::int64_t* patience_ = nullptr;
  int depth_ = 0;
  int calls_ = 0;  // of recursions that are under way
  std::vector<Word> stack_;
  std::vector<std::pair<Word*, Word>> displaced_;
  std::map<std::int64_t, const Slot*> recursions_;
  std::deque<std::vector<Word>> buffers_;
};

Evaluator::Evaluator(const Graph& graph, const Values& inputs, const Values& outputs)
    : machine_(std::make_unique<Machine>(graph, inputs, outputs)) {}

Evaluator::~Evaluator() = default;

std::span<const std::uint64_t> Evaluator::run(std::span<const std::uint64_t> words) {
  return game::with_stack(stack_for_them, [&] { return machine_->run(words, patience); });
}

std::int64_t evaluate(const Graph& graph, const Entry& entry, std::span<const std::uint64_t> arguments) {
  return static_cast<std::int64_t>(
      Evaluator(graph, entry.parameters, {entry.order, entry.result}).run(arguments)[0]);
}

}  // namespace gamec::ir
