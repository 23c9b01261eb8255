// How the elaborator keeps its work, and the code that it stands for, within the limits.
#include <fmt/format.h>

#include "base/limits.h"
#include "check/elaborator.h"
#include "check/size.h"

namespace gamec::check {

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
