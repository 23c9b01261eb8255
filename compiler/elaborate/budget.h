// Keeps the work of writing a game out, and the code that it stands for, within the limits.
#pragma once

#include "elaborate/reporter.h"
#include "elaborate/terms.h"
#include "elaborate/value.h"

namespace gamec::elaborate {

class Budget {
 public:
  Budget(Reporter& report, const Terms& terms) : report_(report), terms_(terms) {}

  void spend(const Span& span, std::int64_t steps = 1);
  void add_code(const Span& rule, std::int64_t terms);
  void add_overlaps(const model::Move& move, const std::vector<model::Move>& earlier, const Span& span);
  void check_size(const Value& value);
  void check_ways(const model::Block& block, const Span& span);

  // Fails, and lets all further work be abandoned in silence.
  [[noreturn]] void exhaust(std::string code, const Span& span, std::string message, std::string hint = {});

  // One more level of `what`, which is `translatable`, for as long as it lives.
  class Nesting {
   public:
    Nesting(Budget& budget, const Span& span, const char* what);
    Nesting(const Nesting&) = delete;
    Nesting& operator=(const Nesting&) = delete;
    ~Nesting() { --budget_.depth_; }

   private:
    Budget& budget_;
  };

 private:
  Reporter& report_;
  const Terms& terms_;
  std::int64_t spent_ = 0;
  std::int64_t code_ = 0;
  int overlaps_ = 0;
  int depth_ = 0;
  bool is_exhausted_ = false;
};

}  // namespace gamec::elaborate
