#include "lsp/test_run.h"

#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>

#include "lsp/answers.h"

namespace gamec::lsp {
namespace {

Value report_of(Desk& desk, const std::string& path, const std::optional<std::string>& title) {
  editor::Check check(desk.project(), path, false);
  if (check.diagnostics.has_errors())
    throw editor::Refused(tr("no test can run until the errors are mended"));
  Value report = {{"passed", 0}, {"failed", 0}, {"tests", Value::array()}, {"diagnostics", Value::array()}};
  const auto note = [&](const workbench::TestResult& result) {
    Value& count = report[result.problems.empty() ? "passed" : "failed"];
    count = count.get<int>() + 1;
    report["tests"].push_back({{"title", result.title}, {"passed", result.problems.empty()}});
    for (Diagnostic problem : result.problems) {
      if (!result.boards.empty()) problem.hint += (problem.hint.empty() ? "" : "\n") + result.boards;
      report["diagnostics"].push_back(diagnostic_in(path, problem, desk));
    }
  };
  check.file.run_tests({.quick = true}, note, title);
  return report;
}

}  // namespace

TestRun::TestRun(Desk& desk, const std::string& path, const std::optional<std::string>& title) {
  std::array<int, 2> ends{};
  if (::pipe(ends.data()) != 0) throw std::system_error(errno, std::generic_category());
  child_ = ::fork();
  if (child_ == 0) {
    ::prctl(PR_SET_PDEATHSIG, SIGKILL);
    Value report;
    try {
      report = report_of(desk, path, title);
    } catch (const std::exception& error) {
      report = error.what();
    }
    std::FILE* out = ::fdopen(ends[1], "w");
    std::fputs(json::one_line(report).c_str(), out);
    ::_exit(std::fflush(out));
  }
  const int failure = errno;
  ::close(ends[1]);
  pipe_ = ends[0];
  if (child_ > 0) return;
  ::close(pipe_);
  throw std::system_error(failure, std::generic_category());
}

TestRun::~TestRun() {
  ::kill(child_, SIGKILL);
  ::waitpid(child_, nullptr, 0);
  ::close(pipe_);
}

std::optional<Value> TestRun::read() {
  std::array<char, 4096> bytes{};
  if (const ssize_t count = ::read(pipe_, bytes.data(), bytes.size()); count > 0) {
    report_.append(bytes.data(), count);
    return std::nullopt;
  }
  Value report = Value::parse(report_, nullptr, false);
  if (!report.is_object())
    throw editor::Refused(report.is_string() ? report.get<std::string>() : tr("the tests were cut short"));
  return report;
}

}  // namespace gamec::lsp
