// A file's mistakes, as `gamec check` finds them, and its game for as long as it has none.
#pragma once

#include "editor/project.h"
#include "workbench/rule_file.h"

namespace gamec::editor {

struct Check {
  // Without `further`, it leaves out the slower searches for leaks and through other options.
  Check(const Project& project, const std::string& path, bool further = true)
      : file(project.request(path), diagnostics) {
    if (further) file.check_further();
  }

  Diagnostics diagnostics;
  workbench::RuleFile file;
};

}  // namespace gamec::editor
