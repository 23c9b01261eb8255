// Writes one unit into an LLVM module.
#pragma once

#include "codegen/codegen.h"

namespace llvm {
class Module;
}

namespace gamec::codegen {

void emit(const Unit& unit, const Target& target, llvm::Module& module);

}  // namespace gamec::codegen
