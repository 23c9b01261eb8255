#include "codegen/origins.h"

#include <llvm/DebugInfo/DWARF/DWARFContext.h>
#include <llvm/IR/DIBuilder.h>
#include <llvm/IR/Module.h>
#include <llvm/Object/ObjectFile.h>

namespace gamec::codegen {
namespace {

constexpr int line_of_origin_0 = 2;  // line 0 is LLVM's own, and origins begin at -1

}  // namespace

void keep_origins(llvm::Function& function) {
  llvm::Module& module = *function.getParent();
  const bool is_first = module.debug_compile_units().empty();
  llvm::DICompileUnit* unit = is_first ? nullptr : *module.debug_compile_units_begin();
  llvm::DIBuilder debug(module, true, unit);
  if (is_first) {
    module.addModuleFlag(llvm::Module::Warning, "Debug Info Version", llvm::DEBUG_METADATA_VERSION);
    unit = debug.createCompileUnit(llvm::dwarf::DW_LANG_C, debug.createFile("rules", ""), "gamec", true, "",
                                   0, "", llvm::DICompileUnit::LineTablesOnly);
  }
  function.setSubprogram(debug.createFunction(unit, function.getName(), "", unit->getFile(), 1,
                                              debug.createSubroutineType(debug.getOrCreateTypeArray({})), 1,
                                              llvm::DINode::FlagZero, llvm::DISubprogram::SPFlagDefinition));
  debug.finalize();
}

void set_origin(llvm::IRBuilder<>& builder, int origin) {
  if (llvm::DISubprogram* scope = builder.GetInsertBlock()->getParent()->getSubprogram())
    builder.SetCurrentDebugLocation(
        llvm::DILocation::get(builder.getContext(), origin + line_of_origin_0, 0, scope));
}

std::map<std::int64_t, std::optional<int>> origins_in(const std::string& object, const std::string& entry) {
  const auto file = llvm::cantFail(llvm::object::ObjectFile::createObjectFile({object, "rules"}));
  std::uint64_t start = 0;
  for (const llvm::object::SymbolRef& symbol : file->symbols()) {
    if (llvm::cantFail(symbol.getName()) == entry) start = llvm::cantFail(symbol.getAddress());
  }
  const auto debug = llvm::DWARFContext::create(*file);
  std::map<std::int64_t, std::optional<int>> origins;
  for (const llvm::DWARFDebugLine::Row& row : debug->getLineTableForUnit(debug->getUnitAtIndex(0))->Rows) {
    const auto offset = static_cast<std::int64_t>(row.Address.Address - start);
    if (row.EndSequence) {
      origins.try_emplace(offset);
    } else if (row.Line != 0) {
      origins[offset] = static_cast<int>(row.Line) - line_of_origin_0;
    }
  }
  return origins;
}

}  // namespace gamec::codegen
