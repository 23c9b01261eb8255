#include "i18n/text.h"

#include "i18n/catalogue.h"

namespace gamec::i18n {

std::string Text::only_in(const std::string& language) const {
  const auto found = tagged.find(language);
  return found == tagged.end() ? "" : found->second;
}

std::string Text::in(const std::string& language) const {
  for (const std::string& words : {only_in(language), untagged, only_in(std::string(english))}) {
    if (!words.empty()) return words;
  }
  return tagged.empty() ? "" : tagged.begin()->second;
}

std::string Text::shown() const { return in(language()); }

std::vector<std::string> shown(const std::vector<Text>& texts) {
  std::vector<std::string> all;
  all.reserve(texts.size());
  for (const Text& text : texts) all.push_back(text.shown());
  return all;
}

std::string Message::shown() const {
  std::vector<Argument> words;
  words.reserve(arguments.size());
  for (const Text& argument : arguments) words.emplace_back(argument.shown());
  return filled(translated(pattern), words);
}

}  // namespace gamec::i18n
