// A file's tests, run in a process of their own, since one may count moves for hours.
#pragma once

#include <sys/types.h>

#include "lsp/desk.h"

namespace gamec::lsp {

class TestRun {
 public:
  // Without a title, all of them. The caller must have no other thread.
  TestRun(Desk& desk, const std::string& path, const std::optional<std::string>& title);
  TestRun(const TestRun&) = delete;
  TestRun& operator=(const TestRun&) = delete;
  ~TestRun();

  [[nodiscard]] int descriptor() const { return pipe_; }

  // Reads what is ready. At the end it gives {"passed", "failed", "tests", "diagnostics"}, or throws Refused.
  std::optional<Value> read();

 private:
  pid_t child_ = 0;
  int pipe_ = 0;
  std::string report_;
};

}  // namespace gamec::lsp
