#include "check/variables.h"

#include <fmt/format.h>

namespace gamec::check {
namespace {

using Kind = ast::Item::Kind;

class Scopes {
 public:
  Scopes(const Flat& flat, Diagnostics& diagnostics) : flat_(flat), diagnostics_(diagnostics) {}

  void visit(const ast::Block& block) {
    scopes_.emplace_back();
    for (const ast::Statement& statement : block) {
      for (const ast::Expression& operand : statement.operands) visit(operand);
      using Action = ast::Statement::Kind;
      if (statement.kind == Action::let || statement.kind == Action::choose ||
          statement.kind == Action::for_each)
        check(statement.name, statement.kind == Action::let);
      if (statement.kind == Action::let || statement.kind == Action::choose)
        scopes_.back().emplace(statement.name.text, statement.name.span);
      for (const ast::Block& inner : statement.blocks) visit(inner);
    }
    scopes_.pop_back();
  }

  // Looking ahead changes nothing outside, so there a copy under the same name is the way to write it.
  void visit(const ast::Expression& expression) {
    for (const ast::Expression& operand : expression.operands) visit(operand);
    if (!expression.block.empty()) Scopes(flat_, diagnostics_).visit(expression.block);
  }

 private:
  void check(const ast::Name& name, bool is_let) {
    const Declaration* declared = flat_.find(Space::value, name.text);
    if (declared != nullptr &&
        (declared->kind == Kind::state || declared->kind == Kind::option || declared->kind == Kind::piece))
      return warn(name, declared->name.span, is_let && declared->kind == Kind::state);
    for (std::size_t outer = 0; is_let && outer + 1 < scopes_.size(); ++outer) {
      if (scopes_[outer].contains(name.text)) return warn(name, scopes_[outer].at(name.text), true);
    }
  }

  void warn(const ast::Name& name, const Span& hidden, bool may_mean_set) {
    diagnostics_.add(
        {Severity::warning,
         "hides-name",
         name.span,
         fmt::format("this makes a new `{}`, which hides the other until the block ends", name.text),
         may_mean_set ? fmt::format("to change the other, write `set {} = …`", name.text)
                      : "choose another name",
         {{hidden, "the other is here"}}});
  }

  const Flat& flat_;
  Diagnostics& diagnostics_;
  std::vector<std::map<std::string, Span>> scopes_;
};

}  // namespace

void warn_of_hiding_variables(const ast::File& file, const Flat& flat, Diagnostics& diagnostics) {
  for (const ast::Item& item : file.items) {
    Scopes scopes(flat, diagnostics);
    scopes.visit(item.block);
    for (const ast::Expression& operand : item.operands) scopes.visit(operand);
  }
}

}  // namespace gamec::check
