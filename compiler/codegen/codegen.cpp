#include "codegen/codegen.h"

#include <llvm/IR/DiagnosticInfo.h>
#include <llvm/IR/LegacyPassManager.h>
#include <llvm/IR/Module.h>
#include <llvm/IR/Verifier.h>
#include <llvm/MC/MCSubtargetInfo.h>
#include <llvm/MC/TargetRegistry.h>
#include <llvm/Pass.h>
#include <llvm/Support/CommandLine.h>
#include <llvm/Support/TargetSelect.h>
#include <llvm/Target/TargetMachine.h>
#include <llvm/TargetParser/Host.h>
#include <llvm/TargetParser/SubtargetFeature.h>
#include <llvm/Transforms/Scalar.h>

#include <map>
#include <mutex>
#include <stdexcept>

#include "codegen/emitter.h"
#include "codegen/origins.h"

namespace gamec::codegen {
namespace {

const llvm::Target& native_target() {
  static const llvm::Target* const target = [] {
    llvm::InitializeNativeTarget();
    llvm::InitializeNativeTargetAsmPrinter();
    // With AVX-512 this pass takes time that grows with the square of the code, to move a few flags.
    if (llvm::cl::Option* skip = llvm::cl::getRegisteredOptions().lookup("disable-x86-domain-reassignment"))
      skip->addOccurrence(0, "", "true");
    std::string problem;
    const llvm::Target* found = llvm::TargetRegistry::lookupTarget(llvm::sys::getProcessTriple(), problem);
    if (found == nullptr) throw std::invalid_argument("LLVM cannot make code for this machine: " + problem);
    return found;
  }();
  return *target;
}

std::string triple_of(const Target& target) {
  return target.is_web ? "wasm32-unknown-unknown" : llvm::sys::getProcessTriple();
}

const llvm::Target& web_target() {
  LLVMInitializeWebAssemblyTargetInfo();
  LLVMInitializeWebAssemblyTarget();
  LLVMInitializeWebAssemblyTargetMC();
  LLVMInitializeWebAssemblyAsmPrinter();
  std::string problem;
  return *llvm::TargetRegistry::lookupTarget(triple_of({.is_web = true}), problem);
}

struct SharedMachine {
  std::mutex in_use;  // so quick code need not wait for tuned code
  std::unique_ptr<llvm::TargetMachine> machine;
};

// Setting up for a CPU takes as long as compiling a small function, so it is done once.
SharedMachine& machine_for(const Target& target, bool quick) {
  static std::map<std::tuple<std::string, std::string, bool>, SharedMachine> machines;
  static std::mutex mutex;
  const std::scoped_lock lock(mutex);
  SharedMachine& shared = machines[{target.cpu, target.features, quick}];
  std::unique_ptr<llvm::TargetMachine>& machine = shared.machine;
  if (machine == nullptr) {
    machine.reset((target.is_web ? web_target() : native_target())
                      .createTargetMachine(
                          triple_of(target), target.cpu, target.features, {},
                          target.is_web ? llvm::Reloc::Static : llvm::Reloc::PIC_, llvm::CodeModel::Small,
                          quick ? llvm::CodeGenOptLevel::None : llvm::CodeGenOptLevel::Less));
  }
  return shared;
}

// Before Zen 3, AMD's `pext` and `pdep` take hundreds of cycles. So do those of Hygon's copies, which LLVM
// calls generic, and x86-64-v3 takes in all of them.
bool may_extract_slowly(const std::string& cpu) {
  return cpu == "bdver4" || cpu == "znver1" || cpu == "znver2" || cpu == "generic" || cpu == "x86-64" ||
         cpu == "x86-64-v3";
}

void note_frame(const llvm::DiagnosticInfo* report, void* compiled) {
  const auto* frame = llvm::dyn_cast<llvm::DiagnosticInfoStackSize>(report);
  if (frame == nullptr) return;
  const auto [unit, part] = frame->getFunction().getName().split('.');
  Compiled::Frames& frames = static_cast<Compiled*>(compiled)->frames[unit.str()];
  (part.empty() ? frames.entry : frames.parts) += frame->getStackSize();
}

}  // namespace

Target Target::named(const std::string& cpu) {
  if (cpu == web_cpu)
    return {.cpu = "generic", .features = "+bulk-memory,+simd128", .runs_here = false, .is_web = true};
  const std::string triple = llvm::sys::getProcessTriple();
  const auto subtarget = [&](const std::string& name, const std::string& features) {
    return std::unique_ptr<llvm::MCSubtargetInfo>(
        native_target().createMCSubtargetInfo(triple, name, features));
  };
  const llvm::StringMap<bool> host = llvm::sys::getHostCPUFeatures();
  Target target{cpu};
  if (cpu == "native") {
    llvm::SubtargetFeatures features;
    for (const auto& feature : host) features.AddFeature(feature.first(), feature.second);
    target = {llvm::sys::getHostCPUName().str(), features.getString()};
  } else if (!subtarget("", "")->isCPUStringValid(cpu)) {
    throw std::invalid_argument("there is no CPU called `" + cpu +
                                "`; try native, x86-64, x86-64-v3 or x86-64-v4");
  }
  if (!llvm::Triple(triple).isX86()) return target;
  const auto info = subtarget(target.cpu, target.features);
  if (!info->checkFeatures("+64bit")) throw std::invalid_argument("`" + cpu + "` is not a 64-bit CPU");
  target.has_fast_extract = info->checkFeatures("+bmi2") && !may_extract_slowly(target.cpu);
  target.has_vector_count = info->checkFeatures("+avx512vpopcntdq");
  target.vector_words = info->checkFeatures("+avx512f") ? 8 : info->checkFeatures("+avx2") ? 4 : 2;
  for (const llvm::SubtargetFeatureKV& feature : info->getEnabledProcessorFeatures()) {
    const llvm::StringRef name = feature.Key;
    const bool is_used = name.starts_with("avx") || name.contains("sse") || name.starts_with("bmi") ||
                         name == "popcnt" || name == "lzcnt" || name == "gfni" || name == "movbe" ||
                         name == "xop" || name == "tbm";
    if (!is_used || name == "sse" || name == "sse2") continue;
    target.needs.push_back(name.str());
    if (host.contains(name) && !host.lookup(name)) target.runs_here = false;
  }
  return target;
}

std::string Target::summary() const {
  std::string text = vector_words == 8 ? "AVX-512" : vector_words == 4 ? "AVX2" : "128-bit vectors";
  if (has_vector_count) text += ", VPOPCNTDQ";
  if (has_fast_extract) text += ", BMI2";
  return cpu + ": " + text;
}

// The set IR has done the inlining, unrolling and folding, so LLVM gets just one pass before its back end.
Compiled compile(const std::vector<Unit>& units, const Target& target, Format format) {
  // Untuned WebAssembly has a local for each value, which is more than a browser allows.
  const bool quick = !target.is_web && std::ranges::all_of(units, &Unit::quick);
  SharedMachine& shared = machine_for(target, quick);
  const std::scoped_lock lock(shared.in_use);
  llvm::TargetMachine& machine = *shared.machine;
  Compiled compiled;
  llvm::LLVMContext context;
  context.setDiagnosticHandlerCallBack(note_frame, &compiled);
  llvm::Module module("gamec", context);
  module.setTargetTriple(triple_of(target));
  module.setDataLayout(machine.createDataLayout());
  for (const Unit& unit : units) {
    const std::size_t before = module.size();
    emit(unit, target, module);
    if (target.is_web) module.getFunction(unit.name)->addFnAttr("wasm-export-name", unit.name);
    if (quick || !unit.quick || target.is_web) continue;
    for (llvm::Function& function : llvm::drop_begin(module, before)) {
      if (function.isDeclaration()) continue;
      function.addFnAttr(llvm::Attribute::OptimizeNone);
      function.addFnAttr(llvm::Attribute::NoInline);  // which LLVM requires with it
    }
  }
  llvm::SmallString<0> text;
  llvm::raw_svector_ostream stream(text);
  if (llvm::verifyModule(module, &stream))
    throw std::logic_error("the generated code is malformed: " + text.str().str());
  if (format == Format::llvm) {
    module.print(stream, nullptr);
    return {text.str().str()};
  }
  llvm::legacy::PassManager passes;
  if (!quick && std::ranges::all_of(units, [](const Unit& unit) { return unit.lanes == 1; }))
    passes.add(llvm::createEarlyCSEPass());
  machine.addPassesToEmitFile(
      passes, stream, nullptr,
      format == Format::object ? llvm::CodeGenFileType::ObjectFile : llvm::CodeGenFileType::AssemblyFile);
  passes.run(module);
  compiled.code = text.str().str();
  if (units[0].keeps_origins) compiled.origins = origins_in(compiled.code, units[0].name);
  return compiled;
}

std::string llvm_version() { return LLVM_VERSION_STRING; }

}  // namespace gamec::codegen
