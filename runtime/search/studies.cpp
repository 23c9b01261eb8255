#include "search/studies.h"

#include <algorithm>
#include <tuple>

#include "search/student.h"

namespace gamec::search {
namespace {

constexpr std::uint64_t least_worth_keeping = 100'000'000;
constexpr double effort_in_a_slow_second = 40'000'000;
constexpr double most_seconds_of_study = 9.5;
constexpr double seconds_for_traits = 1;
constexpr const char* chosen_name = "chosen";

// Each function is compiled at its first call, which could take all the time that the traits have.
void warm_up(game::Cursor cursor) try {
  game::MoveList moves;
  if (!cursor.list(moves).over()) cursor.play(moves[0]);
  std::ignore = cursor.scores();
} catch (const game::Fault&) {
  return;  // it is for a real search to report
}

}  // namespace

struct Studies::Work {
  Work(const abi::Description& description, const gamec_engine& engine, double seconds)
      : start(game::Cursor::supposing(description, engine, description.start)), study(start, seconds) {}

  game::Cursor start;
  Study study;
  std::optional<Student> student;  // until it is finished
};

Studies::Studies(const abi::Description& description, const gamec_engine& engine, Shelf shelf)
    : description_(description), engine_(engine), shelf_(std::move(shelf)) {}

Studies::~Studies() = default;

std::unique_ptr<Studies::Work> Studies::begin(double seconds) const {
  warm_up(game::Cursor::supposing(description_, engine_, description_.start));
  return std::make_unique<Work>(description_, engine_, seconds);
}

bool Studies::prepare(const Strength& strength, const std::atomic<bool>* interrupt, double seconds) {
  if (strength.study == 0) return true;
  const bool is_shelved = shelf_.read && strength.study >= least_worth_keeping;
  const std::string name = std::to_string(strength.study);
  std::unique_ptr<Work>& work = works_[strength.study];
  if (!work) {
    const game::CpuTimer timer(0);
    work = begin(seconds_for_traits);
    if (is_shelved && work->study.read(shelf_.read(chosen_name))) {
      if (work->study.effort >= strength.study) return true;
      work = begin(seconds_for_traits);
    }
    if (is_shelved && work->study.read(shelf_.read(name))) return true;
    // The time ends a study only where the rules are unusually slow.
    const double allowed = std::min(most_seconds_of_study - timer.elapsed(),
                                    0.5 + (static_cast<double>(strength.study) / effort_in_a_slow_second));
    work->student.emplace(work->start, work->study,
                          Course{.effort = strength.study, .seconds = std::max(allowed, 0.1)});
  }
  if (!work->student) return true;
  if (!work->student->work(seconds, interrupt)) return false;
  work->student.reset();
  if (is_shelved && work->study.effort >= least_worth_keeping / 10) shelf_.write(name, work->study.text());
  return true;
}

const Study* Studies::of(const Strength& strength) const {
  const auto found = works_.find(strength.study);
  return found == works_.end() || !found->second || found->second->student ? nullptr : &found->second->study;
}

Studies::Chosen Studies::take(const Course& course, const std::atomic<bool>* interrupt,
                              const std::function<void(double)>& report) {
  constexpr double between_reports = 0.1;
  Work& work = *(works_[Strength::unlimited] = begin(course.seconds / 2));
  Student student(work.start, work.study, course);
  while (!student.work(between_reports, interrupt) && (interrupt == nullptr || !*interrupt))
    report(student.progress());
  const bool is_whole = student.progress() >= 1;
  student.finish();
  if (!is_whole || !shelf_.read) return {&work.study};
  const std::unique_ptr<Work> earlier = begin(course.seconds / 2);
  const bool is_outdone =
      earlier->study.read(shelf_.read(chosen_name)) && earlier->study.effort > work.study.effort;
  return {&work.study, !is_outdone && shelf_.write(chosen_name, work.study.text())};
}

}  // namespace gamec::search
