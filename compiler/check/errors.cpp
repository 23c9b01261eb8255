// How the elaborator reports errors, and keeps its work within the limits.
#include <fmt/format.h>

#include "base/limits.h"
#include "check/elaborator.h"
#include "check/size.h"

namespace gamec::check {

void Elaborator::report(Diagnostic diagnostic) {
  constexpr std::size_t most_notes = 4;
  for (auto step = expansions_.rbegin(); step != expansions_.rend(); ++step) {
    const auto& [declaration, use] = *step;
    if (use.source == nullptr || use == declaration->name.span || diagnostic.span.source == nullptr) continue;
    if (diagnostic.span.source->is_prelude) {
      // The author cannot mend the prelude, so the error goes to the call.
      diagnostic.notes = {
          {diagnostic.span, fmt::format("in `{}`, from the prelude", declaration->name.text)}};
      diagnostic.span = use;
    } else if (diagnostic.notes.size() < most_notes && !use.source->is_prelude) {
      diagnostic.notes.push_back({use, fmt::format("`{}` is used here", declaration->name.text)});
    }
  }
  if (diagnostic.span.source != nullptr && diagnostic.span.source != flat_.title.source && !finished_) {
    diagnostic.notes.push_back({flat_.title, "this game includes that rule"});
  }
  diagnostics_.add(std::move(diagnostic));
}

void Elaborator::fail(std::string code, Span span, std::string message, std::string hint) {
  report({Severity::error, std::move(code), span, std::move(message), std::move(hint)});
  throw Abandoned();
}

void Elaborator::warn(std::string code, Span span, std::string message, std::string hint) {
  if (span.source != flat_.title.source) return;
  report({Severity::warning, std::move(code), span, std::move(message), std::move(hint)});
}

void Elaborator::fail_type(const Value& value, const std::string& wanted) {
  if (value.type == Type::broken) throw Abandoned();
  std::string hint;
  if (wanted == describe(Type::flag) && value.is_cells()) {
    hint = "ask `any(…)` or `none(…)` of the cells, or whether one set is `in` another";
  } else if (wanted == describe(Type::number) && value.is_cells()) {
    hint = "`count(…)` gives the number of cells";
  } else if (wanted == describe(Type::cells) && value.type == Type::path) {
    hint = "`CELLS -> PATH` gives the cells that a path reaches";
  } else if (wanted == describe(Type::piece) && value.type == Type::player) {
    hint = "with several kinds of piece, name one after its owner, as in `put black stone on`";
  } else if (value.type == Type::item) {
    hint = "this belongs between the brackets of a leg, as in `orthogonal[some empty]`";
  } else if (wanted == describe(Type::path) && value.is_cells()) {
    hint = "say which way to go, as in `orthogonal[empty]`";
  }
  fail("wrong-type", value.span,
       fmt::format("this is {}, but {} is needed here", describe(value.type), wanted), hint);
}

void Elaborator::spend(const Span& span, std::int64_t steps) {
  spent_ += steps;
  if (exhausted_) throw Abandoned();
  if (spent_ > limits::expansion || terms_.made() > limits::expansion / 2) {
    exhausted_ = true;
    fail("too-large", span, fmt::format("writing out the rules takes more than {} steps", limits::expansion),
         "a definition is written out at each use, so look for definitions that each use the next one twice");
  }
}

void Elaborator::check_size(const Value& value) {
  const auto too_large = [](const auto* part) {
    return part != nullptr && (part->size > limits::terms || part->depth > limits::term_depth);
  };
  if (too_large(value.term) || too_large(value.path)) {
    fail("too-large", value.span, "this expression is too large once its definitions are written out",
         fmt::format("the limit is {} terms, nested {} deep; `let` works a value out once", limits::terms,
                     limits::term_depth));
  }
}

void Elaborator::add_code(const Span& rule, std::int64_t terms) {
  code_ += terms;
  if (code_ <= limits::code || exhausted_) return;
  exhausted_ = true;
  fail("too-large", rule,
       fmt::format("with this, the rules come to more than {} terms when written out", limits::code),
       "each loop triples what is inside it, and each `if` that chooses doubles what follows it");
}

// A text counts once, so a move also runs each earlier one that could have the same text.
void Elaborator::add_overlaps(const model::Move& move, const Span& span) {
  for (const model::Move& earlier : game_.moves) {
    const bool meet =
        std::ranges::any_of(move.stages, [&](int stage) { return earlier.is_offered_in(stage); });
    overlaps_ += meet && move.otherwise == earlier.otherwise && move.text.may_equal(earlier.text) ? 1 : 0;
  }
  if (overlaps_ <= limits::overlaps || exhausted_) return;
  exhausted_ = true;
  fail("too-large", span,
       fmt::format("with this, more than {} pairs of moves could have the same text", limits::overlaps),
       "each such pair is compared in play; join the moves into one, or let each `say` a word of its own");
}

void Elaborator::check_ways(const model::Block& block, const Span& span) {
  if (ways_through(block) <= limits::ways) return;
  fail("too-many-ways", span,
       fmt::format("there are more than {} ways through the lists and branches that this chooses in",
                   limits::ways),
       "choose a number from a range, not a list; or make some choices moves of their own, with a `stage`");
}

bool Elaborator::attempt(const std::function<void()>& work) {
  const int depth = depth_;
  try {
    work();
    return true;
  } catch (const Abandoned&) {
    depth_ = depth;
    return false;
  }
}

Elaborator::Expansion::Expansion(Elaborator& elaborator, const Declaration& declaration, Span use)
    : elaborator_(elaborator) {
  auto& open = elaborator.expansions_;
  const auto again = std::ranges::find(open, &declaration, &std::pair<const Declaration*, Span>::first);
  if (again != open.end()) {
    std::string circle;
    Span earliest = use;  // so that the error is the same whichever member is entered first
    for (auto step = again; step != open.end(); ++step) {
      circle += step->first->name.text + " → ";
      if (step != again && step->second.source == earliest.source)
        earliest = std::min(earliest, step->second);
    }
    elaborator.diagnostics_.error(
        "cycle", earliest,
        fmt::format("`{}` depends on itself: {}{}", declaration.name.text, circle, declaration.name.text),
        "every rule must end; use `some` in a path, or `repeat`");
    throw Abandoned();
  }
  if (std::ssize(open) > limits::call_depth / 2) {
    elaborator.fail("too-deep", use,
                    fmt::format("definitions are nested more than {} deep here", limits::call_depth / 2));
  }
  open.emplace_back(&declaration, use);
}

}  // namespace gamec::check
