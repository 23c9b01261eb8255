// Every name in a rule file and in those that it builds on, with what it means.
#pragma once

#include <set>

#include "editor/project.h"

namespace gamec::editor {

struct Occurrence {
  enum class Role : std::uint8_t { unknown, variable, player, property, symbol, built_in };

  std::string name;
  Span span;
  Role role = Role::unknown;
  bool declares = false;
  std::set<Span> homes;           // where what it means was first declared, which tells it from its namesakes
  std::vector<Span> definitions;  // where it is given the meaning that it has here
  const resolve::Symbol* symbol = nullptr;
  const resolve::BuiltIn* built_in = nullptr;

  [[nodiscard]] bool shares_a_home(const std::set<Span>& others) const {
    return std::ranges::any_of(homes, [&](const Span& home) { return others.contains(home); });
  }
};

// One file as the top of a game. A name in a parent may mean something else in each variant.
struct Reading {
  const ast::File* file = nullptr;
  std::set<const ast::File*> files;       // with itself and the prelude
  std::map<Span, const Source*> imports;  // by the text after `extends` or `use`
  std::unique_ptr<const resolve::Symbols> symbols;
  std::map<Span, Occurrence> occurrences;

  [[nodiscard]] const Source& source() const { return *file->source; }
  [[nodiscard]] const Occurrence* at(Point point) const;
};

// Parses each file once, so the spans of its readings can be compared. Mistakes are passed over.
class Index {
 public:
  explicit Index(const Project& project) : files_(unheard_, project.open, true) {}

  const Reading* read(const std::string& path);  // null if it is not text

 private:
  Diagnostics unheard_;
  driver::Files files_;
  std::map<const Source*, Reading> readings_;
};

// The places of a name throughout the project, and in the library if it is declared there.
std::vector<Span> references(Index& index, const Project& project, const Occurrence& name,
                             bool with_declarations);

// Where the name, or the import, at a point leads.
std::vector<Span> definitions(const Reading& reading, Point point);

}  // namespace gamec::editor
