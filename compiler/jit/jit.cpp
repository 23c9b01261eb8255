#include "jit/jit.h"

#include <llvm/ExecutionEngine/Orc/LLJIT.h>
#include <llvm/Support/TargetSelect.h>

#include <cstring>
#include <stdexcept>

#include "i18n/tr.h"

namespace gamec::jit {
namespace {

std::runtime_error cannot_load(const std::string& why) {
  return std::runtime_error(tr("cannot load native code: {}", why) + "\n" +
                            tr("Where executable memory is denied, --interpret runs the rules without it."));
}

void require(llvm::Error error) {
  if (error) throw cannot_load(llvm::toString(std::move(error)));
}

template <typename Result>
Result require(llvm::Expected<Result> expected) {
  require(expected.takeError());
  return std::move(*expected);
}

}  // namespace

struct Loader::Session {
  std::string cause;  // of a failed lookup, whose own error only names the function
  std::unique_ptr<llvm::orc::LLJIT> jit;
};

// Generated code can reach these two functions and nothing else in the process.
Loader::Loader() : session_(std::make_unique<Session>()) {
  llvm::InitializeNativeTarget();
  auto& jit = session_->jit = require(llvm::orc::LLJITBuilder()
                                          .setLinkProcessSymbolsByDefault(false)
                                          .setPlatformSetUp(llvm::orc::setUpInactivePlatform)
                                          .create());
  jit->getExecutionSession().setErrorReporter(
      [&cause = session_->cause](llvm::Error error) { cause = llvm::toString(std::move(error)); });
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
  auto address = session_->jit->lookup(function);
  if (address) return address->toPtr<void*>();
  const std::string symptom = llvm::toString(address.takeError());
  throw cannot_load(session_->cause.empty() ? symptom : session_->cause);
}

}  // namespace gamec::jit
