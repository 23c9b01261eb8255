// The instructions for sets, in each of their representations.
#include <llvm/IR/IntrinsicsX86.h>

#include <llvm/Analysis/VectorUtils.h>
#include "abi/history.h"
#include "codegen/operations.h"

namespace gamec::codegen {
namespace {

using ir::Op;

// What becomes of some bits when each word is shifted by `bits` and then moved up by `by` words.
CellSet shifted_by_words(const CellSet& set, int words, int by, int bits) {
  CellSet result;
  for (int i = std::max(0, -by); i < std::min(words, words - by); ++i)
    result.set_word(i + by, bits >= 0 ? set.word(i) << bits : set.word(i) >> -bits);
  return result;
}

CellSet truncated(const CellSet& set, int words) { return shifted_by_words(set, words, 0, 0); }

}  // namespace

llvm::Constant* Operations::cells(const CellSet& set) {
  std::vector<std::uint64_t> words;
  for (int i = 0; i < graph_.words(); ++i)
    words.insert(words.end(), is_one_number() ? 1 : lanes, set.word(i));
  if (!is_one_number()) return llvm::ConstantDataVector::get(builder.getContext(), words);
  return llvm::ConstantInt::get(type_of(ir::Type::set), llvm::APInt(64 * graph_.words(), words));
}

llvm::Value* Operations::in_every_word(llvm::Value* value) {
  if (lanes == 1) return builder.CreateVectorSplat(graph_.words(), value);
  return llvm::concatenateVectors(builder, std::vector(graph_.words(), value));
}

llvm::Value* Operations::load_set(llvm::Value* address) {
  if (lanes == 1) return builder.CreateAlignedLoad(type_of(ir::Type::set), address, llvm::Align(8));
  llvm::Value* words = builder.CreateAlignedLoad(
      llvm::FixedVectorType::get(builder.getInt64Ty(), graph_.words()), address, llvm::Align(8));
  return builder.CreateShuffleVector(words, llvm::createReplicatedMask(lanes, graph_.words()));
}

llvm::Value* Operations::moved_words(llvm::Value* set, int by) {
  if (by == 0) return set;
  std::vector<int> sources;
  const int size = graph_.words() * lanes;
  sources.reserve(size);
  for (int i = -by * lanes; std::ssize(sources) < size; ++i) sources.push_back(i >= 0 && i < size ? i : size);
  return builder.CreateShuffleVector(set, cells({}), sources);
}

// Each part is a bare shift, masked only if it could put a stray bit where one matters.
llvm::Value* Operations::step(ir::Value node, llvm::Value* from, const CellSet* care) {
  const int words = graph_.words();
  const CellSet& bound = node->a()->bound;
  llvm::Value* result = nullptr;
  const auto add_part = [&](int by, int bits, const CellSet& possible, const CellSet& wanted) {
    if ((care == nullptr ? wanted : wanted & *care).empty()) return;
    llvm::Value* part = bits >= 0 ? builder.CreateShl(from, bits) : builder.CreateLShr(from, -bits);
    part = moved_words(part, by);
    if (const CellSet stray = possible - wanted; !(care == nullptr ? stray : stray & *care).empty())
      part = builder.CreateAnd(part, cells(wanted));
    result = result == nullptr ? part : builder.CreateOr(result, part);
  };
  for (const auto& [distance, sources] : graph_.relation(node->immediate).shifts) {
    if (is_one_number()) {
      add_part(0, distance, truncated(ir::shifted(bound, distance), words),
               ir::shifted(bound & sources, distance));
      continue;
    }
    const int by = static_cast<int>(floor_divide(distance, 64));
    const int bits = distance - (64 * by);
    add_part(by, bits, shifted_by_words(bound, words, by, bits),
             shifted_by_words(bound & sources, words, by, bits));
    if (bits != 0)
      add_part(by + 1, bits - 64, shifted_by_words(bound, words, by + 1, bits - 64),
               shifted_by_words(bound & sources, words, by + 1, bits - 64));
  }
  return result != nullptr ? result : cells({});
}

// Only the words that hold cells.
std::vector<llvm::Value*> Operations::words_of(llvm::Value* set) {
  if (graph_.words() == 1) return {set};
  if (is_one_number())
    return {builder.CreateTrunc(set, builder.getInt64Ty()),
            builder.CreateTrunc(builder.CreateLShr(set, 64), builder.getInt64Ty())};
  std::vector<llvm::Value*> words;
  for (int i = 0; i <= graph_.board().members().back() / 64; ++i)
    words.push_back(lanes == 1
                        ? builder.CreateExtractElement(set, i)
                        : builder.CreateShuffleVector(set, llvm::createSequentialMask(i * lanes, lanes, 0)));
  return words;
}

llvm::Value* Operations::any(llvm::Value* set) {
  if (!is_one_number()) set = lanes == 1 ? builder.CreateOrReduce(set) : builder.CreateOr(words_of(set));
  return flag_of(builder.CreateIsNotNull(set));
}

llvm::Value* Operations::count(llvm::Value* set) {
  llvm::Value* total = nullptr;
  for (llvm::Value* word : words_of(set)) {
    llvm::Value* part = builder.CreateUnaryIntrinsic(llvm::Intrinsic::ctpop, word);
    total = total == nullptr ? part : builder.CreateAdd(total, part);
  }
  return total;
}

llvm::Value* Operations::bit(llvm::Value* set) {
  if (const auto known = bits_.find(set); known != bits_.end()) return known->second;
  const auto lowest = [&](llvm::Value* word) {
    return builder.CreateBinaryIntrinsic(llvm::Intrinsic::cttz, word, builder.getFalse());
  };
  if (graph_.words() == 1) return lowest(set);
  const std::vector<llvm::Value*> words = words_of(set);
  llvm::Value* result = integer(64 * static_cast<std::int64_t>(graph_.words()));
  for (auto i = std::ssize(words); i-- > 0;)
    result =
        select(builder.CreateIsNull(words[i]), result, builder.CreateAdd(lowest(words[i]), integer(64 * i)));
  return result;
}

// No cell if the bit is out of range.
llvm::Value* Operations::cell_at(llvm::Value* bit) {
  llvm::Type* type = type_of(ir::Type::set);
  if (!is_one_number()) {
    std::vector<std::uint64_t> starts;
    for (std::uint64_t i = 0; std::cmp_less(i, graph_.words()); ++i)
      starts.insert(starts.end(), lanes, 64 * i);
    bit = builder.CreateSub(in_every_word(bit), llvm::ConstantDataVector::get(builder.getContext(), starts));
  }
  llvm::Value* fits =
      builder.CreateICmpULT(bit, llvm::ConstantInt::get(bit->getType(), type->getScalarSizeInBits()));
  return builder.CreateSelect(
      fits, builder.CreateShl(llvm::ConstantInt::get(type, 1), builder.CreateZExt(bit, type)), cells({}));
}

// Each byte works out what the index is within it. Where that fits, each of its three bits strikes out every
// other one of the cells that are left. A byte times a matrix of bits gives the parities, and spreads a bit
// of the index.
llvm::Value* Operations::nth_by_bytes(llvm::Value* words, llvm::Value* indices) {
  constexpr std::uint64_t every_byte = 0x0101010101010101;
  constexpr std::uint64_t parity_below = 0x000103070f1f3f7f;
  const int width = target_.vector_words;
  auto* const word_type = llvm::FixedVectorType::get(builder.getInt64Ty(), width);
  auto* const byte_type = llvm::FixedVectorType::get(builder.getInt8Ty(), 8 * width);
  const auto as_bytes = [&](llvm::Value* value) { return builder.CreateBitCast(value, byte_type); };
  const auto times = [&](llvm::Value* bytes, std::uint64_t matrix, int flipped) {
    return builder.CreateIntrinsic(
        llvm::Intrinsic::x86_vgf2p8affineqb_512, {},
        {bytes, as_bytes(llvm::ConstantInt::get(word_type, matrix)), builder.getInt8(flipped)});
  };
  std::vector<int> lowest_bytes(8 * width);
  for (int byte = 0; byte < 8 * width; ++byte) lowest_bytes[byte] = byte & ~7;
  std::vector<llvm::Value*> parts;
  for (int first = 0; first < lanes; first += width) {
    const auto part = [&](llvm::Value* all) {
      return as_bytes(builder.CreateShuffleVector(all, llvm::createSequentialMask(first, width, 0)));
    };
    llvm::Value* cells = part(words);
    llvm::Value* counts = builder.CreateUnaryIntrinsic(llvm::Intrinsic::ctpop, cells);
    llvm::Value* before = builder.CreateMul(builder.CreateBitCast(counts, word_type),
                                            llvm::ConstantInt::get(word_type, every_byte << 8));
    llvm::Value* within =
        builder.CreateSub(builder.CreateShuffleVector(part(indices), lowest_bytes), as_bytes(before));
    for (int bit = 0; bit < 3; ++bit)
      cells = builder.CreateAnd(
          cells, builder.CreateXor(times(cells, parity_below, 0), times(within, every_byte << bit, 0xff)));
    cells = builder.CreateSelect(builder.CreateICmpULT(within, counts), cells,
                                 llvm::Constant::getNullValue(byte_type));
    parts.push_back(builder.CreateBitCast(cells, word_type));
  }
  return parts.size() == 1 ? parts[0] : llvm::concatenateVectors(builder, parts);
}

llvm::Value* Operations::nth_in_word(llvm::Value* word, llvm::Value* index) {
  const auto deposit = [&](llvm::Value* bits, llvm::Value* number) {
    llvm::Value* one = builder.CreateShl(builder.getInt64(1), builder.CreateAnd(number, 63));
    return builder.CreateIntrinsic(llvm::Intrinsic::x86_bmi_pdep_64, {}, {one, bits});
  };
  if (target_.has_fast_extract && lanes == 1) return deposit(word, index);
  if (target_.has_fast_extract && !target_.has_vector_count) {
    // Lane by lane through memory, which is cheaper than taking the vectors apart in registers.
    llvm::Value* words = stack(word->getType());
    llvm::Value* indices = stack(word->getType());
    builder.CreateStore(word, words, true);
    builder.CreateStore(index, indices, true);
    for (int lane = 0; lane < lanes; ++lane) {
      const auto read = [&](llvm::Value* array) {
        return builder.CreateLoad(builder.getInt64Ty(),
                                  builder.CreateConstGEP1_64(builder.getInt64Ty(), array, lane));
      };
      llvm::Value* bits = read(words);
      builder.CreateStore(deposit(bits, read(indices)),
                          builder.CreateConstGEP1_64(builder.getInt64Ty(), words, lane), true);
    }
    return builder.CreateLoad(word->getType(), words, true);
  }
  if (target_.has_bit_matrices && lanes % target_.vector_words == 0) return nth_by_bytes(word, index);
  llvm::Value* at = integer(0);
  for (int width = 32; width > 0; width /= 2) {
    llvm::Value* below = builder.CreateAnd(
        word,
        builder.CreateNot(builder.CreateShl(integer(std::int64_t{-1} * (std::int64_t{1} << width)), at)));
    llvm::Value* is_past =
        builder.CreateICmpSLE(builder.CreateUnaryIntrinsic(llvm::Intrinsic::ctpop, below), index);
    at = select(is_past, builder.CreateAdd(at, integer(width)), at);
  }
  return builder.CreateAnd(word, builder.CreateShl(integer(1), at));
}

llvm::Value* Operations::nth(llvm::Value* set, llvm::Value* index) {
  if (graph_.words() == 1) return nth_in_word(set, index);
  const std::vector<llvm::Value*> words = words_of(set);
  llvm::Value* word = words[0];
  llvm::Value* before = integer(0);
  llvm::Value* skipped = before;
  llvm::Value* base = before;
  for (std::int64_t i = 1; i < std::ssize(words); ++i) {
    before = builder.CreateAdd(before, builder.CreateUnaryIntrinsic(llvm::Intrinsic::ctpop, words[i - 1]));
    llvm::Value* is_past = builder.CreateICmpSGE(index, before);
    word = select(is_past, words[i], word);
    skipped = select(is_past, before, skipped);
    base = select(is_past, integer(64 * i), base);
  }
  llvm::Value* found = nth_in_word(word, builder.CreateSub(index, skipped));
  if (lanes > 1) {
    std::vector<llvm::Value*> parts;
    parts.reserve(graph_.words());
    for (std::int64_t i = 0; i < graph_.words(); ++i)
      parts.push_back(select(flag_of(builder.CreateICmpEQ(base, integer(64 * i))), found, integer(0)));
    return llvm::concatenateVectors(builder, parts);
  }
  llvm::Value* lowest = builder.CreateAdd(
      base, builder.CreateBinaryIntrinsic(llvm::Intrinsic::cttz, found, builder.getFalse()));
  llvm::Value* at =
      select(builder.CreateIsNull(found), integer(64 * static_cast<std::int64_t>(graph_.words())), lowest);
  llvm::Value* cell = cell_at(at);
  bits_[cell] = at;
  return cell;
}

llvm::Value* Operations::digest(llvm::Value* set, std::int64_t first_word) {
  if (graph_.words() <= 2) {
    llvm::Value* sum = integer(0);
    for (llvm::Value* word : words_of(set))
      sum = builder.CreateAdd(builder.CreateMul(word, builder.getInt64(abi::hash_factor(first_word++))), sum);
    return sum;
  }
  const auto scattered = [&](llvm::Value* halves, int shift) {
    std::vector<std::uint64_t> factors(graph_.words());
    for (int i = 0; i < graph_.words(); ++i)
      factors[i] = (abi::hash_factor(first_word + i) >> shift) & 0xffffffff;
    return builder.CreateMul(halves, llvm::ConstantDataVector::get(builder.getContext(), factors));
  };
  llvm::Value* low = scattered(builder.CreateAnd(set, 0xffffffff), 0);
  return builder.CreateAddReduce(builder.CreateAdd(low, scattered(builder.CreateLShr(set, 32), 32)));
}

llvm::Value* Operations::except(ir::Value node, llvm::Value* a, llvm::Value* b) {
  if (node->a()->is_true()) return builder.CreateNot(b);
  // Taking out the lowest cell does not have to wait for it to be found.
  if (node->b()->op == Op::first && node->b()->a() == node->a() && is_one_number())
    return builder.CreateAnd(a, builder.CreateSub(a, one_like(a)));
  return builder.CreateAnd(a, builder.CreateNot(b));
}

llvm::Value* Operations::first(llvm::Value* set) {
  if (is_one_number()) return builder.CreateAnd(set, builder.CreateNeg(set));
  if (lanes > 1) {
    std::vector<llvm::Value*> words = words_of(set);
    llvm::Value* earlier = integer(0);
    for (llvm::Value*& word : words) {
      llvm::Value* is_first =
          flag_of(builder.CreateIsNull(std::exchange(earlier, builder.CreateOr(word, earlier))));
      word = select(is_first, builder.CreateAnd(word, builder.CreateNeg(word)), integer(0));
    }
    words.resize(graph_.words(), integer(0));
    return llvm::concatenateVectors(builder, words);
  }
  llvm::Value* at = bit(set);
  llvm::Value* cell = cell_at(at);
  bits_[cell] = at;
  return cell;
}

llvm::Value* Operations::rotate(ir::Value node, llvm::Value* set, llvm::Value* by) {
  if (!is_one_number()) {
    llvm::Value* all = cells({});
    for (int words = -1; words <= 1; ++words) {
      llvm::Value* moved = moved_words(set, words);
      llvm::Value* up = in_every_word(builder.CreateSub(by, integer(std::int64_t{64} * words)));
      for (const auto& [shift, bits] : {std::pair(llvm::Instruction::Shl, up),
                                        std::pair(llvm::Instruction::LShr, builder.CreateNeg(up))}) {
        llvm::Value* fits = builder.CreateICmpULT(bits, llvm::ConstantInt::get(bits->getType(), 64));
        all = builder.CreateOr(builder.CreateSelect(fits, builder.CreateBinOp(shift, moved, bits), cells({})),
                               all);
      }
    }
    return all;
  }
  const std::int64_t most = (64 * graph_.words()) - 1;
  by = builder.CreateSExt(by, set->getType());
  if (node->b()->range.within({0, most})) return builder.CreateShl(set, by);
  if (node->b()->range.within({-most, 0})) return builder.CreateLShr(set, builder.CreateNeg(by));
  return builder.CreateIntrinsic(llvm::Intrinsic::fshl, {set->getType()}, {set, set, by});
}

llvm::Value* Operations::down_to_last(llvm::Value* set) {
  llvm::Value* zeros = builder.CreateBinaryIntrinsic(llvm::Intrinsic::ctlz,
                                                     builder.CreateOr(set, one_like(set)), builder.getTrue());
  return builder.CreateAShr(
      llvm::ConstantInt::get(set->getType(), llvm::APInt::getSignMask(64 * graph_.words())), zeros);
}

}  // namespace gamec::codegen
