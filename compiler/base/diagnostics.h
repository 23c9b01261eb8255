// Errors and warnings as data. Printing them is a separate job.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "base/source.h"

namespace gamec {

enum class Severity : std::uint8_t { error, warning };

struct Note {
  Span span;
  std::string message;
};

struct Diagnostic {
  Severity severity = Severity::error;
  std::string code;  // stable, such as "unknown-name"
  Span span;         // without a source for a fault of the command line
  std::string message;
  std::string hint;
  std::vector<Note> notes;  // other places: the calls that led here, an earlier declaration
};

class Diagnostics {
 public:
  // Drops a diagnostic whose code was already reported at the same place.
  void add(Diagnostic diagnostic);
  void error(std::string code, Span span, std::string message, std::string hint = {});
  void warning(std::string code, Span span, std::string message, std::string hint = {});

  [[nodiscard]] bool has_errors() const { return error_count_ > 0; }
  [[nodiscard]] std::size_t error_count() const { return error_count_; }  // the dropped ones too
  [[nodiscard]] const std::vector<Diagnostic>& all() const { return all_; }

  // Removes and returns all but the first `kept`.
  std::vector<Diagnostic> take_after(std::size_t kept);

  Sources sources;  // kept here because the diagnostics point into them

 private:
  std::vector<Diagnostic> all_;
  std::size_t error_count_ = 0;
};

// "did you mean `x`?" for the candidate nearest to a misspelt name, or nothing if none is near.
std::string did_you_mean(const std::string& name, const std::vector<std::string>& candidates);

}  // namespace gamec
