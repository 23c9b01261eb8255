#include "i18n/tr.h"

#include <algorithm>
#include <utility>
#include "i18n/catalogue.h"

namespace gamec {
namespace i18n {

Argument::Argument(std::string_view text) : text(text) {}
Argument::Argument(const std::string& text) : Argument(std::string_view(text)) {}
Argument::Argument(const char* text) : Argument(std::string_view(text)) {}

namespace {

enum class Letter : std::uint8_t { other, latin, ideograph, wide_stop };

// By the first byte of a character in UTF-8.
Letter letter_of(unsigned char byte) {
  if (byte == 0xe3 || byte == 0xef) return Letter::wide_stop;
  if (byte >= 0xe4 && byte <= 0xe9) return Letter::ideograph;
  return byte < 0x80 && std::isalnum(byte) != 0 ? Letter::latin : Letter::other;
}

// A name may be in either script, so a translator cannot know where Chinese takes a space: only beside Latin
// letters.
void join_on(std::string& text, std::string_view more) {
  const std::string_view left = std::string_view(text).substr(0, text.size() - (text.ends_with(' ') ? 1 : 0));
  const std::string_view right = more.substr(more.starts_with(' ') ? 1 : 0);
  const auto last =
      std::find_if(left.rbegin(), left.rend(), [](unsigned char byte) { return (byte & 0xc0) != 0x80; });
  if (last != left.rend() && !right.empty() && language() != english) {
    const auto [lesser, greater] = std::minmax({letter_of(*last), letter_of(right[0])});
    if (lesser != Letter::other && greater >= Letter::ideograph) {
      text.resize(left.size());
      text += lesser == Letter::latin && greater == Letter::ideograph ? " " : "";
      more = right;
    }
  }
  text += more;
}

}  // namespace

std::string filled(std::string_view pattern, std::span<const Argument> arguments) {
  std::string result;
  for (std::size_t at = 0, next = 0; (at = pattern.find('{', at)) != std::string_view::npos;) {
    const bool is_next = pattern.substr(at).starts_with("{}");
    const bool is_numbered = pattern.size() > at + 2 && pattern[at + 2] == '}';
    const std::size_t index = is_next ? next++ : is_numbered ? pattern[at + 1] - '0' : arguments.size();
    if (index >= arguments.size()) {
      ++at;
      continue;
    }
    join_on(result, pattern.substr(0, at));
    join_on(result, arguments[index].text);
    pattern.remove_prefix(std::exchange(at, 0) + (is_next ? 2 : 3));
  }
  join_on(result, pattern);
  return result;
}

std::string message(std::string_view context, std::string_view pattern,
                    std::initializer_list<Argument> arguments) {
  const std::string_view found = context.empty()
                                     ? catalogue().find(pattern)
                                     : catalogue().find(std::string(context) + '\4' + std::string(pattern));
  return filled(found.empty() ? pattern : found, arguments);
}

std::string plural(std::string_view one, std::string_view many, bool is_one,
                   std::initializer_list<Argument> arguments) {
  const std::string_view forms = catalogue().find(one);
  if (forms.empty()) return filled(is_one ? one : many, arguments);
  return filled(is_one ? forms.substr(0, forms.find('\0')) : forms.substr(forms.rfind('\0') + 1), arguments);
}

}  // namespace i18n

std::string translated(std::string_view english) { return i18n::message({}, english, {}); }

std::string listed(const std::vector<std::string>& parts) {
  const std::string separator = tr_as("between the items of a list", ", ");
  std::string result;
  for (const std::string& part : parts) result += (&part == parts.data() ? "" : separator) + part;
  return result;
}

std::string listed_and(const std::vector<std::string>& parts) {
  return parts.size() < 2 ? listed(parts)
                          : tr("{} and {}", listed({parts.begin(), parts.end() - 1}), parts.back());
}

std::string listed_or(const std::vector<std::string>& parts) {
  return parts.size() < 2 ? listed(parts)
                          : tr("{} or {}", listed({parts.begin(), parts.end() - 1}), parts.back());
}

}  // namespace gamec
