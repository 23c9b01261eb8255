#include "search/student.h"

#include <algorithm>

namespace gamec::search {
namespace {

constexpr std::uint64_t effort_to_see_through = 2'000'000;
constexpr std::uint64_t least_for_a_playoff = 50'000'000;
constexpr std::uint64_t most_for_a_small_game = 5'000'000;
constexpr std::uint64_t too_few_games = 40;

}  // namespace

Student::Student(const game::Cursor& start, Study& study, const Course& course)
    : start_(start), study_(study), course_(course) {
  const game::CpuTimer timer(0);
  try {
    if (!start.status().over()) terms_ = plan();
  } catch (const game::Fault&) {
    terms_ = {{Subject::judging, 1}};  // it is for a real search to report
  }
  seconds_ = timer.elapsed();
  if (!terms_.empty()) begin_term();
}

std::vector<Student::Term> Student::plan() {
  const Traits& traits = study_.traits();
  if (start_.decider() != abi::chance) {
    Budget budget(std::min(effort_to_see_through, course_.effort / 8), course_.seconds / 8);
    Random random(course_.seed);
    if (AlphaBeta(start_, study_.evaluation, effort_to_see_through).search({}, budget, random).is_exact) {
      course_.effort = std::min(course_.effort, most_for_a_small_game);
      return {{Subject::judging, 1}};
    }
  }
  // A match that a study can afford is far too quick for playouts to show who owns what.
  if (study_.policy && traits.is_territorial()) {
    study_.method = Method::guided_tree;
    return {{Subject::guiding, 1}};
  }
  if (traits.sides == 1 || course_.effort < least_for_a_playoff) return {{Subject::judging, 1}};
  if (study_.policy) return {{Subject::choosing, 1}, {Subject::guiding, 0.7}, {Subject::judging, 0.5}};
  return {{Subject::choosing, 1}, {Subject::judging, 0.8}};
}

double Student::progress() const {
  if (terms_.empty()) return 1;
  return std::max(static_cast<double>(study_.effort) / static_cast<double>(course_.effort),
                  seconds_ / course_.seconds);
}

void Student::begin_term() {
  const Random random(course_.seed, terms_.size());
  switch (terms_.back().subject) {
    case Subject::judging: self_play_.emplace(start_, study_.evaluation, random); break;
    case Subject::guiding: gradient_.emplace(start_, *study_.policy, random); break;
    case Subject::choosing: {
      // The effort so far tells what the rest allows, also when it is the time that limits the study.
      const double done = std::clamp(begun_at_, 0.1, 1.0);
      playoff_.emplace(start_, study_,
                       static_cast<std::uint64_t>(static_cast<double>(study_.effort) * (1 - done) / done),
                       random);
    }
  }
}

// False if there is no more to do in this term.
bool Student::step(Budget& budget) {
  if (self_play_) self_play_->step(budget);
  if (gradient_) gradient_->step(budget);
  if (playoff_) playoff_->step(budget);
  return !playoff_ || !playoff_->is_settled();
}

void Student::end_term() {
  const auto close = [&](auto& learner) {
    if (!learner) return;
    learner->publish();
    study_.games += learner->games();
    learner.reset();
  };
  close(self_play_);
  close(gradient_);
  if (playoff_) study_.method = playoff_->winner();
  // Rules can be too slow to learn from in the time. With no prior to fall back on, playouts are the safer
  // guide.
  const Traits& traits = study_.traits();
  const bool has_prior =
      traits.captures != Traits::Captures::ignored || traits.mobility_matters || traits.is_race;
  if (study_.games < too_few_games && seconds_ >= course_.seconds && !has_prior &&
      study_.method == Method::alpha_beta)
    study_.method = Method::plain_tree;
  playoff_.reset();
  begun_at_ = terms_.back().until;
  terms_.pop_back();
}

bool Student::work(double seconds, const std::atomic<bool>* interrupt) {
  constexpr std::uint64_t between_looks = 100'000;
  Budget slice(Strength::unlimited, seconds, interrupt);
  const game::CpuTimer timer(0);
  const double seconds_before = seconds_;
  for (std::uint64_t next_look = 0; !terms_.empty() && !slice.is_out();) {
    const std::uint64_t before = slice.spent();
    const bool goes_on = step(slice);
    study_.effort += slice.spent() - before;
    if (slice.spent() >= next_look) {
      next_look = slice.spent() + between_looks;
      seconds_ = seconds_before + timer.elapsed();
    }
    if (goes_on && progress() < terms_.back().until) continue;
    end_term();
    if (!terms_.empty()) begin_term();
  }
  seconds_ = seconds_before + timer.elapsed();
  return terms_.empty();
}

void Student::finish() {
  if (!terms_.empty()) end_term();
  terms_.clear();
}

}  // namespace gamec::search
