// Questions about a program: the value of an expression, and its rules as they finally stand.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/render.h"
#include "driver/parts.h"
#include "interpret/interpreter.h"
#include "syntax/parse.h"

namespace gamec::driver {
namespace {

std::string show(const abi::Description& description, check::Query::Reading reading, std::int64_t value) {
  using Reading = check::Query::Reading;
  switch (reading) {
    case Reading::flag: return value != 0 ? "true" : "false";
    case Reading::word: return '"' + description.words[value] + '"';
    case Reading::piece: return value < 0 ? "no piece" : description.pieces[value].name;
    case Reading::player:
      if (value == abi::chance) return "chance";
      return value < std::ssize(description.players) ? description.players[value] : "neutral";
    default: return std::to_string(value);
  }
}

void append(std::string& text, const check::Declaration& declaration) {
  const std::string written = declaration.item->span.text();
  if (declaration.inherited != nullptr &&
      (declaration.kind == ast::Item::Kind::extend || written.find("inherited") != std::string::npos)) {
    append(text, *declaration.inherited);
  }
  const std::string comment = declaration.item->span.comment();
  text += fmt::format("// {}", declaration.item->span.short_place());
  if (declaration.inherited != nullptr)
    text += ", changing " + declaration.inherited->name.span.short_place();
  text += fmt::format("{}{}\n{}\n\n", comment.empty() ? "" : ": ", comment, written);
}

}  // namespace

Answer Program::evaluate(const std::uint64_t* state, const std::uint64_t* history,
                         const std::string& expression) {
  const model::Game& game = parts_->game();
  Diagnostics& diagnostics = parts_->diagnostics;
  const std::size_t earlier = diagnostics.all().size();
  const interpret::Position position(game, state);
  const auto parsed = syntax::parse_expression(diagnostics.sources.add("input", expression), diagnostics);
  std::optional<check::Query> query;
  if (parsed) query = parts_->checked->query(*parsed, position.turn());
  Answer answer{.failed = !query};
  for (const Diagnostic& diagnostic : diagnostics.take_after(earlier))
    answer.text += render(diagnostic, false);
  if (!query) return answer;
  interpret::Machine machine(game, history);
  machine.blocked = interpret::is_blocked(game, position, history);
  if (query->reading != check::Query::Reading::cells) {
    answer.text = show(game.description, query->reading, machine.number(query->term, {&position}));
    return answer;
  }
  answer.bits = machine.cells(query->term, {&position}).members();
  std::vector<std::string> names;
  names.reserve(answer.bits.size());
  for (const int bit : answer.bits)
    names.push_back(std::ranges::find(game.description.board.cells, bit, &abi::Cell::bit)->name);
  answer.text = names.empty() ? "nowhere" : fmt::format("{}", fmt::join(names, " "));
  return answer;
}

std::string Program::flattened() const {
  const check::Flat& flat = parts_->checked->flat;
  std::string text;
  std::set<const ast::Item*> shown;
  for (const check::Declaration* declaration : flat.order) {
    const bool is_inner_rule = declaration->container != nullptr && declaration->inherited == nullptr;
    if (!is_inner_rule && shown.insert(declaration->item).second) append(text, *declaration);
  }
  if (!flat.dropped.empty()) text += fmt::format("// dropped: {}\n", fmt::join(flat.dropped, ", "));
  return text;
}

}  // namespace gamec::driver
