// Messages for a person. The English is the key of the catalogue, so write whole sentences, as literals.
//
// `{}` stands for the next argument, and `{1}` for the second. Any other brace is itself.
#pragma once

#include <concepts>
#include <cstdint>
#include <initializer_list>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

namespace gamec {
namespace i18n {

struct Argument {
  // NOLINTBEGIN(google-explicit-constructor)
  Argument(std::string_view text);
  Argument(const std::string& text);
  Argument(const char* text);
  template <std::integral Number>
    requires(!std::same_as<Number, char> && !std::same_as<Number, bool>)
  Argument(Number number) : text(std::to_string(number)) {}
  // NOLINTEND(google-explicit-constructor)

  std::string text;
};

// A literal, with as many `{}` as there are arguments.
template <std::size_t count>
struct Pattern {
  consteval Pattern(const char* literal) : text(literal) {  // NOLINT(google-explicit-constructor)
    std::size_t found = 0;
    for (std::size_t at = 0; at + 1 < text.size(); ++at)
      found += text[at] == '{' && text[at + 1] == '}' ? 1 : 0;
    if (found != count) the_arguments_do_not_match();
  }
  static void the_arguments_do_not_match();

  std::string_view text;
};

std::string filled(std::string_view pattern, std::span<const Argument> arguments);
std::string message(std::string_view context, std::string_view pattern,
                    std::initializer_list<Argument> arguments);
std::string plural(std::string_view one, std::string_view many, bool is_one,
                   std::initializer_list<Argument> arguments);

}  // namespace i18n

template <typename... Arguments>
std::string tr(i18n::Pattern<sizeof...(Arguments)> pattern, const Arguments&... arguments) {
  return i18n::message({}, pattern.text, {arguments...});
}

// For English words with several senses, such as "draw". The context tells the translator which.
template <typename... Arguments>
std::string tr_as(std::string_view context, i18n::Pattern<sizeof...(Arguments)> pattern,
                  const Arguments&... arguments) {
  return i18n::message(context, pattern.text, {arguments...});
}

// `count` picks the form. To show it, give it as an argument too.
template <typename... Arguments>
std::string tr_n(i18n::Pattern<sizeof...(Arguments)> one, i18n::Pattern<sizeof...(Arguments)> many,
                 std::integral auto count, const Arguments&... arguments) {
  return i18n::plural(one.text, many.text, count == 1, {arguments...});
}

// Marks a literal in a table, which is passed to `translated` when it is shown.
constexpr const char* translatable(const char* english) { return english; }
std::string translated(std::string_view english);

std::string listed(const std::vector<std::string>& parts);      // a, b, c
std::string listed_and(const std::vector<std::string>& parts);  // a, b and c
std::string listed_or(const std::vector<std::string>& parts);   // a, b or c

}  // namespace gamec
