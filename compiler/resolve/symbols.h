// What a game declares, once its parents and imports are joined, and what each name in it refers to.
#pragma once

#include <deque>
#include <map>
#include <set>
#include <span>
#include <unordered_map>

#include "abi/description.h"
#include "ast/ast.h"
#include "base/diagnostics.h"

namespace gamec::resolve {

// Names in different spaces never clash, so `move slide` may use the definition `slide`.
enum class Space : std::uint8_t { rule, value, stage, history, decoration, notation };

// A declaration, as it stands in one game.
struct Symbol {
  explicit Symbol(const ast::Declaration& written)
      : written(written), form(written.form), name(written.name) {}

  const ast::Declaration& written;
  const ast::Declaration::Form& form;
  const ast::Name& name;
  const Symbol* inherited = nullptr;            // what it replaced or extends
  const ast::Attachment* attachment = nullptr;  // of a rule outside any move, perhaps inherited
  std::vector<const Symbol*> properties;        // of a piece
  const Symbol* container = nullptr;            // of a rule written inside another declaration

  [[nodiscard]] Space space() const;
  [[nodiscard]] const ast::Block* body() const;  // null if it has no statements
  [[nodiscard]] std::span<const ast::Name> parameters() const;
  [[nodiscard]] bool from_prelude() const { return name.span.source->is_prelude; }
};

// A parameter, or a name that `let`, `choose`, `from`, `for` or `every` gives.
struct Variable {
  const ast::Name* name = nullptr;
  bool changes = false;  // some `set`, `add` or `subtract` changes it
};

// What one use of a name may mean, in order of precedence. More than one can remain, because the options
// decide who has a seat, and because a rule runs among the variables of each thing that it is attached to.
struct Use {
  std::vector<const Variable*> variables;
  bool may_be_variable = false;
  bool may_be_player = false;
  const Symbol* symbol = nullptr;
  bool is_property = false;    // of some kinds; the symbol, if any, then defines it for the others
  int built_in = abi::absent;  // an index of the built-in names
};

// The names in some trees.
struct References {
  std::unordered_map<const ast::Name*, Use> uses;
  std::unordered_map<const ast::Name*, Variable> variables;
};

// A name that the language itself gives.
struct BuiltIn {
  enum class Arguments : std::uint8_t { values, any_number, unevaluated, stage, history };

  std::string_view name;
  std::string_view parameters;  // as the manual has them: "column, row"
  std::string_view doc;         // both in English, to be `translated` where shown
  Arguments arguments = Arguments::values;

  [[nodiscard]] std::size_t arity() const {
    return parameters.empty() ? 0 : 1 + std::ranges::count(parameters, ',');
  }
};

// The syntax trees must outlive it.
struct Symbols {
  Symbols() = default;
  Symbols(const Symbols&) = delete;
  Symbols& operator=(const Symbols&) = delete;
  ~Symbols() = default;

  abi::About about;
  Span title;                        // where a fault of the whole game is reported
  std::vector<const Symbol*> order;  // those that stand, without the prelude's
  std::map<std::pair<Space, std::string>, const Symbol*> own;
  std::map<std::pair<Space, std::string>, const Symbol*> prelude;
  std::set<std::string> dropped;     // rules that a variant took out
  std::set<std::string> properties;  // of any kind
  std::deque<Symbol> ever_declared;
  bool is_complete = true;  // else a file is missing, and checking any further would only add noise

  std::span<const BuiltIn> built_ins;
  References references;
  std::map<std::pair<ast::Side, std::string>, std::vector<const Symbol*>> attached;  // by target, in order
  std::vector<const Symbol*> ends;  // in the order in which they are tried, the limit last
  std::vector<Diagnostic> hidings;  // variables that hide a name: worth a warning if nothing else is wrong

  // The prelude sees only itself, so a game's names hide the prelude's without changing it.
  [[nodiscard]] const Symbol* find(Space space, const std::string& name, bool from_prelude = false) const;
  [[nodiscard]] std::vector<std::string> names_in(Space space) const;
  template <typename Form>
  [[nodiscard]] std::vector<const Symbol*> all() const {
    std::vector<const Symbol*> found = order;
    std::erase_if(found, [](const Symbol* one) { return !is<Form>(*one); });
    return found;
  }

  // The error for a name that means nothing where it stands. `candidates` are more names to suggest.
  [[nodiscard]] Diagnostic unknown(Space space, const ast::Name& name,
                                   std::vector<std::string> candidates = {}) const;
};

}  // namespace gamec::resolve
