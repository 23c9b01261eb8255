// The instructions for each operation that has no control in it. A set is an i64, an i128 or a vector of
// words; with lanes, every value is a vector with one word for each game, and a set has such a run for each
// word.
#pragma once

#include <llvm/IR/IRBuilder.h>

#include <map>

#include "codegen/codegen.h"

namespace gamec::codegen {

class Operations {
 public:
  Operations(llvm::Module& module, const ir::Graph& graph, const Target& target, int lanes);

  llvm::IRBuilder<> builder;
  const int lanes;

  llvm::Type* type_of(ir::Type type);
  llvm::Value* constant(ir::Value node);
  llvm::Value* make(ir::Value node, const std::vector<llvm::Value*>& operands);

  // A step whose result matters only at the cells of `care`.
  llvm::Value* step(ir::Value node, llvm::Value* from, const CellSet* care = nullptr);

  llvm::Value* select(llvm::Value* condition, llvm::Value* a, llvm::Value* b);
  llvm::Value* in_every_lane(llvm::Value* scalar);
  llvm::Value* in_any_lane(llvm::Value* flag);        // an i1
  llvm::Value* is_set_everywhere(llvm::Value* flag);  // an i1, of a flag that is the same in every lane
  llvm::Value* first_lane(llvm::Value* value);

 private:
  // sets.cpp
  llvm::Constant* cells(const CellSet& set);
  [[nodiscard]] bool is_one_number() const {
    return graph_.words() <= (lanes > 1 ? 1 : 2);
  }  // a set, in each lane
  llvm::Value* in_every_word(llvm::Value* value);
  llvm::Value* load_set(llvm::Value* address);
  llvm::Value* moved_words(llvm::Value* set, int by);
  std::vector<llvm::Value*> words_of(llvm::Value* set);
  llvm::Value* any(llvm::Value* set);
  llvm::Value* count(llvm::Value* set);
  llvm::Value* bit(llvm::Value* set);
  llvm::Value* cell_at(llvm::Value* bit);
  llvm::Value* nth(llvm::Value* set, llvm::Value* index);
  llvm::Value* nth_by_bytes(llvm::Value* words, llvm::Value* indices);
  llvm::Value* nth_in_word(llvm::Value* word, llvm::Value* index);
  llvm::Value* digest(llvm::Value* set, std::int64_t first_word);
  llvm::Value* except(ir::Value node, llvm::Value* a, llvm::Value* b);
  llvm::Value* first(llvm::Value* set);
  llvm::Value* rotate(ir::Value node, llvm::Value* set, llvm::Value* by);
  llvm::Value* down_to_last(llvm::Value* set);

  // operations.cpp
  llvm::Value* flag_of(llvm::Value* comparison);
  llvm::Value* truth_of(llvm::Value* flag);
  llvm::Value* integer(std::int64_t value) {
    return llvm::ConstantInt::get(type_of(ir::Type::integer), value);
  }
  static llvm::Value* one_like(llvm::Value* value) { return llvm::ConstantInt::get(value->getType(), 1); }
  llvm::Value* multiply_halves(ir::Value node, llvm::Value* a, llvm::Value* b);
  llvm::Value* division(ir::Value node, llvm::Value* a, llvm::Value* b);
  llvm::Value* pointer(llvm::Value* address);
  llvm::Value* pointer(llvm::Value* address, std::int64_t offset);
  llvm::Value* stack(llvm::Type* type);
  llvm::Value* lookup(ir::Value node, llvm::Value* index);

  llvm::Module& module_;
  const ir::Graph& graph_;
  const Target& target_;
  std::map<std::int64_t, llvm::Constant*> tables_;
  std::map<llvm::Value*, llvm::Value*> bits_;  // of cells that were made from their bit
};

}  // namespace gamec::codegen
