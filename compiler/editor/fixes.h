// Quick fixes. Each is tried on a copy, and offered only if it mends its mistake.
#pragma once

#include "editor/check.h"

namespace gamec::editor {

struct Fix {
  std::string title;
  Edit edit;
};

// For one of the check's diagnostics, in the file at `path`.
std::vector<Fix> fixes(const Project& project, const std::string& path, const Diagnostic& diagnostic);

}  // namespace gamec::editor
