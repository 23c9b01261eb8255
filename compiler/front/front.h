// The front end: from sources in memory to symbols, diagnostics and a game. It reads no file and makes no
// code.
#pragma once

#include <functional>
#include <map>

#include "elaborate/elaborate.h"

namespace gamec::front {

using elaborate::Settings;

// Gives the source that `name` means in `from`, the same one each time, or reports why not and gives null.
using Finder = std::function<const Source*(const ast::Name& name, const Source& from)>;

// Each stage gives what it can after an error, and is null where it could not begin.
struct Analysis {
  const ast::File* file = nullptr;
  std::unique_ptr<const resolve::Symbols> symbols;
  std::unique_ptr<const elaborate::Elaborated> elaborated;  // null after any error
};

// Parses each source once. It must outlive its analyses, and the diagnostics must outlive it.
class Workspace {
 public:
  Workspace(const Source& prelude, Finder find, Diagnostics& diagnostics)
      : diagnostics(diagnostics), prelude_(prelude), find_(std::move(find)) {}

  Diagnostics& diagnostics;

  const ast::File& tree(const Source& source);
  const ast::File& prelude() { return tree(prelude_); }
  const ast::File* imported(const ast::Name& name, const ast::File& from);  // null after an error
  Analysis analyse(const Source& source, const Settings& settings = {});

 private:
  const Source& prelude_;
  Finder find_;
  std::map<const Source*, ast::File> trees_;
};

// Finds texts by the names under which they are imported.
Finder in_memory(std::map<std::string, std::string> texts, Diagnostics& diagnostics);

}  // namespace gamec::front
