#include "model/term_text.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "abi/engine.h"

namespace gamec::model {
namespace {

constexpr std::size_t longest_part = 70;
constexpr auto when_spellings = std::to_array<std::string_view>({"was", "at_start", "outside"});

}  // namespace

std::string TermText::shortened(std::string text) {
  if (text.size() <= longest_part && text.find('\n') == std::string::npos) return text;
  const auto [name, is_new] = names_.try_emplace(std::move(text), fmt::format("%{}", names_.size() + 1));
  if (is_new) definitions_ += fmt::format("  {} = {}\n", name->second, name->first);
  return name->second;
}

std::string TermText::cells_text(const CellSet& cells) const {
  if (cells == game_.geometry.all) return "anywhere";
  std::vector<std::string_view> names;
  for (const abi::Cell& cell : game_.description.board.cells) {
    if (cells.contains(cell.bit)) names.push_back(cell.name);
  }
  return fmt::format("{{{}}}", fmt::join(names, " "));
}

std::string TermText::direction_text(int direction) const {
  if (direction == in_place) return "here";
  const std::string& name = game_.geometry.directions[direction].name;
  return direction < std::ssize(compass) ? name : fmt::format("{}#{}", name, direction);
}

std::string TermText::local_text(int local) const {
  return fmt::format("{}#{}", game_.locals[local].name, local);
}

std::string TermText::label_text(std::uint32_t label) const {
  if (label >= GAMEC_LABEL_FIRST_NUMBER) return std::to_string(std::int64_t{label} - GAMEC_LABEL_ZERO);
  return fmt::format("\"{}\"", game_.description.words[label - 1]);
}

std::string TermText::owner_text(std::int64_t owner) const {
  return owner < game_.players() ? game_.description.players[owner] : "neutral";
}

std::string TermText::slot_text(int slot, int copy, const Term* at) {
  const abi::Slot& named = game_.schema().slots[slot];
  const std::string text = named.copies > 1 ? fmt::format("{}[{}]", named.name, copy) : named.name;
  return at == nullptr ? text : fmt::format("{}({})", text, of(at));
}

std::string TermText::of(const Term* term) {
  if (!known_.contains(term)) known_.emplace(term, shortened(anew(*term)));
  return known_.at(term);
}

std::string TermText::anew(const Term& term) {
  // Names are given in the order of the parts, which only braces make sure of.
  const auto written = [&](std::string_view form, std::initializer_list<std::string> parts) {
    std::string text(form);
    for (std::size_t at = 0; const std::string& part : parts) {
      at = text.find('_', at);
      text.replace(at, 1, part);
      at += part.size();
    }
    return text;
  };
  const auto binary = [&](const auto& it, std::string_view sign) {
    return written("(_ _ _)", {of(it.left), std::string(sign), of(it.right)});
  };
  return match(
      term,
      [&](const Number& it) -> std::string {
        if (term.sort == Sort::flag) return it.value != 0 ? "true" : "false";
        return std::to_string(it.value);
      },
      [&](const Cells& it) { return cells_text(it.set); },
      [&](const Variable& it) { return local_text(it.local); },
      [&](const Stored& it) { return slot_text(it.slot, it.copy, it.at); },
      [&](const Owned& it) { return owner_text(it.owner); },
      [&](const OfKind& it) { return game_.description.pieces[it.kind].name; },
      [](const Occupied&) { return std::string("occupied"); },
      [](const TurnOwner&) { return std::string("turn"); }, [](const Stage&) { return std::string("stage"); },
      [](const LastMover&) { return std::string("last_mover"); },
      [](const Blocked&) { return std::string("blocked"); },
      [&](const Times& it) { return written("times(_)", {game_.histories[it.history].form.name}); },
      [&](const Logic& it) {
        const bool negates = it.connective == Connective::except && it.left->is_true();
        return negates ? "not " + of(it.right) : binary(it, spelling(it.connective, connective_spellings));
      },
      [&](const Arithmetic& it) { return binary(it, spelling(it.operation, operator_spellings)); },
      [&](const Equal& it) { return binary(it, "=="); }, [&](const Less& it) { return binary(it, "<"); },
      [&](const First& it) { return written("first(_)", {of(it.cells)}); },
      [&](const Any& it) { return written("any(_)", {of(it.cells)}); },
      [&](const Count& it) { return written("count(_)", {of(it.cells)}); },
      [&](const Conditional& it) {
        return written("(if _ then _ else _)", {of(it.condition), of(it.then), of(it.otherwise)});
      },
      [&](const Walk& it) {
        return written(it.picks ? "picked(_ -> _)" : "(_ -> _)", {of(it.from), of(it.path)});
      },
      [&](const Gather& it) {
        return written("(every _ in _ give _)", {local_text(it.local), of(it.over), of(it.each)});
      },
      [&](const LookAhead& it) {
        return written(term.sort == Sort::flag    ? "possible {\n_  }"
                       : term.sort == Sort::cells ? "collect {\n_  }"
                                                  : "greatest {\n_  }",
                       {of(*it.block, 2)});
      },
      [&](const Elsewhen& it) {
        return fmt::format("{}({}{})", spelling(it.when, when_spellings), of(it.value),
                           it.when == Elsewhen::When::outside ? fmt::format(", {}", it.levels) : "");
      });
}

std::string TermText::of(const Path* path) {
  if (const auto known = known_.find(path); known != known_.end()) return known->second;
  const auto joined = [&](const std::vector<const Path*>& parts, std::string_view word, const char* if_none) {
    std::vector<std::string> texts;
    for (const Path* part : parts) texts.push_back(of(part));
    return parts.empty() ? if_none : fmt::format("({})", fmt::join(texts, word));
  };
  std::string text = match(
      *path,
      [&](const Step& it) {
        return fmt::format("{}[{}{}]", direction_text(it.direction), path->picks ? "pick " : "", of(it.onto));
      },
      [&](const Sequence& it) { return joined(it.parts, " then ", "stay"); },
      [&](const Either& it) { return joined(it.parts, " or ", "never"); },
      [&](const Some& it) { return "some " + of(it.once); },
      [&](const Fork& it) {
        const std::array parts = {of(it.condition), of(it.then), of(it.otherwise)};
        return fmt::format("(if {} then {} else {})", parts[0], parts[1], parts[2]);
      });
  return known_[path] = shortened(std::move(text));
}

std::string TermText::of(const Choose& choice) {
  const std::string domain = match(
      choice, [&](const FromCells& it) { return of(it.cells); },
      [&](const FromNumbers& it) {
        return fmt::format("{}", fmt::join(std::array{of(it.first), of(it.last)}, ".."));
      },
      [&](const FromLabels& it) {
        std::vector<std::string> labels;
        for (const auto& one : it.labels) labels.push_back(label_text(one.label));
        return fmt::format("({})", fmt::join(labels, ", "));
      },
      [&](const FromShapes& it) { return fmt::format("one of {} shapes", it.shapes->size()); });
  return fmt::format("choose {} in {}", local_text(choice.local), domain);
}

std::string TermText::of(const Effect& effect) {
  const auto owner = [&](const Term* term) {
    return term->is_constant() ? owner_text(term->number()) : of(term);
  };
  return match(
      effect,
      [&](const Put& it) {
        const bool is_named = it.kind->is_constant() && it.kind->number() >= 0;
        const std::array parts = {owner(it.owner),
                                  is_named ? game_.description.pieces[it.kind->number()].name : of(it.kind),
                                  of(it.cells)};
        return fmt::format("put {} {} on {}", parts[0], parts[1], parts[2]);
      },
      [&](const Remove& it) { return "remove " + of(it.cells); },
      [&](const Shift& it) {
        return fmt::format("shift {}", fmt::join(std::array{of(it.from), of(it.to)}, " to "));
      },
      [&](const Store& it) {
        return fmt::format("set {}",
                           fmt::join(std::array{slot_text(it.slot, it.copy, it.at), of(it.value)}, " = "));
      },
      [&](const NextStage& it) { return "next " + game_.description.stages[it.stage].name; },
      [&](const NextTurn& it) { return "next turn " + owner(it.player); },
      [&](const Forget& it) { return "forget " + game_.histories[it.history].form.name; },
      [](const Conceal&) { return std::string("conceal"); },
      [&](const Weigh& it) { return "weigh " + of(it.times); },
      [&](const Yield& it) { return "yield " + of(it.value); });
}

std::string TermText::of(const Statement& statement, int depth) {
  const auto braced = [&](const Block& block) {
    return fmt::format(" {{\n{}{:{}}}}", of(block, depth + 1), "", 2 * depth);
  };
  return match(
      statement, [&](const OneOf<Choose, Effect> auto& it) { return of(it); },
      [&](const Say& it) { return "say " + label_text(it.label); },
      [&](const Require& it) { return "require " + of(it.condition); },
      [&](const Assign& it) { return fmt::format("{} = {}", local_text(it.local), of(it.value)); },
      [&](const Branch& it) {
        std::string text = "if " + of(it.condition);
        text += braced(it.then);
        return it.otherwise.empty() ? text : text + " else" + braced(it.otherwise);
      },
      [&](const Repeat& it) {
        std::string text = "repeat " + of(it.least);
        if (it.most != nullptr) text += ".." + of(it.most);
        return text + braced(it.body);
      });
}

std::string TermText::of(const Block& block, int depth) {
  std::string text;
  for (const Statement& statement : block)
    text += fmt::format("{:{}}{}\n", "", 2 * depth, of(statement, depth));
  return text;
}

}  // namespace gamec::model
