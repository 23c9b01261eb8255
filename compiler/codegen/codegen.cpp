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
#include <set>
#include <stdexcept>

#include "codegen/emitter.h"
#include "codegen/origins.h"
#include "i18n/tr.h"

namespace gamec::codegen {
namespace {

std::string triple_of(const Target& target) {
  if (target.is_web) return "wasm32-unknown-unknown";
  if (target.family == host_family()) return llvm::sys::getProcessTriple();
  return target.family == arm_family ? "aarch64-unknown-linux-gnu" : "x86_64-unknown-linux-gnu";
}

// A back end is set up only when it is first wanted.
const llvm::Target& back_end(const Target& target) {
  static std::mutex mutex;
  const std::scoped_lock lock(mutex);
  static std::set<std::string> ready;
  const std::string triple = triple_of(target);
  if (ready.insert(triple).second) {
#define SET_UP(NAME)                                                                                     \
  (LLVMInitialize##NAME##TargetInfo(), LLVMInitialize##NAME##Target(), LLVMInitialize##NAME##TargetMC(), \
   LLVMInitialize##NAME##AsmPrinter())
    if (target.is_web) {
      SET_UP(WebAssembly);
    } else if (target.family == arm_family) {
      SET_UP(AArch64);
    } else {
      SET_UP(X86);
      // With AVX-512 this pass takes time that grows with the square of the code, to move a few flags.
      if (llvm::cl::Option* skip = llvm::cl::getRegisteredOptions().lookup("disable-x86-domain-reassignment"))
        skip->addOccurrence(0, "", "true");
    }
#undef SET_UP
  }
  std::string problem;
  const llvm::Target* found = llvm::TargetRegistry::lookupTarget(triple, problem);
  if (found == nullptr)
    throw std::invalid_argument(tr("LLVM cannot make code for this machine: {}", problem));
  return *found;
}

std::unique_ptr<llvm::MCSubtargetInfo> subtarget(const Target& target) {
  return std::unique_ptr<llvm::MCSubtargetInfo>(
      back_end(target).createMCSubtargetInfo(triple_of(target), target.cpu, target.features));
}

Target found_by_name(const std::string& cpu, const llvm::StringMap<bool>& host) {
  if (cpu == "native") {
    llvm::SubtargetFeatures features;
    for (const auto& feature : host) features.AddFeature(feature.first(), feature.second);
    return {llvm::sys::getHostCPUName().str(), features.getString()};
  }
  if (cpu == arm_family) return {.cpu = "generic", .features = "+neon", .family = arm_family};
  for (const std::string& family : {host_family(), std::string(x86_family), std::string(arm_family)}) {
    if (subtarget({.family = family})->isCPUStringValid(cpu)) return {.cpu = cpu, .family = family};
  }
  throw std::invalid_argument(tr(
      "there is no CPU called `{}`; try native, x86-64, x86-64-v3, x86-64-v4, aarch64 or neoverse-n1", cpu));
}

// Whether generated code may use a feature that some CPUs of the family lack.
bool is_used(const Target& target, llvm::StringRef name) {
  if (target.family == arm_family)
    return llvm::is_contained({"cssc", "dotprod", "i8mm", "mops", "sha3", "sve", "sve2"}, name);
  if (name == "sse" || name == "sse2") return false;
  return name.starts_with("avx") || name.contains("sse") || name.starts_with("bmi") ||
         llvm::is_contained({"popcnt", "lzcnt", "gfni", "movbe", "xop", "tbm"}, name);
}

struct SharedMachine {
  std::mutex in_use;  // so quick code need not wait for tuned code
  std::unique_ptr<llvm::TargetMachine> machine;
};

// Setting up for a CPU takes as long as compiling a small function, so it is done once.
SharedMachine& machine_for(const Target& target, bool quick) {
  static std::map<std::tuple<std::string, std::string, std::string, bool>, SharedMachine> machines;
  static std::mutex mutex;
  const std::scoped_lock lock(mutex);
  SharedMachine& shared = machines[{triple_of(target), target.cpu, target.features, quick}];
  std::unique_ptr<llvm::TargetMachine>& machine = shared.machine;
  if (machine == nullptr) {
    machine.reset(back_end(target).createTargetMachine(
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

std::string host_family() {
  return llvm::Triple(llvm::sys::getProcessTriple()).isAArch64() ? arm_family : x86_family;
}

Target Target::named(const std::string& cpu) {
  if (cpu == web_cpu)
    return {.cpu = "generic", .features = "+bulk-memory,+simd128", .runs_here = false, .is_web = true};
  const llvm::StringMap<bool> host = llvm::sys::getHostCPUFeatures();
  Target target = found_by_name(cpu, host);
  target.runs_here = target.family == host_family();
  const auto info = subtarget(target);
  if (target.family == x86_family) {
    if (!info->checkFeatures("+64bit")) throw std::invalid_argument(tr("`{}` is not a 64-bit CPU", cpu));
    target.has_fast_extract = info->checkFeatures("+bmi2") && !may_extract_slowly(target.cpu);
    target.has_vector_count = info->checkFeatures("+avx512vpopcntdq");
    target.has_bit_matrices = info->checkFeatures("+avx512bitalg,+avx512dq,+gfni");
    target.vector_words = info->checkFeatures("+avx512f") ? 8 : info->checkFeatures("+avx2") ? 4 : 2;
  }
  // LLVM reports only a few of an Arm host's features, so there only its own name is trusted to run.
  const bool is_doubtful = target.family == arm_family && cpu != "native";
  for (const llvm::SubtargetFeatureKV& feature : info->getEnabledProcessorFeatures()) {
    if (!is_used(target, feature.Key)) continue;
    target.needs.emplace_back(feature.Key);
    if (host.contains(feature.Key) ? !host.lookup(feature.Key) : is_doubtful) target.runs_here = false;
  }
  return target;
}

std::string Target::summary() const {
  std::string text = vector_words == 8 ? "AVX-512" : vector_words == 4 ? "AVX2" : "128-bit vectors";
  if (has_vector_count) text += ", VPOPCNTDQ";
  if (has_bit_matrices) text += ", GFNI";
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
