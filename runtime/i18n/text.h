// Words that are put together when a game is compiled, and shown later to a reader of any language.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "i18n/tr.h"

namespace gamec::i18n {

// An author's words, in as many languages as they were given in.
struct Text {
  std::string untagged;
  std::map<std::string, std::string> tagged;  // by language

  bool operator==(const Text&) const = default;

  [[nodiscard]] bool empty() const { return untagged.empty() && tagged.empty(); }
  [[nodiscard]] std::string only_in(const std::string& language) const;

  // Failing that language, the untagged words, then the English, then any.
  [[nodiscard]] std::string in(const std::string& language) const;
  [[nodiscard]] std::string shown() const;  // in the reader's
};

std::vector<std::string> shown(const std::vector<Text>& texts);

// A message of gamec's own that is not yet translated.
struct Message {
  std::string pattern;
  std::vector<Text> arguments;

  bool operator==(const Message&) const = default;

  [[nodiscard]] std::string shown() const;
};

inline Text as_text(const Text& text) { return text; }
inline Text as_text(Argument argument) { return {std::move(argument.text)}; }

}  // namespace gamec::i18n

namespace gamec {

template <typename... Arguments>
i18n::Message tr_later(i18n::Pattern<sizeof...(Arguments)> pattern, const Arguments&... arguments) {
  return {std::string(pattern.text), {i18n::as_text(arguments)...}};
}

}  // namespace gamec
