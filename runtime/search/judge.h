// Puts to the rules the questions that an evaluation needs answered, and gives its value. It is for one
// thread.
#pragma once

#include <cstdint>
#include <vector>

#include "search/evaluation.h"

namespace gamec::search {

class Judge {
 public:
  // The evaluation must outlive it.
  Judge(const abi::Description& description, const Evaluation& evaluation);

  // For a side. Whoever is to move has so many moves, which matters only if Traits::mobility_matters.
  int value(const game::Cursor& cursor, std::size_t moves, int side);
  // The same without listing any moves, as if both sides had the usual number.
  int rough_value(const game::Cursor& cursor, int side);

  // Of the last value: what it was told, and whether a royal piece of the mover's could be taken.
  [[nodiscard]] const Outlook& outlook() const { return outlook_; }
  [[nodiscard]] bool is_check() const { return is_check_; }

  // Since the last time.
  std::uint64_t take_effort();

  Evaluator& evaluator() { return evaluator_; }

 private:
  void count_replies(const game::Cursor& cursor);
  int weigh(const game::Cursor& cursor, int side);

  const abi::Description& description_;
  const Features& features_;
  Evaluator evaluator_;
  std::vector<int> royal_sets_;
  game::State passed_;
  std::vector<std::uint32_t> replies_;
  Outlook outlook_;
  bool is_check_ = false;
  std::uint64_t effort_ = 0;
  std::uint64_t updates_ = 0;
};

}  // namespace gamec::search
