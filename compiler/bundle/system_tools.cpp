#include "bundle/system_tools.h"

#include <fmt/format.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/Program.h>

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <stdexcept>
#include <thread>
#include <utility>

#include "codegen/codegen.h"
#include "driver/library.h"
#include "game/text.h"
#include "storage/files.h"

namespace gamec::bundle {

Scratch::Scratch() {
  llvm::SmallString<0> parent;
  llvm::sys::path::system_temp_directory(true, parent);
  std::string pattern = std::filesystem::absolute(std::filesystem::path(parent.c_str()) / "gamec-XXXXXX");
  // LLVM's createUniqueDirectory would let the user's group write there.
  if (::mkdtemp(pattern.data()) == nullptr) {
    throw std::runtime_error(
        tr("cannot make a temporary folder in {}: {}", parent.c_str(), storage::reason_of(errno)));
  }
  folder_ = pattern;
}

Scratch::~Scratch() {
  std::error_code ignored;
  std::filesystem::remove_all(folder_, ignored);
}

Toolchain toolchain_for(const std::string& family) {
  if (family == codegen::host_family())
    return {{"CC", "cc"}, {"OBJCOPY", "objcopy"}, installed("runtime.o", tr("the runtime of built games"))};
  std::string machine = family;
  std::ranges::replace(machine, '-', '_');
  const std::string prefix = machine + "-linux-gnu-";
  return {{"CC_" + game::upper_case(machine), prefix + "gcc"},
          {"OBJCOPY_" + game::upper_case(machine), prefix + "objcopy"},
          installed(machine + "/runtime.o", tr("the runtime of games built for {}", family),
                    tr("build gamec with -DGAMEC_CROSS={}g++", prefix))};
}

void run_tool(const Tool& tool, const std::vector<std::string>& arguments) {
  const char* chosen = std::getenv(tool.variable.c_str());
  std::vector<std::string> words = game::words_of(chosen == nullptr ? "" : chosen);
  if (words.empty()) words = {tool.usual_name};
  words.insert(words.end(), arguments.begin(), arguments.end());

  const llvm::ErrorOr<std::string> program = llvm::sys::findProgramByName(words[0]);
  std::string problem = storage::reason_of(program.getError());
  llvm::sys::ProcessInfo child;
  if (program) {
    child = llvm::sys::ExecuteNoWait(*program, std::vector<llvm::StringRef>(words.begin(), words.end()),
                                     std::nullopt, {}, 0, &problem);
  }
  if (child.Pid == llvm::sys::ProcessInfo::InvalidPid) {
    throw std::runtime_error(tr(
        "cannot run {}: {}\nLinking a game needs a C compiler and binutils; set {} to name another program.",
        game::quote(words[0]), problem, tool.variable));
  }
  llvm::sys::ProcessInfo ended;
  for (bool told = false; (ended = llvm::sys::Wait(child, 0)).Pid == llvm::sys::ProcessInfo::InvalidPid;) {
    if (game::interrupted() && !std::exchange(told, true)) ::kill(child.Pid, SIGTERM);
    std::this_thread::sleep_for(std::chrono::milliseconds(2));
  }
  if (game::interrupted()) throw std::runtime_error(tr("nothing was written"));
  if (ended.ReturnCode != 0)
    throw std::runtime_error(tr("{} failed, so nothing was written", game::quote(words[0])));
}

std::filesystem::path installed(const std::string& name, const std::string& what, const std::string& remedy) {
  const std::filesystem::path path = driver::resource_folder() / name;
  if (!std::filesystem::exists(path))
    throw std::runtime_error(tr("{} is not at {}; {}", what, path.string(), remedy));
  return path;
}

std::string read_bytes(const std::filesystem::path& path) {
  const auto file = llvm::MemoryBuffer::getFile(path.string());
  if (!file)
    throw std::runtime_error(tr("cannot read {}: {}", path.string(), storage::reason_of(file.getError())));
  return (*file)->getBuffer().str();
}

}  // namespace gamec::bundle
