// Makes a study, a slice at a time. The slices do not change the result.
#pragma once

#include <atomic>
#include <cstdint>
#include <memory>
#include <optional>

#include "search/playoff.h"
#include "search/policy_gradient.h"
#include "search/self_play.h"
#include "search/studies.h"
#include "search/study.h"

namespace gamec::search {

class Student {
 public:
  // The study must be new, and both it and the start must outlive the student.
  Student(const game::Cursor& start, Study& study, const Course& course);

  // For about so long. True once the study is finished.
  bool work(double seconds, const std::atomic<bool>* interrupt);
  // Ends it early, with what has been learnt so far.
  void finish();

  // From 0 to 1, by whichever of the effort and the time is nearer its end.
  [[nodiscard]] double progress() const;

 private:
  enum class Subject : std::uint8_t { judging, guiding, choosing };
  struct Term {
    Subject subject = Subject::judging;
    double until = 0;  // as progress
  };

  [[nodiscard]] std::vector<Term> plan();
  void begin_term();
  bool step(Budget& budget);
  void end_term();

  const game::Cursor& start_;
  Study& study_;
  Course course_;
  std::vector<Term> terms_;  // the last comes first
  double seconds_ = 0;
  double begun_at_ = 0;  // the present term, as progress
  std::optional<SelfPlay> self_play_;
  std::optional<PolicyGradient> gradient_;
  std::optional<Playoff> playoff_;
};

}  // namespace gamec::search
