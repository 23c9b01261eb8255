// A file as its author works on it: a game with its tests, or a module.
#pragma once

#include <functional>
#include <map>

#include "driver/program.h"

namespace gamec::workbench {

struct TestResult {
  std::string title;
  std::vector<Diagnostic> problems;  // none if it passed
  std::string boards;
};

struct Trial {
  backend::Execution execution;
  std::uint64_t seed = 0;
  int games = 0;
};

// The diagnostics must outlive it.
class RuleFile {
 public:
  // Checks the rules and the tests. Of a module it checks the syntax and the imports.
  RuleFile(driver::Request request, Diagnostics& diagnostics, bool with_tests = true);

  // Null for a module, and after an error in the rules.
  [[nodiscard]] driver::Program* program() const { return program_.get(); }
  [[nodiscard]] bool is_module() const { return is_module_; }

  // Only the file's own tests run, since a parent's need not hold in a variant. There must be no error.
  void run_tests(const backend::Execution& execution, const std::function<void(const TestResult&)>& report,
                 const std::optional<std::string>& only_titled = {});

  // Looks for moves that leak a secret, and checks the branches that the options rule out.
  void check_further();

  // Plays the tests and random games, and reports what goes wrong or never happens. There must be no error.
  void check_deeply(const Trial& trial);

 private:
  void check_module();
  [[nodiscard]] std::vector<const ast::Test*> tests() const;
  driver::Program* program_for(const ast::Test& test);

  bool with_tests_;
  driver::Request request_;
  Diagnostics& diagnostics_;
  std::unique_ptr<driver::Program> program_;
  std::map<decltype(driver::Request::options), std::unique_ptr<driver::Program>> with_settings_;
  bool is_module_ = false;
};

}  // namespace gamec::workbench
