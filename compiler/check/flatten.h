// Joins a file with its parents and imports, and carries out `replace`, `extend` and `drop`.
#pragma once

#include <deque>
#include <functional>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "abi/description.h"
#include "ast/ast.h"
#include "base/diagnostics.h"

namespace gamec::check {

// Names in different spaces never clash, so `move slide` may use the definition `slide`.
enum class Space : std::uint8_t { rule, value, stage, history };

Space space_of(ast::Item::Kind kind);

struct Declaration {
  ast::Item::Kind kind = ast::Item::Kind::define;
  ast::Name name;
  const ast::Item* item = nullptr;
  const ast::Block* block = nullptr;
  const Declaration* inherited = nullptr;  // what it replaced or extends
  const ast::Item* attachment = nullptr;   // for a rule outside any move: the item that names its targets
  const Declaration* container = nullptr;  // for a rule written inside another declaration
  bool from_prelude = false;
};

struct Flat {
  abi::About about;
  Span title;                             // where a fault of the whole game is reported
  std::vector<const Declaration*> order;  // without the prelude's
  std::map<std::pair<Space, std::string>, const Declaration*> names;
  std::map<std::pair<Space, std::string>, const Declaration*> prelude;
  std::set<std::string> dropped;  // rules that a variant took out
  std::deque<Declaration> storage;

  // The prelude sees only itself, so a game's names hide the prelude's without changing it.
  [[nodiscard]] const Declaration* find(Space space, const std::string& name,
                                        bool from_prelude = false) const;
  [[nodiscard]] std::vector<const Declaration*> all(ast::Item::Kind kind) const;
  [[nodiscard]] std::vector<std::string> names_in(Space space) const;
};

// Finds the file that `name` means in `from`, the same object each time, or reports why not and gives null.
using Importer = std::function<const ast::File*(const ast::Name& name, const ast::File& from)>;

// The names and notes of one file.
abi::About about(const ast::File& file);

// False if a file is missing, when checking any further would only add noise.
bool flatten(const ast::File& file, const ast::File& prelude, const Importer& importer,
             Diagnostics& diagnostics, Flat& flat);

}  // namespace gamec::check
