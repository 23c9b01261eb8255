// One of the comma-separated parts of a notation, such as `diagram` or `castling(castle)`.
#pragma once

#include "elaborate/job.h"

namespace gamec::elaborate {

// Whatever reads an argument fails with the diagnostic `notation-field` if it does not fit.
class NotationPart {
 public:
  NotationPart(Job& job, const ast::Expression& written, std::string hint)
      : job(job), written(written), hint_(std::move(hint)) {}

  Job& job;
  const ast::Expression& written;

  [[nodiscard]] bool is(std::string_view name, std::size_t least = 0, std::size_t most = 0) const;
  [[nodiscard]] const std::vector<ast::Expression>& arguments() const {
    return as<ast::Call>(written)->arguments;
  }
  void need(bool holds, const std::string& why) const;

  [[nodiscard]] Value value(std::size_t index) const;
  [[nodiscard]] int kind(std::size_t index) const;
  [[nodiscard]] std::vector<std::string> words_from(std::size_t index) const;
  // Null unless the expression is the bare name of a declaration.
  [[nodiscard]] const Symbol* symbol(const ast::Expression& name) const;
  // Of `spelt(KIND, "TEXT", …)`.
  [[nodiscard]] abi::Spelling spelling() const;

 private:
  std::string hint_;
};

}  // namespace gamec::elaborate
