#include "differential/support/coverage.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>

#include "ast/parts.h"

namespace gamec::testing {
namespace {

// In the order of the forms. Those left blank are known by their spelling.
constexpr auto declarations =
    std::to_array({"players", "board",    "piece", "option", "state",      "pile",   "stacks", "teams",
                   "history", "notation", "stage", "region", "decoration", "define", "extend", "action",
                   "move",    "setup",    "view",  "rule",   "end",        "limit"});
constexpr auto statements = std::to_array(
    {"choose", "draw",        "from",      "say",    "require",      "put",  "put a picture", "remove",
     "shift",  "shift along", "let",       "",       "if statement", "for",  "repeat",        "inner rule",
     "do",     "next",        "next turn", "forget", "conceal",      "yield"});
constexpr auto expressions = std::to_array({"number",  "word",
                                            "picture", "cells",
                                            "",        "list",
                                            "not",     "-",
                                            "",        "of",
                                            "",        "",
                                            "",        "..",
                                            "then",    "->",
                                            "as",      "as I sit",
                                            "weight",  "leg",
                                            "every",   "if expression",
                                            "match",   "possible",
                                            "collect"});
constexpr auto others = std::to_array({"drop",
                                       "set",
                                       "add",
                                       "subtract",
                                       "+",
                                       "*",
                                       "/",
                                       "%",
                                       "inherited",
                                       "replace",
                                       "otherwise",
                                       "together",
                                       "adjudication",
                                       "formerly",
                                       "every move",
                                       "every turn",
                                       "every position",
                                       "seat when",
                                       "roll",
                                       "choose by",
                                       "several choices",
                                       "onto",
                                       "under",
                                       "until settled",
                                       "property",
                                       "per piece",
                                       "secret",
                                       "with most",
                                       "with distinct",
                                       "stake"});
static_assert(declarations.size() == std::variant_size_v<ast::Declaration::Form>);
static_assert(statements.size() == std::variant_size_v<decltype(ast::Statement::form)>);
static_assert(expressions.size() == std::variant_size_v<decltype(ast::Expression::form)>);

using Names = std::set<std::string>;

void add_names(const ast::Parts& parts, Names& names);

void add_names(const ast::Expression& expression, Names& names) {
  names.insert(expressions[expression.form.index()]);
  if (const auto* it = as<ast::Call>(expression)) names.insert(it->name.text);
  if (const auto* it = as<ast::Quantified>(expression))
    names.emplace(spelling(it->quantifier, ast::quantifier_spellings));
  if (const auto* it = as<ast::Logic>(expression))
    names.emplace(spelling(it->connective, connective_spellings));
  if (const auto* it = as<ast::Comparison>(expression))
    names.emplace(spelling(it->relation, ast::relation_spellings));
  if (const auto* it = as<ast::Arithmetic>(expression))
    names.emplace(spelling(it->operation, operator_spellings));
  add_names(parts_of(expression), names);
}

void add_names(const ast::Statement& statement, Names& names) {
  names.insert(statements[statement.form.index()]);
  if (const auto* it = as<ast::Assign>(statement))
    names.insert(!it->operation ? "set" : it->operation == Operator::add ? "add" : "subtract");
  if (const auto* it = as<ast::Choose>(statement)) {
    if (it->is_roll || it->decider != nullptr) names.insert(it->is_roll ? "roll" : "choose by");
    if (it->binders.size() > 1) names.insert("several choices");
  }
  const ast::Level level = is<ast::Put>(statement)     ? as<ast::Put>(statement)->level
                           : is<ast::Shift>(statement) ? as<ast::Shift>(statement)->level
                                                       : ast::Level::instead;
  if (level != ast::Level::instead) names.insert(level == ast::Level::onto ? "onto" : "under");
  if (const auto* it = as<ast::Repeat>(statement); it != nullptr && it->count == nullptr)
    names.insert("until settled");
  if (is<ast::PutPicture>(statement)) names.insert("picture");
  const auto* inner = as<ast::InnerRule>(statement);
  add_names(inner != nullptr ? parts_of(*inner->rule) : parts_of(statement), names);
}

void add_names(const ast::Parts& parts, Names& names) {
  for (const ast::Expression* expression : parts.expressions) add_names(*expression, names);
  for (const ast::Block* block : parts.blocks) {
    for (const ast::Statement& statement : *block) add_names(statement, names);
  }
}

void add_names(const ast::Declaration& declaration, Names& names) {
  names.insert(declarations[declaration.form.index()]);
  if (declaration.replaces) names.insert("replace");
  if (const auto* it = as<ast::Move>(declaration); it != nullptr && it->otherwise) names.insert("otherwise");
  if (const auto* it = as<ast::End>(declaration); it != nullptr && it->adjudicates)
    names.insert("adjudication");
  if (const auto* it = as<ast::Option>(declaration); it != nullptr && it->former != nullptr)
    names.insert("formerly");
  if (const auto* it = as<ast::Move>(declaration); it != nullptr && it->most != nullptr)
    names.insert("with most");
  if (const auto* it = as<ast::Move>(declaration); it != nullptr && it->distinct != nullptr)
    names.insert("with distinct");
  if (const auto* it = as<ast::End>(declaration); it != nullptr && it->result.stake != nullptr)
    names.insert("stake");
  if (const auto* it = as<ast::Piece>(declaration); it != nullptr && !it->properties.empty())
    names.insert("property");
  if (const auto* it = as<ast::Pile>(declaration); it != nullptr && it->seen_by) names.insert("secret");
  if (const auto* it = as<ast::State>(declaration); it != nullptr && it->per && it->per->text == "piece")
    names.insert("per piece");
  if (const auto* it = as<ast::Players>(declaration)) {
    if (it->together) names.insert("together");
    if (std::ranges::any_of(it->seats, [](const auto& seat) { return seat.condition != nullptr; }))
      names.insert("seat when");
  }
  if (const auto* it = as<ast::Rule>(declaration); it != nullptr && it->attachment) {
    for (const ast::Name& target : it->attachment->targets) names.insert(target.text);
  }
  add_names(parts_of(declaration), names);
}

}  // namespace

const std::set<std::string>& all_constructs() {
  static const Names all = [] {
    Names names;
    const auto add = [&](const auto&... lists) {
      (std::ranges::for_each(lists, [&](const auto& name) { names.emplace(name); }), ...);
    };
    add(declarations, statements, expressions, others, ast::quantifier_spellings, ast::relation_spellings,
        connective_spellings);
    for (const resolve::BuiltIn& built_in : elaborate::built_in_signatures()) names.emplace(built_in.name);
    names.erase("");
    return names;
  }();
  return all;
}

std::set<std::string> constructs_in(const driver::Program& program) {
  Names names;
  for (const ast::Declaration* declaration : program.file().all<ast::Declaration>())
    add_names(*declaration, names);
  if (!program.file().all<ast::Drop>().empty()) names.insert("drop");
  std::erase_if(names, [](const std::string& name) { return !all_constructs().contains(name); });
  return names;
}

void Coverage::add(const std::set<std::string>& reached) {
  std::vector<std::string> constructs;
  for (const std::string& name : reached) {
    const bool is_construct = all_constructs().contains(name);
    const bool is_missed = !is_construct && name.starts_with('-');
    programs_[name.substr(is_missed ? 1 : 0)] += is_missed ? 0 : 1;
    if (!is_construct) continue;
    for (const std::string& other : constructs) pairs_.emplace(other, name);
    constructs.push_back(name);
  }
}

std::set<std::string> Coverage::missed_constructs() const {
  std::set<std::string> missed = all_constructs();
  std::erase_if(missed, [&](const std::string& name) { return programs_.contains(name); });
  return missed;
}

std::string Coverage::report() const {
  constexpr std::size_t most_pairs_named = 40;
  const std::set<std::string>& all = all_constructs();
  std::vector<std::string> missed_pairs;
  for (auto one = all.begin(); one != all.end(); ++one) {
    for (auto other = std::next(one); other != all.end(); ++other) {
      if (!pairs_.contains({*one, *other}))
        missed_pairs.push_back(fmt::format("`{}` with `{}`", *one, *other));
    }
  }
  const std::set<std::string> missed = missed_constructs();
  std::string text = fmt::format("constructs: {} of {}\n", all.size() - missed.size(), all.size());
  if (!missed.empty()) text += fmt::format("  not reached: {}\n", fmt::join(missed, ", "));
  text += fmt::format("pairs of constructs in one program: {} of {}\n", pairs_.size(),
                      pairs_.size() + missed_pairs.size());
  if (!missed_pairs.empty() && missed_pairs.size() <= most_pairs_named)
    text += fmt::format("  not reached: {}\n", fmt::join(missed_pairs, ", "));
  text += "programs that reached each\n";
  for (const bool constructs : {false, true}) {
    std::vector<std::string> counts;
    for (const auto& [name, count] : programs_) {
      if (all.contains(name) == constructs) counts.push_back(fmt::format("{} {}", name, count));
    }
    text += fmt::format("  {}\n", fmt::join(counts, constructs ? ", " : "\n  "));
  }
  return text;
}

}  // namespace gamec::testing
