#include "check/size.h"

#include <algorithm>

#include "base/limits.h"

namespace gamec::check {
namespace {

using Kind = model::Statement::Kind;

constexpr std::int64_t most_unrolled_passes = 3;
constexpr std::int64_t visits_of_a_loop = 3;  // to find out what changes in it, and then to write it

struct Size {
  std::int64_t own = 0;
  std::int64_t copies = 1;  // of whatever comes next
  bool chooses = false;

  [[nodiscard]] Size capped() const {
    return {std::min(own, limits::code + 1), std::min(copies, limits::code + 1), chooses};
  }
  [[nodiscard]] Size then(const Size& next) const {
    return Size{own + (copies * next.own), copies * next.copies, chooses || next.chooses}.capped();
  }
};

Size measure(const model::Block& block);

Size measure_repeat(const model::Statement& statement) {
  const Size pass = measure(statement.body);
  const bool is_unrolled =
      statement.b == nullptr && statement.a->is_constant() && statement.a->index <= most_unrolled_passes;
  if (!is_unrolled) return {visits_of_a_loop * pass.own, pass.chooses ? pass.copies + 1 : 1, pass.chooses};
  Size all;
  for (std::int64_t i = 0; i < statement.a->index; ++i) all = all.then(pass);
  return all;
}

// Apart from its terms.
Size measure(const model::Statement& statement) {
  if (statement.kind == Kind::repeat) return measure_repeat(statement);
  if (statement.kind == Kind::choose_label) return {0, std::ssize(statement.labels), true};
  if (statement.kind != Kind::branch) return {0, 1, statement.is_choice()};
  const Size taken = measure(statement.body);
  const Size other = measure(statement.otherwise);
  const bool chooses = taken.chooses || other.chooses;
  return {taken.own + other.own, chooses ? taken.copies + other.copies : 1, chooses};
}

Size measure(const model::Block& block) {
  Size all;
  for (const model::Statement& statement : block) {
    Size one = measure(statement);
    ++one.own;
    for (const model::Term* term : {statement.a, statement.b, statement.c})
      one.own += term == nullptr ? 0 : term->size;
    all = all.then(one.capped());
  }
  return all;
}

}  // namespace

std::int64_t size_of(const model::Block& block) {
  const Size all = measure(block);
  return std::min(all.own + all.copies, limits::code + 1);
}

std::int64_t ways_through(const model::Block& block) { return measure(block).copies; }

}  // namespace gamec::check
