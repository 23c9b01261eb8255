// Control: branches, loops and calls. In lanes a branch runs each side that some lane takes, and a loop runs
// until no lane goes on.
#include "codegen/emitter.h"

#include <llvm/Analysis/VectorUtils.h>
#include <llvm/IR/Module.h>

#include <optional>
#include <set>
#include <stdexcept>

#include "base/costs.h"
#include "codegen/operations.h"
#include "codegen/origins.h"
#include "codegen/schedule.h"
#include "ir/budget.h"
#include "ir/operation.h"

namespace gamec::codegen {
namespace {

using ir::Op;
using ir::Value;
using ir::Values;
using Nodes = std::span<const Value>;
using Made = std::vector<llvm::Value*>;  // null for an order

// What the functions of a unit share.
struct Shared {
  const Unit& unit;
  const Target& target;
  llvm::Module& module;
  Operations operations;
  std::optional<Operations> one_vector;
  llvm::Function* entry = nullptr;
  std::map<Value, llvm::Function*> functions;
  int written = 0;  // a node is written again in each branch that needs it
  const llvm::BasicBlock* block = nullptr;
  int block_began = 0;

  llvm::Function* declare(llvm::Type* result, const std::vector<llvm::Type*>& parameters,
                          bool is_entry) const {
    auto* made =
        llvm::Function::Create(llvm::FunctionType::get(result, parameters, false),
                               is_entry ? llvm::Function::ExternalLinkage : llvm::Function::InternalLinkage,
                               is_entry ? unit.name : unit.name + ".part", module);
    if (unit.keeps_origins) keep_origins(*made);
    made->setDoesNotThrow();
    made->setDSOLocal(true);
    made->addFnAttr("warn-stack-size", "0");  // so that the size of its frame is reported
    made->addFnAttr("target-cpu", target.cpu);
    made->addFnAttr("target-features", target.features);
    made->addFnAttr("min-legal-vector-width", std::to_string(64 * target.vector_words));
    made->addFnAttr("prefer-vector-width", std::to_string(64 * target.vector_words));
    return made;
  }
};

// Writes the body of one LLVM function.
class Emitter {
 public:
  Emitter(Shared& shared, const Values& roots)
      : shared_(shared),
        graph_(*shared.unit.graph),
        operations_(shared.operations),
        builder_(operations_.builder),
        schedule_(graph_, roots),
        made_(graph_.size()) {}

  void entry() {
    const ir::Entry& entry = shared_.unit.entry;
    shared_.entry =
        shared_.declare(builder_.getInt64Ty(),
                        std::vector<llvm::Type*>(entry.parameters.size(), builder_.getInt64Ty()), true);
    builder_.SetInsertPoint(llvm::BasicBlock::Create(builder_.getContext(), "", shared_.entry));
    for (std::size_t i = 0; i < entry.parameters.size(); ++i)
      bind(entry.parameters[i], operations_.in_every_lane(shared_.entry->getArg(i)));
    builder_.CreateRet(operations_.first_lane(whole({}, Values{entry.order, entry.result})[1]));
  }

 private:
  struct Recursion {
    llvm::Function* function = nullptr;
    Values captured;
    Nodes results;
  };

  void bind(Value node, llvm::Value* value) {
    made_[node->id] = {value};
    schedule_.mark_done(node);
    if (node->op == Op::assume || node->op == Op::result) captured_.insert(node);
  }

  llvm::Value* get(Value node) {
    if (node->is_constant()) return operations_.constant(node);
    if (node->type == ir::Type::order) return nullptr;
    if (node->op == Op::assume && !captured_.contains(node)) return get(node->a());
    return node->op == Op::result && !captured_.contains(node) ? made_[node->a()->id][node->immediate]
                                                               : made_[node->id][0];
  }

  Made get(Nodes nodes) {
    Made values;
    for (const Value node : nodes) values.push_back(get(node));
    return values;
  }

  Made all(Nodes roots) {
    Values stretch;
    add_all(roots, stretch);
    finish(stretch);
    return get(roots);
  }

  Made whole(Region region, Nodes roots) {
    Values stretch;
    const std::vector<Values> turns = schedule_.in_order(roots, region);
    for (std::size_t i = 0; i < turns.size(); ++i) {
      if (i % 2 == 0 || schedule_.is_harmless(turns[i][0])) add_all(turns[i], stretch);
    }
    finish(stretch);
    return get(roots);
  }

  // Operations without control gather in a stretch, if that is to be written for one vector at a time.
  void add_all(Nodes roots, Values& stretch) {
    for (const Value node : schedule_.pending(roots)) {
      if (schedule_.is_done(node)) continue;
      set_origin(builder_, node->origin);
      const bool is_plain =
          (ir::operation(node->op).kind == ir::Operation::Kind::pure && node->op != Op::nth) ||
          (node->op == Op::after && node->type != ir::Type::order);
      if (shared_.one_vector && is_plain &&
          (!is_lazy(node) || schedule_.is_cheap(node->operands, costs::cheap_in_lanes))) {
        if (is_lazy(node)) add_all(node->operands, stretch);
        stretch.push_back(node);
      } else {
        finish(stretch);
        Made values = work_out(node);
        made_[node->id] = std::move(values);
      }
      schedule_.mark_done(node);
      ir::check_operations(++shared_.written);
      if (stretch.empty()) bound_block();
    }
  }

  // LLVM's time grows with the square of a block's length. It does not join a block whose address is taken.
  void bound_block() {
    if (builder_.GetInsertBlock() != shared_.block) {
      shared_.block = builder_.GetInsertBlock();
      shared_.block_began = shared_.written;
    }
    if (shared_.written - shared_.block_began < costs::longest_block) return;
    llvm::BasicBlock* next = new_block();
    llvm::BlockAddress::get(next);
    builder_.CreateBr(next);
    builder_.SetInsertPoint(next);
  }

  // LLVM would write each operation for all vectors before the next, which takes too many registers.
  void finish(Values& stretch) {
    if (stretch.empty()) return;
    Operations& narrow = *shared_.one_vector;
    narrow.builder.SetInsertPoint(builder_.GetInsertBlock());
    std::map<Value, Made> parts;
    for (int first = 0; first < operations_.lanes; first += narrow.lanes) {
      const auto part = [&](Value operand) {
        if (const auto found = parts.find(ir::bare(operand)); found != parts.end())
          return found->second.back();
        return builder_.CreateShuffleVector(get(operand), llvm::createSequentialMask(first, narrow.lanes, 0));
      };
      for (const Value node : stretch) {
        llvm::Value* value = operate(narrow, node, part);
        parts[node].push_back(value);
      }
    }
    for (const Value node : std::exchange(stretch, {}))
      made_[node->id] = {llvm::concatenateVectors(builder_, parts[node])};
  }

  llvm::Value* operate(Operations& operations, Value node,
                       const std::function<llvm::Value*(Value)>& value_of) {
    set_origin(operations.builder, node->origin);
    const Value step = schedule_.absorbed_step(node);
    Made values;
    for (const Value operand : node->operands) {
      const Value other = operand == node->a() ? node->operands.back() : node->a();
      values.push_back(operand != step ? value_of(operand)
                                       : operations.step(step, value_of(step->a()), &other->bound));
    }
    return operations.make(node, values);
  }

  Made work_out(Value node) {
    if (is_lazy(node)) return choice(node);
    if (ir::operation(node->op).kind != ir::Operation::Kind::control)
      return {operate(operations_, node, [&](Value operand) { return get(operand); })};
    const Nodes operands = node->operands;
    switch (node->op) {
      case Op::loop: return loop(node);
      case Op::call:
        return call(function(node->a()), get(operands.subspan(1)),
                    Nodes(node->a()->operands).subspan(node->a()->immediate));
      case Op::recursion: return recursion(node);
      case Op::again: return again(recursions_.at(node->immediate), operands);
      case Op::recurse: return {nullptr, builder_.CreateCall(shared_.entry, get(operands.subspan(1)))};
      default: throw std::logic_error("this kind of control has no code of its own");
    }
  }

  llvm::BasicBlock* new_block() {
    return llvm::BasicBlock::Create(builder_.getContext(), "", builder_.GetInsertBlock()->getParent());
  }

  llvm::Value* active(llvm::Value* flag) { return mask_ == nullptr ? flag : builder_.CreateAnd(mask_, flag); }

  struct Side {
    Made values;
    llvm::BasicBlock* end = nullptr;
  };

  Side side(Region region, Nodes roots, llvm::BasicBlock* start, llvm::BasicBlock* after) {
    builder_.SetInsertPoint(start);
    const std::size_t mark = schedule_.open();
    Side result{whole(region, roots)};
    schedule_.close(mark);
    result.end = builder_.GetInsertBlock();
    builder_.CreateBr(after);
    return result;
  }

  Made merged(const Side& one, const Side& other, llvm::BasicBlock* after) {
    after->moveAfter(&after->getParent()->back());
    builder_.SetInsertPoint(after);
    Made values = one.values;
    for (std::size_t i = 0; i < values.size(); ++i) {
      if (values[i] == other.values[i]) continue;
      llvm::PHINode* phi = builder_.CreatePHI(values[i]->getType(), 2);
      phi->addIncoming(one.values[i], one.end);
      phi->addIncoming(other.values[i], other.end);
      values[i] = phi;
    }
    return values;
  }

  // One side of a choice, for the lanes that take it. The others get anything.
  Made in_lanes(Region region, Nodes roots, llvm::Value* condition, int budget) {
    if (schedule_.is_cheap(roots, budget)) return all(roots);
    llvm::Value* outer = mask_;
    mask_ = active(condition);
    llvm::BasicBlock* start = new_block();
    llvm::BasicBlock* after = new_block();
    llvm::Value* is_taken = operations_.in_any_lane(mask_);
    Side skipped{{}, builder_.GetInsertBlock()};
    builder_.CreateCondBr(is_taken, start, after);
    const Side taken = side(region, roots, start, after);
    mask_ = outer;
    for (llvm::Value* value : taken.values)
      skipped.values.push_back(value == nullptr ? nullptr : llvm::Constant::getNullValue(value->getType()));
    return merged(taken, skipped, after);
  }

  Made choice(Value node) {
    const bool is_logic = node->op != Op::select && node->op != Op::branch;
    // `a or b` needs b if a is false; the other two need it if a is true.
    const Nodes operands = node->operands;
    const Nodes then =
        node->op == Op::branch ? node->run(0) : operands.subspan(node->op == Op::unite ? 0 : 1, 1);
    const Nodes otherwise = node->op == Op::branch ? node->run(1)
                                                   : operands.subspan(node->op == Op::select  ? 2
                                                                      : node->op == Op::unite ? 1
                                                                                              : 0,
                                                                      1);
    all(schedule_.shared(then, otherwise));
    for (const auto& [one, other] : {std::pair(otherwise, then), std::pair(then, otherwise)}) {
      while (const Value hidden = schedule_.shared_within_choices(one, other)) all({&hidden, 1});
    }
    set_origin(builder_, node->a()->origin);
    llvm::Value* condition = get(node->a());
    // A condition that is the same in every lane is a plain jump.
    const bool is_masked = operations_.lanes > 1 && (node->op != Op::branch || node->a()->op != Op::any_lane);
    const int usual = is_masked                ? costs::cheap_in_lanes
                      : node->op == Op::branch ? costs::cheap_branch
                                               : costs::cheap_select;
    const int budget = schedule_.is_running_away() ? Schedule::any_cost : usual;
    if (is_masked || (schedule_.is_cheap(then, budget) && schedule_.is_cheap(otherwise, budget))) {
      Made first = in_lanes({node, 0}, then, condition, budget);
      const Made second =
          in_lanes({node, 1}, otherwise,
                   schedule_.is_cheap(otherwise, budget) ? nullptr : builder_.CreateNot(condition), budget);
      if (is_logic)
        return {operations_.make(node, {condition, node->op == Op::unite ? second[0] : first[0]})};
      for (std::size_t i = 0; i < first.size(); ++i)
        first[i] = first[i] == nullptr ? nullptr : operations_.select(condition, first[i], second[i]);
      return first;
    }
    const std::array blocks = {new_block(), new_block(), new_block()};
    builder_.CreateCondBr(operations_.is_set_everywhere(condition), blocks[0], blocks[1]);
    Side first = side({node, 0}, then, blocks[0], blocks[2]);
    blocks[1]->moveAfter(first.end);
    Side second = side({node, 1}, otherwise, blocks[1], blocks[2]);
    if (node->op == Op::except)
      first.values[0] = llvm::IRBuilder<>(first.end->getTerminator()).CreateNot(first.values[0]);
    if (is_logic)
      (node->op == Op::unite ? first : second).values[0] = builder_.getInt1(node->op == Op::unite);
    return merged(first, second, blocks[2]);
  }

  Made loop(Value node) {
    all(schedule_.invariants(node));
    const bool is_masked = operations_.lanes > 1 && !node->is_uniform();
    Made firsts = get(node->run(1));
    if (is_masked)
      firsts.push_back(
          mask_ != nullptr ? mask_ : llvm::Constant::getAllOnesValue(operations_.type_of(ir::Type::flag)));
    llvm::BasicBlock* before = builder_.GetInsertBlock();
    llvm::BasicBlock* top = new_block();
    builder_.CreateBr(top);
    builder_.SetInsertPoint(top);
    const std::size_t mark = schedule_.open();
    std::vector<llvm::PHINode*> phis;
    for (std::size_t i = 0; i < firsts.size(); ++i) {
      phis.push_back(firsts[i] == nullptr ? nullptr : builder_.CreatePHI(firsts[i]->getType(), 2));
      if (phis[i] != nullptr) phis[i]->addIncoming(firsts[i], before);
      if (i < node->run(0).size()) bind(node->run(0)[i], phis[i]);
    }
    llvm::Value* outer = mask_;
    if (is_masked) mask_ = phis.back();
    Values body(node->run(2).begin(), node->run(2).end());
    body.push_back(node->a());
    Made nexts = whole({node, 0}, body);
    schedule_.close(mark);
    if (is_masked) {
      for (std::size_t i = 0; i + 1 < nexts.size(); ++i)
        nexts[i] = nexts[i] == nullptr ? nullptr : operations_.select(mask_, nexts[i], phis[i]);
      nexts.back() = active(nexts.back());
    }
    mask_ = outer;
    llvm::Value* go_on =
        is_masked ? operations_.in_any_lane(nexts.back()) : operations_.is_set_everywhere(nexts.back());
    for (std::size_t i = 0; i < phis.size(); ++i) {
      if (phis[i] != nullptr) phis[i]->addIncoming(nexts[i], builder_.GetInsertBlock());
    }
    llvm::BasicBlock* after = new_block();
    builder_.CreateCondBr(go_on, top, after);
    builder_.SetInsertPoint(after);
    return nexts;
  }

  std::vector<llvm::Type*> types_of(Nodes nodes) {
    std::vector<llvm::Type*> types;
    for (const Value node : nodes) {
      if (node->type != ir::Type::order) types.push_back(operations_.type_of(node->type));
    }
    return types;
  }

  llvm::Function* declare(Nodes parameters, Nodes results) {
    llvm::Function* made = shared_.declare(llvm::StructType::get(builder_.getContext(), types_of(results)),
                                           types_of(parameters), false);
    made->setCallingConv(llvm::CallingConv::Fast);
    return made;
  }

  void define(llvm::Function* function, Nodes parameters, Nodes results, bool keeps_recursions) {
    const llvm::IRBuilder<>::InsertPointGuard guard(builder_);
    builder_.SetInsertPoint(llvm::BasicBlock::Create(builder_.getContext(), "", function));
    set_origin(builder_, -1);
    Emitter inner(shared_, {results.begin(), results.end()});
    if (keeps_recursions) inner.recursions_ = recursions_;
    unsigned next = 0;
    for (const Value parameter : parameters)
      inner.bind(parameter, parameter->type == ir::Type::order ? nullptr : function->getArg(next++));
    llvm::Value* returned = llvm::PoisonValue::get(function->getReturnType());
    next = 0;
    for (llvm::Value* value : inner.whole({}, results)) {
      if (value != nullptr) returned = builder_.CreateInsertValue(returned, value, next++);
    }
    builder_.CreateRet(returned);
  }

  llvm::Function* function(Value node) {
    if (shared_.functions.contains(node)) return shared_.functions.at(node);
    const Nodes parameters = Nodes(node->operands).first(node->immediate);
    const Nodes results = Nodes(node->operands).subspan(node->immediate);
    llvm::Function* made = shared_.functions[node] = declare(parameters, results);
    define(made, parameters, results, false);
    return made;
  }

  Made call(llvm::Function* callee, Made arguments, Nodes results) {
    std::erase(arguments, nullptr);
    llvm::CallInst* made = builder_.CreateCall(callee, arguments);
    made->setCallingConv(callee->getCallingConv());
    Made values;
    unsigned next = 0;
    for (const Value result : results)
      values.push_back(result->type == ir::Type::order ? nullptr : builder_.CreateExtractValue(made, next++));
    return values;
  }

  Made again(const Recursion& recursion, Nodes arguments) {
    Made values = get(arguments);
    std::ranges::copy(get(recursion.captured), std::back_inserter(values));
    return call(recursion.function, values, recursion.results);
  }

  // What the body uses of the code around it becomes further arguments.
  Made recursion(Value node) {
    const auto count = static_cast<std::size_t>(node->a()->immediate);
    const Nodes operands = Nodes(node->operands).subspan(1);
    const Nodes results = operands.subspan(2 * count);
    Values wanted(results.begin(), results.end());
    for (const auto& [scope, outer] : recursions_)
      wanted.insert(wanted.end(), outer.captured.begin(), outer.captured.end());
    Recursion own{nullptr, schedule_.inputs(wanted), results};
    Values parameters(operands.begin(), operands.begin() + static_cast<std::ptrdiff_t>(count));
    parameters.insert(parameters.end(), own.captured.begin(), own.captured.end());
    own.function = declare(parameters, results);
    recursions_[node->immediate] = own;
    define(own.function, parameters, results, true);
    recursions_.erase(node->immediate);
    return again(own, operands.subspan(count, count));
  }

  Shared& shared_;
  const ir::Graph& graph_;
  Operations& operations_;
  llvm::IRBuilder<>& builder_;
  Schedule schedule_;
  std::vector<Made> made_;
  std::set<Value>
      captured_;  // nodes that are arguments here, though elsewhere they only name another's value
  llvm::Value* mask_ = nullptr;  // the lanes that are running this code; null for all
  std::map<std::int64_t, Recursion> recursions_;
};

}  // namespace

void emit(const Unit& unit, const Target& target, llvm::Module& module) {
  Shared shared{unit, target, module, Operations(module, *unit.graph, target, unit.lanes)};
  if (unit.lanes > target.vector_words && unit.graph->words() == 1)
    shared.one_vector.emplace(module, *unit.graph, target, target.vector_words);
  Emitter(shared, {unit.entry.order, unit.entry.result}).entry();
}

}  // namespace gamec::codegen
