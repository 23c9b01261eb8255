#include "workbench/rule_file.h"

#include "i18n/tr.h"
#include "workbench/deep_check.h"
#include "workbench/leaks.h"
#include "workbench/lint.h"
#include "workbench/settings.h"
#include "workbench/test_steps.h"

namespace gamec::workbench {

RuleFile::RuleFile(driver::Request request, Diagnostics& diagnostics, bool with_tests)
    : with_tests_(with_tests),
      request_(std::move(request)),
      diagnostics_(diagnostics),
      program_(driver::Program::load(request_, diagnostics)) {
  if (!diagnostics.all().empty() && diagnostics.all().back().code == "not-a-game") check_module();
  if (program_ != nullptr) lint(*program_);
  // Each test starts without errors, since the checker does less once there is one.
  const std::size_t earlier = diagnostics.all().size();
  std::vector<Diagnostic> found;
  for (const ast::Test* test : tests()) {
    if (driver::Program* program = program_for(*test)) check_steps(*program, *test);
    std::ranges::move(diagnostics.take_after(earlier), std::back_inserter(found));
  }
  for (Diagnostic& diagnostic : found) diagnostics.add(std::move(diagnostic));
}

void RuleFile::check_further() {
  if (program_ == nullptr) return;
  warn_of_leaks(*program_);
  if (!diagnostics_.has_errors()) check_other_branches(*program_, request_);
}

void RuleFile::check_module() {
  driver::Files files(diagnostics_, request_.texts, request_.reads_disk_too);
  const Source* source = files.game(request_.game);
  front::Workspace* workspace = source == nullptr ? nullptr : files.workspace();
  if (workspace == nullptr) return;
  const ast::File& file = workspace->tree(*source);
  // With nothing to offer, or with tests, it is a game that lacks its first line.
  if (file.items.empty() || !file.all<ast::Test>().empty()) return;
  is_module_ = true;
  diagnostics_.take_after(diagnostics_.all().size() - 1);
  for (const ast::Use* use : file.all<ast::Use>()) workspace->imported(use->file, file);
}

std::vector<const ast::Test*> RuleFile::tests() const {
  return program_ != nullptr && with_tests_ ? program_->file().all<ast::Test>()
                                            : std::vector<const ast::Test*>();
}

driver::Program* RuleFile::program_for(const ast::Test& test) {
  if (test.settings.empty()) return program_.get();
  std::map<std::string, std::string> values(request_.options.begin(), request_.options.end());
  // An option's public name may be a reserved word, so a test may use its name in the rules.
  const auto public_name = [&](const ast::Test::Setting& setting) {
    const resolve::Symbol* symbol = program_->symbols().find(resolve::Space::value, setting.option.text);
    const auto* option = symbol == nullptr ? nullptr : as<ast::Option>(*symbol);
    return option != nullptr ? option->public_name : setting.option.text;
  };
  for (const ast::Test::Setting& setting : test.settings) values[public_name(setting)] = setting.value.text;
  const driver::Request request{request_.game, {values.begin(), values.end()}};
  std::unique_ptr<driver::Program>& program = with_settings_[request.options];
  if (program != nullptr) return program.get();

  const std::size_t earlier = diagnostics_.all().size();
  program = program_->with_options(request);
  for (Diagnostic& diagnostic : diagnostics_.take_after(earlier)) {
    if (diagnostic.severity != Severity::error) continue;
    if (diagnostic.span.source != nullptr) {
      diagnostic.notes.push_back({test.title.span, tr("with the settings of this test")});
    } else {
      const auto named = std::ranges::find_if(test.settings, [&](const ast::Test::Setting& setting) {
        return diagnostic.message.find('`' + public_name(setting) + '`') != std::string::npos;
      });
      const bool is_value = diagnostic.code == "option-value";
      diagnostic.span =
          named == test.settings.end() ? test.title.span : (is_value ? named->value : named->option).span;
    }
    diagnostics_.add(std::move(diagnostic));
  }
  return program.get();
}

void RuleFile::run_tests(const backend::Execution& execution,
                         const std::function<void(const TestResult&)>& report,
                         const std::optional<std::string>& only_titled) {
  const std::size_t earlier = diagnostics_.all().size();
  for (const ast::Test* test : tests()) {
    if (only_titled && *only_titled != test->title.text) continue;
    TestResult result{test->title.text};
    if (driver::Program* program = program_for(*test)) result.boards = run_steps(*program, *test, execution);
    const bool failed = diagnostics_.has_errors();
    result.problems = diagnostics_.take_after(earlier);
    if (!failed) result.problems.clear();
    report(result);
  }
}

void RuleFile::check_deeply(const Trial& trial) {
  if (program_ == nullptr) return;
  Coverage coverage;
  const std::size_t earlier = diagnostics_.all().size();
  for (const ast::Test* test : tests()) {
    driver::Program* program = program_for(*test);
    if (program == nullptr) continue;
    run_steps(*program, *test, trial.execution,
              [&](const game::Match& match) { coverage.note_all(program->game(), match); });
    diagnostics_.take_after(earlier);
  }
  play_and_report(*program_, trial, coverage);
  if (!diagnostics_.has_errors()) check_other_values(*program_, request_, trial.execution.interpret);
}

}  // namespace gamec::workbench
