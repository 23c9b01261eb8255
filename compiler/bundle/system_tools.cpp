#include "bundle/system_tools.h"

#include <fmt/format.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <fstream>
#include <sstream>
#include <stdexcept>

#include "game/text.h"

namespace gamec::bundle {
namespace {

std::string reason(int error) { return std::generic_category().message(error); }

}  // namespace

Scratch::Scratch() {
  const char* chosen = std::getenv("TMPDIR");
  const std::filesystem::path parent =
      std::filesystem::absolute(chosen != nullptr && *chosen != '\0' ? chosen : "/tmp");
  std::string pattern = parent / "gamec-XXXXXX";
  if (::mkdtemp(pattern.data()) == nullptr) {
    throw std::runtime_error(
        fmt::format("cannot make a temporary folder in {}: {}", parent.string(), reason(errno)));
  }
  folder_ = pattern;
}

Scratch::~Scratch() {
  std::error_code ignored;
  std::filesystem::remove_all(folder_, ignored);
}

void run_tool(const Tool& tool, const std::vector<std::string>& arguments) {
  const char* chosen = std::getenv(tool.variable);
  std::vector<std::string> words = game::words_of(chosen == nullptr ? "" : chosen);
  if (words.empty()) words = {tool.usual_name};
  words.insert(words.end(), arguments.begin(), arguments.end());
  std::vector<char*> pointers;
  pointers.reserve(words.size() + 1);
  for (std::string& word : words) pointers.push_back(word.data());
  pointers.push_back(nullptr);

  pid_t child = 0;
  if (const int error = ::posix_spawnp(&child, pointers[0], nullptr, nullptr, pointers.data(), environ)) {
    throw std::runtime_error(fmt::format(
        "cannot run {}: {}\nLinking a game needs a C compiler and binutils; set {} to name another "
        "program.",
        game::quote(words[0]), reason(error), tool.variable));
  }
  int status = 0;
  while (::waitpid(child, &status, 0) < 0 && errno == EINTR) continue;
  if (status != 0) throw std::runtime_error(game::quote(words[0]) + " failed, so nothing was written");
}

std::string read_bytes(const std::filesystem::path& path) {
  const std::ifstream file(path, std::ios::binary);
  std::ostringstream bytes;
  if (!file || !(bytes << file.rdbuf())) throw std::runtime_error("cannot read " + path.string());
  return bytes.str();
}

}  // namespace gamec::bundle
