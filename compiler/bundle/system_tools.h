// Running the system's C compiler and objcopy, and finding what is installed with gamec. Failures throw
// std::runtime_error.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "game/interrupt.h"
#include "i18n/tr.h"

namespace gamec::bundle {

// A new private folder, which goes with all that it holds. Until then a signal only sets
// game::interrupted().
class Scratch {
 public:
  Scratch();
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch();

  [[nodiscard]] std::string path(const std::string& name) const { return folder_ / name; }

 private:
  game::InterruptCatcher catcher_;
  std::filesystem::path folder_;
};

struct Tool {
  std::string variable;  // in the environment, which may name another program and flags for it
  std::string usual_name;
};

// What links a game for one family of CPUs.
struct Toolchain {
  Tool c_compiler;
  Tool objcopy;
  std::filesystem::path runtime;
};

Toolchain toolchain_for(const std::string& family);

// No shell sees the arguments. An interrupt stops the tool, and is a failure.
void run_tool(const Tool& tool, const std::vector<std::string>& arguments);

// A file of lib/gamec. `what` names it in the error if it is not there.
std::filesystem::path installed(const std::string& name, const std::string& what,
                                const std::string& remedy = tr("install gamec again"));

std::string read_bytes(const std::filesystem::path& path);

}  // namespace gamec::bundle
