// Carries the origin of each node through LLVM, as the line number of its instructions.
#pragma once

#include <llvm/IR/IRBuilder.h>

#include "codegen/codegen.h"

namespace gamec::codegen {

// Lets the instructions of a function have origins.
void keep_origins(llvm::Function& function);

// For the instructions that it makes from now on, if their function keeps origins.
void set_origin(llvm::IRBuilder<>& builder, int origin);

std::map<std::int64_t, std::optional<int>> origins_in(const std::string& object, const std::string& entry);

}  // namespace gamec::codegen
