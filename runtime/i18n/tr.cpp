#include "i18n/tr.h"

#include "i18n/catalogue.h"

namespace gamec {
namespace i18n {

Argument::Argument(std::string_view text) : text(text) {}
Argument::Argument(const std::string& text) : Argument(std::string_view(text)) {}
Argument::Argument(const char* text) : Argument(std::string_view(text)) {}

std::string filled(std::string_view pattern, std::span<const Argument> arguments) {
  std::string result;
  for (std::size_t next = 0; !pattern.empty();) {
    const bool is_next = pattern.starts_with("{}");
    const bool is_numbered = pattern.size() > 2 && pattern[0] == '{' && pattern[2] == '}';
    const std::size_t index = is_next ? next++ : is_numbered ? pattern[1] - '0' : arguments.size();
    if (index < arguments.size()) {
      result += arguments[index].text;
      pattern.remove_prefix(is_next ? 2 : 3);
    } else {
      result += pattern.front();
      pattern.remove_prefix(1);
    }
  }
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
