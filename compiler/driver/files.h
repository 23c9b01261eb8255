// Finds, reads and parses rule files.
#pragma once

#include <filesystem>
#include <map>
#include <optional>

#include "ast/ast.h"
#include "base/diagnostics.h"

namespace gamec::driver {

// Owns the syntax trees of one game. Each function gives null after an error.
class Files {
 public:
  explicit Files(Diagnostics& diagnostics) : diagnostics_(diagnostics) {}

  const ast::File* game(const std::string& path_or_name);
  const ast::File* prelude();

  // A file beside `from` hides one in the library, unless it is `from` itself.
  const ast::File* imported(const ast::Name& name, const ast::File& from);

  [[nodiscard]] std::vector<std::filesystem::path> paths() const {
    std::vector<std::filesystem::path> all;
    for (const auto& [path, file] : files_) all.push_back(path);
    return all;
  }

 private:
  const ast::File* parsed(const std::filesystem::path& path, const Span& asked_at, bool is_prelude = false);

  Diagnostics& diagnostics_;
  std::map<std::string, std::optional<std::filesystem::path>> in_library_;
  std::map<std::filesystem::path, std::optional<ast::File>> files_;
};

}  // namespace gamec::driver
