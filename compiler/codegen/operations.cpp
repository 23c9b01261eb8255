#include "codegen/operations.h"

#include <llvm/IR/IntrinsicsX86.h>
#include <llvm/IR/MDBuilder.h>
#include <llvm/IR/Module.h>

#include <stdexcept>

namespace gamec::codegen {

using ir::Op;

Operations::Operations(llvm::Module& module, const ir::Graph& graph, const Target& target, int lanes)
    : builder(module.getContext()), lanes(lanes), module_(module), graph_(graph), target_(target) {}

// Without mask registers a flag in lanes is a word of ones or zeros, since LLVM would pack and unpack a
// vector of bits wherever it crosses a jump.
llvm::Type* Operations::type_of(ir::Type type) {
  llvm::Type* word = builder.getInt64Ty();
  if (lanes > 1)
    return llvm::FixedVectorType::get(
        type == ir::Type::flag && target_.vector_words >= 8 ? builder.getInt1Ty() : word,
        type == ir::Type::set ? lanes * graph_.words() : lanes);
  if (type == ir::Type::flag) return builder.getInt1Ty();
  if (type != ir::Type::set || graph_.words() == 1) return word;
  if (graph_.words() == 2) return builder.getInt128Ty();
  return llvm::FixedVectorType::get(word, graph_.words());
}

llvm::Value* Operations::flag_of(llvm::Value* comparison) {
  return builder.CreateSExt(comparison, type_of(ir::Type::flag));
}

llvm::Value* Operations::truth_of(llvm::Value* flag) {
  return flag->getType()->isIntOrIntVectorTy(1) ? flag : builder.CreateIsNeg(flag);
}

llvm::Value* Operations::in_every_lane(llvm::Value* scalar) {
  return lanes > 1 ? builder.CreateVectorSplat(lanes, scalar) : scalar;
}

llvm::Value* Operations::in_any_lane(llvm::Value* flag) {
  if (lanes == 1) return flag;
  if (flag->getType()->isIntOrIntVectorTy(1)) return builder.CreateOrReduce(flag);
  return builder.CreateIsNotNull(builder.CreateOrReduce(flag));
}

llvm::Value* Operations::is_set_everywhere(llvm::Value* flag) {
  return lanes > 1 ? builder.CreateIsNotNull(first_lane(flag)) : flag;
}

llvm::Value* Operations::first_lane(llvm::Value* value) {
  return lanes > 1 ? builder.CreateExtractElement(value, std::uint64_t{0}) : value;
}

// Whatever could be predicted has been made a jump already, so LLVM must not turn this into one.
llvm::Value* Operations::select(llvm::Value* condition, llvm::Value* a, llvm::Value* b) {
  if (lanes > 1 && !is_one_number() && a->getType() == type_of(ir::Type::set))
    condition = in_every_word(condition);
  if (lanes > 1 && condition->getType() == a->getType()) {
    const auto is_zero = [](llvm::Value* value) { return llvm::isa<llvm::ConstantAggregateZero>(value); };
    if (is_zero(b)) return builder.CreateAnd(condition, a);
    if (is_zero(a)) return builder.CreateAnd(builder.CreateNot(condition), b);
  }
  llvm::Value* chosen = builder.CreateSelect(truth_of(condition), a, b);
  if (auto* made = llvm::dyn_cast<llvm::SelectInst>(chosen)) {
    made->setMetadata(llvm::LLVMContext::MD_unpredictable,
                      llvm::MDBuilder(module_.getContext()).createUnpredictable());
  }
  return chosen;
}

llvm::Value* Operations::constant(ir::Value node) {
  if (node->type == ir::Type::set) return cells(node->bound);
  if (node->type == ir::Type::integer) return integer(node->immediate);
  if (node->type != ir::Type::flag) return nullptr;
  return node->is_true() ? llvm::Constant::getAllOnesValue(type_of(node->type))
                         : llvm::Constant::getNullValue(type_of(node->type));
}

llvm::Value* Operations::stack(llvm::Type* type) {
  llvm::BasicBlock& entry = builder.GetInsertBlock()->getParent()->getEntryBlock();
  return llvm::IRBuilder<>(&entry, entry.begin()).CreateAlloca(type);
}

llvm::Value* Operations::lookup(ir::Value node, llvm::Value* index) {
  llvm::Constant*& table = tables_[node->immediate];
  if (table == nullptr) {
    // As bytes, which are written out in one piece.
    const std::vector<std::uint64_t>& words = graph_.table(node->immediate);
    llvm::Constant* data =
        llvm::ConstantDataArray::getRaw({reinterpret_cast<const char*>(words.data()), 8 * words.size()},
                                        8 * words.size(), builder.getInt8Ty());
    // Equal constants are one object, so the functions of a library can share a table.
    for (llvm::GlobalVariable& global : module_.globals()) {
      if (global.hasInitializer() && global.getInitializer() == data) table = &global;
    }
    if (table == nullptr) {
      auto* global = new llvm::GlobalVariable(module_, data->getType(), true,
                                              llvm::GlobalValue::PrivateLinkage, data, "table");
      global->setAlignment(llvm::Align(64));
      table = global;
    }
  }
  llvm::Type* type = type_of(node->type);
  return builder.CreateAlignedLoad(type, builder.CreateGEP(type, table, index), llvm::Align(8));
}

// In lanes, memory holds only what is the same for all of them.
llvm::Value* Operations::pointer(llvm::Value* address) {
  return builder.CreateIntToPtr(first_lane(address), builder.getPtrTy());
}

llvm::Value* Operations::pointer(llvm::Value* address, std::int64_t offset) {
  return builder.CreateConstGEP1_64(builder.getInt8Ty(), pointer(address), offset);
}

llvm::Value* Operations::multiply_halves(ir::Value node, llvm::Value* a, llvm::Value* b) {
  constexpr std::uint64_t low_half = 0xffffffff;
  const bool b_fits = lanes == 1 && node->b()->range.within({0, low_half});
  return builder.CreateMul(builder.CreateAnd(a, low_half), b_fits ? b : builder.CreateAnd(b, low_half));
}

llvm::Value* Operations::division(ir::Value node, llvm::Value* a, llvm::Value* b) {
  // The checker rules out a zero divisor, but an idle lane or a side not taken may hold anything.
  if (!node->b()->is_constant() || node->b()->is_nothing())
    b = builder.CreateSelect(builder.CreateIsNull(b), integer(1), b);
  llvm::Value* quotient = builder.CreateSDiv(a, b);
  llvm::Value* rest = builder.CreateSub(a, builder.CreateMul(quotient, b));
  if (node->a()->range.low < 0 || node->b()->range.low < 0) {
    llvm::Value* rounded_up =
        builder.CreateAnd(builder.CreateIsNotNull(rest), builder.CreateIsNeg(builder.CreateXor(rest, b)));
    quotient = builder.CreateAdd(quotient, builder.CreateSExt(rounded_up, a->getType()));
    rest = builder.CreateSelect(rounded_up, builder.CreateAdd(rest, b), rest);
  }
  return node->op == Op::divide ? quotient : rest;
}

llvm::Value* Operations::make(ir::Value node, const std::vector<llvm::Value*>& operands) {
  llvm::Value* a = operands.empty() ? nullptr : operands[0];
  llvm::Value* b = operands.size() < 2 ? nullptr : operands[1];
  switch (node->op) {
    case Op::unite: return builder.CreateOr(a, b);
    case Op::intersect: return builder.CreateAnd(a, b);
    case Op::except: return except(node, a, b);
    case Op::select: return select(a, b, operands[2]);

    case Op::step: return step(node, a);
    case Op::first: return first(a);
    case Op::nth: return nth(a, b);
    case Op::cell: return cell_at(builder.CreateSub(a, integer(1)));
    case Op::rotate: return rotate(node, a, b);
    case Op::run_up:
      return builder.CreateAnd(b, builder.CreateOr(a, builder.CreateNot(builder.CreateAdd(a, b))));
    case Op::up_to_first: return builder.CreateXor(a, builder.CreateSub(a, one_like(a)));
    case Op::down_to_last: return down_to_last(a);
    case Op::lookup: return lookup(node, a);

    case Op::any: return any(a);
    case Op::count: return count(a);
    case Op::bit: return bit(a);
    case Op::extract: return builder.CreateIntrinsic(llvm::Intrinsic::x86_bmi_pext_64, {}, {a, b});
    case Op::digest: return digest(a, node->immediate);

    case Op::add: return builder.CreateAdd(a, b);
    case Op::subtract: return builder.CreateSub(a, b);
    case Op::multiply: return builder.CreateMul(a, b);
    case Op::multiply_halves: return multiply_halves(node, a, b);
    case Op::divide:
    case Op::remainder: return division(node, a, b);
    case Op::least: return builder.CreateBinaryIntrinsic(llvm::Intrinsic::smin, a, b);
    case Op::greatest: return builder.CreateBinaryIntrinsic(llvm::Intrinsic::smax, a, b);
    case Op::bit_and: return builder.CreateAnd(a, b);
    case Op::bit_or: return builder.CreateOr(a, b);
    case Op::bit_xor: return builder.CreateXor(a, b);
    case Op::shift_left: return builder.CreateShl(a, b);
    case Op::shift_right: return builder.CreateLShr(a, b);
    case Op::equal: return flag_of(builder.CreateICmpEQ(a, b));
    case Op::less: return flag_of(builder.CreateICmpSLT(a, b));

    case Op::buffer:
      return in_every_lane(builder.CreatePtrToInt(
          stack(llvm::ArrayType::get(builder.getInt64Ty(), node->immediate)), builder.getInt64Ty()));
    case Op::load:
      if (node->type == ir::Type::set) return load_set(pointer(b, node->immediate));
      return in_every_lane(
          builder.CreateAlignedLoad(builder.getInt64Ty(), pointer(b, node->immediate), llvm::Align(8)));
    case Op::load_half:
      return builder.CreateZExt(
          builder.CreateAlignedLoad(builder.getInt32Ty(), pointer(b, node->immediate), llvm::Align(4)),
          builder.getInt64Ty());
    case Op::store: {
      llvm::Value* address = pointer(b, node->immediate);
      return builder.CreateAlignedStore(first_lane(operands[2]), address, llvm::Align(8));
    }
    case Op::store_half: {
      llvm::Value* address = pointer(b, node->immediate);
      return builder.CreateAlignedStore(builder.CreateTrunc(operands[2], builder.getInt32Ty()), address,
                                        llvm::Align(4));
    }
    case Op::clear:
      return builder.CreateMemSet(pointer(b), builder.getInt8(0), 8 * node->immediate, llvm::Align(8));
    case Op::after: return a;

    case Op::lane: return lanes > 1 ? builder.CreateStepVector(type_of(node->type)) : integer(0);
    case Op::lanes: return integer(lanes);
    case Op::any_lane:
      return lanes > 1 ? in_every_lane(builder.CreateSExt(in_any_lane(a), a->getType()->getScalarType())) : a;
    case Op::lane_sum: return lanes > 1 ? in_every_lane(builder.CreateAddReduce(a)) : a;
    case Op::lane_least: return lanes > 1 ? in_every_lane(builder.CreateIntMinReduce(a, true)) : a;

    case Op::ray:
    case Op::fill: throw std::logic_error("a node was left for code generation that a pass must expand");
    case Op::constant:
    case Op::parameter:
    case Op::assume:
    case Op::branch:
    case Op::loop:
    case Op::function:
    case Op::call:
    case Op::recursion:
    case Op::again:
    case Op::recurse:
    case Op::result: break;
  }
  throw std::logic_error("this kind of node is the emitter's to write");
}

}  // namespace gamec::codegen
