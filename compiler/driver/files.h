// Finds and reads rule files.
#pragma once

#include <filesystem>
#include <map>
#include <optional>

#include "front/front.h"

namespace gamec::driver {

// Null after an error, which is placed at `asked_at` if the file cannot be opened.
Source* read_source(const std::filesystem::path& path, const Span& asked_at, Diagnostics& diagnostics);

// The texts of rule files, by their paths.
using Texts = std::map<std::string, std::string>;

// The files of one game. Each function gives null after an error.
class Files {
 public:
  // The texts are as in a Request.
  explicit Files(Diagnostics& diagnostics, Texts texts = {}, bool reads_disk_too = false)
      : diagnostics_(diagnostics), given_(std::move(texts)), reads_disk_(reads_disk_too || given_.empty()) {}
  Files(const Files&) = delete;
  Files& operator=(const Files&) = delete;
  ~Files() = default;

  const Source* game(const std::string& path_or_name);
  front::Workspace* workspace();

  [[nodiscard]] std::vector<std::filesystem::path> paths() const;
  // Of those that were read outside the library: all that another machine needs.
  [[nodiscard]] const Texts& own_texts() const { return own_; }

 private:
  [[nodiscard]] bool is_on_disk(const std::filesystem::path& path) const;
  Source* read(const std::filesystem::path& path, const Span& asked_at);
  const Source* imported(const ast::Name& name, const Source& from);

  Diagnostics& diagnostics_;
  Texts given_;
  bool reads_disk_;
  Texts own_;
  std::map<std::string, std::optional<std::filesystem::path>> in_library_;
  std::map<std::filesystem::path, Source*> sources_;
  std::optional<front::Workspace> workspace_;
};

}  // namespace gamec::driver
