#include "jit/jit.h"

#include <llvm/ExecutionEngine/Orc/LLJIT.h>
#include <llvm/Support/TargetSelect.h>

#include <cstring>
#include <stdexcept>

namespace gamec::jit {
namespace {

void require(llvm::Error error) {
  if (error) throw std::runtime_error("cannot load native code: " + llvm::toString(std::move(error)));
}

template <typename Result>
Result require(llvm::Expected<Result> expected) {
  require(expected.takeError());
  return std::move(*expected);
}

}  // namespace

struct Loader::Session {
  std::unique_ptr<llvm::orc::LLJIT> jit;
};

// Generated code can reach these two functions and nothing else in the process.
Loader::Loader() : session_(std::make_unique<Session>()) {
  llvm::InitializeNativeTarget();
  auto& jit = session_->jit = require(llvm::orc::LLJITBuilder()
                                          .setLinkProcessSymbolsByDefault(false)
                                          .setPlatformSetUp(llvm::orc::setUpInactivePlatform)
                                          .create());
  llvm::orc::SymbolMap symbols;
  symbols[jit->mangleAndIntern("memcpy")] = {llvm::orc::ExecutorAddr::fromPtr(&std::memcpy),
                                             llvm::JITSymbolFlags::Exported};
  symbols[jit->mangleAndIntern("memset")] = {llvm::orc::ExecutorAddr::fromPtr(&std::memset),
                                             llvm::JITSymbolFlags::Exported};
  require(jit->getMainJITDylib().define(llvm::orc::absoluteSymbols(std::move(symbols))));
}

Loader::~Loader() = default;

void* Loader::load(const std::string& object, const std::string& function) {
  require(session_->jit->addObjectFile(llvm::MemoryBuffer::getMemBufferCopy(object)));
  return require(session_->jit->lookup(function)).toPtr<void*>();
}

}  // namespace gamec::jit
