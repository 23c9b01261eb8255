#include "base/diagnostics.h"

#include <algorithm>

namespace gamec {
namespace {

constexpr std::size_t most_diagnostics = 200;
constexpr std::size_t longest_compared_name = 64;

// Edits between two names, where swapping neighbours counts as one.
std::size_t distance(const std::string& left, const std::string& right) {
  std::vector table(left.size() + 1, std::vector<std::size_t>(right.size() + 1));
  for (std::size_t i = 0; i <= left.size(); ++i) {
    for (std::size_t j = 0; j <= right.size(); ++j) {
      std::size_t& best = table[i][j];
      best = i + j;
      if (i == 0 || j == 0) continue;
      const std::size_t change = left[i - 1] == right[j - 1] ? 0 : 1;
      best = std::min({table[i - 1][j] + 1, table[i][j - 1] + 1, table[i - 1][j - 1] + change});
      if (i > 1 && j > 1 && left[i - 1] == right[j - 2] && left[i - 2] == right[j - 1]) {
        best = std::min(best, table[i - 2][j - 2] + 1);
      }
    }
  }
  return table.back().back();
}

}  // namespace

void Diagnostics::add(Diagnostic diagnostic) {
  const auto same = [&](const Diagnostic& other) {
    return other.code == diagnostic.code && other.span == diagnostic.span &&
           (other.span.source != nullptr || other.message == diagnostic.message);
  };
  const bool first_error = diagnostic.severity == Severity::error && error_count_++ == 0;
  if ((all_.size() >= most_diagnostics && !first_error) || std::ranges::any_of(all_, same)) return;
  all_.push_back(std::move(diagnostic));
}

void Diagnostics::error(std::string code, Span span, std::string message, std::string hint) {
  add({Severity::error, std::move(code), span, std::move(message), std::move(hint)});
}

void Diagnostics::warning(std::string code, Span span, std::string message, std::string hint) {
  add({Severity::warning, std::move(code), span, std::move(message), std::move(hint)});
}

std::vector<Diagnostic> Diagnostics::take_after(std::size_t kept) {
  std::vector<Diagnostic> taken(all_.begin() + static_cast<std::ptrdiff_t>(kept), all_.end());
  all_.resize(kept);
  error_count_ = std::ranges::count(all_, Severity::error, &Diagnostic::severity);
  return taken;
}

std::string did_you_mean(const std::string& name, const std::vector<std::string>& candidates) {
  if (name.size() > longest_compared_name) return {};
  const std::string* nearest = nullptr;
  std::size_t least = (std::max<std::size_t>(name.size(), 3) / 3) + 1;
  for (const std::string& candidate : candidates) {
    if (candidate == name || candidate.size() > longest_compared_name) continue;
    if (const std::size_t edits = distance(name, candidate); edits < least) {
      least = edits;
      nearest = &candidate;
    }
  }
  return nearest == nullptr ? "" : "did you mean `" + *nearest + "`?";
}

}  // namespace gamec
