#include "elaborate/budget.h"

#include "base/limits.h"
#include "elaborate/size.h"
#include "i18n/tr.h"

namespace gamec::elaborate {

void Budget::exhaust(std::string code, const Span& span, std::string message, std::string hint) {
  is_exhausted_ = true;
  report_.fail(std::move(code), span, std::move(message), std::move(hint));
}

void Budget::spend(const Span& span, std::int64_t steps) {
  spent_ += steps;
  if (is_exhausted_) throw Abandoned();
  if (spent_ > limits::expansion || terms_.made() > limits::expansion / 2) {
    exhaust("too-large", span, tr("writing out the rules takes more than {} steps", limits::expansion),
            tr("a definition is written out at each use, so look for definitions that each use the next one "
               "twice"));
  }
}

void Budget::check_size(const Value& value) {
  const auto too_large = [](const auto* part) {
    return part != nullptr && (part->size > limits::terms || part->depth > limits::term_depth);
  };
  if (too_large(value.term) || too_large(value.path)) {
    report_.fail("too-large", value.span,
                 tr("this expression is too large once its definitions are written out"),
                 tr("the limit is {} terms, nested {} deep; `let` works a value out once", limits::terms,
                    limits::term_depth));
  }
}

void Budget::add_code(const Span& rule, std::int64_t terms) {
  code_ += terms;
  if (code_ <= limits::code || is_exhausted_) return;
  exhaust("too-large", rule,
          tr("with this, the rules come to more than {} terms when written out", limits::code),
          tr("each loop triples what is inside it, and each `if` that chooses doubles what follows it"));
}

// A text counts once, so a move also runs each earlier one that could have the same text.
void Budget::add_overlaps(const model::Move& move, const std::vector<model::Move>& earlier,
                          const Span& span) {
  for (const model::Move& other : earlier) {
    const bool meet = std::ranges::any_of(move.stages, [&](int stage) { return other.is_offered_in(stage); });
    overlaps_ += meet && move.otherwise == other.otherwise && move.text.may_equal(other.text) ? 1 : 0;
  }
  if (overlaps_ <= limits::overlaps || is_exhausted_) return;
  exhaust(
      "too-large", span,
      tr("with this, more than {} pairs of moves could have the same text", limits::overlaps),
      tr("each such pair is compared in play; join the moves into one, or let each `say` a word of its own"));
}

void Budget::check_ways(const model::Block& block, const Span& span) {
  if (ways_through(block) <= limits::ways) return;
  report_.fail(
      "too-many-ways", span,
      tr("there are more than {} ways through the lists and branches that this chooses in", limits::ways),
      tr("choose a number from a range, not a list; or make some choices moves of their own, with a "
         "`stage`"));
}

Budget::Nesting::Nesting(Budget& budget, const Span& span, const char* what) : budget_(budget) {
  if (budget.depth_ == limits::call_depth)
    budget.report_.fail("too-deep", span,
                        tr("{} are nested more than {} deep here", translated(what), limits::call_depth));
  ++budget.depth_;
}

}  // namespace gamec::elaborate
