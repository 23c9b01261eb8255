#include "base/diagnostics.h"

#include <algorithm>
#include <array>
#include <ranges>

#include "base/limits.h"
#include "i18n/tr.h"

namespace gamec {
namespace {

constexpr std::size_t longest_compared_name = 64;
constexpr std::size_t most_compared_names = 1000;

// A Chinese character is one edit, not three.
using Name = std::vector<std::string_view>;

// Edits between two names, where swapping neighbours counts as one. It stops counting at `enough`.
std::size_t distance(const Name& left, const Name& right, std::size_t enough) {
  if (left.size() >= right.size() + enough || right.size() >= left.size() + enough) return enough;
  std::array<std::array<std::size_t, longest_compared_name + 1>, 3> rows{};
  for (std::size_t i = 0; i <= left.size(); ++i) {
    auto& row = rows[i % 3];
    const auto& above = rows[(i + 2) % 3];
    for (std::size_t j = 0; j <= right.size(); ++j) {
      row[j] = i + j;
      if (i == 0 || j == 0) continue;
      row[j] = std::min({above[j] + 1, row[j - 1] + 1, above[j - 1] + (left[i - 1] == right[j - 1] ? 0 : 1)});
      if (i > 1 && j > 1 && left[i - 1] == right[j - 2] && left[i - 2] == right[j - 1])
        row[j] = std::min(row[j], rows[(i + 1) % 3][j - 2] + 1);
    }
    if (*std::min_element(row.begin(), row.begin() + right.size() + 1) > enough) return enough;
  }
  return rows[left.size() % 3][right.size()];
}

}  // namespace

void Diagnostics::add(Diagnostic diagnostic) {
  const auto same = [&](const Diagnostic& other) {
    return other.code == diagnostic.code && other.span == diagnostic.span &&
           (other.span.source != nullptr || other.message == diagnostic.message);
  };
  const bool first_error = diagnostic.severity == Severity::error && error_count_++ == 0;
  if ((std::ssize(all_) >= limits::diagnostics && !first_error) || std::ranges::any_of(all_, same)) return;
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
  const Name written = characters_of(name);
  const std::string* nearest = nullptr;
  const std::size_t too_many = (std::max<std::size_t>(written.size(), 3) / 3) + 1;
  std::size_t least = 2 * too_many;
  for (const std::string& candidate : candidates | std::views::take(most_compared_names)) {
    if (candidate == name || candidate.size() > longest_compared_name) continue;
    const Name other = characters_of(candidate);
    // Any name of one character is one edit from any other.
    if (written.size() == 1 && other.size() == 1) continue;
    // Of two that are equally near, the one of the same length is the likelier.
    const std::size_t edits = distance(written, other, too_many);
    const std::size_t cost = (2 * edits) + (other.size() == written.size() ? 0 : 1);
    if (cost < least) {
      least = cost;
      nearest = &candidate;
    }
  }
  return nearest == nullptr ? "" : tr("did you mean `{}`?", *nearest);
}

}  // namespace gamec
