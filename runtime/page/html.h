// What the page, the rule sheet and the gallery share: each holds its words once for every language.
#pragma once

#include <functional>
#include <span>
#include <string>
#include <string_view>

#include "abi/description.h"
#include "i18n/catalogue.h"

namespace gamec::page {

using Languages = std::span<const i18n::Catalogue>;

// Gives words in the language that is being spoken.
using Wording = std::function<std::string()>;

// An element for each language, with that markup in it. Only the reader's is shown.
std::string in_each(Languages languages, const Wording& markup, std::string_view element = "span");

// The first of a game's names that is written in ideographs, or the first that is not; or else its id.
std::string title_of(const abi::About& about, bool in_ideographs);
// The one that is written as the spoken language is.
std::string title_of(const abi::About& about);

struct Head {
  std::string_view signature;
  Languages languages;
  Wording title;
  std::string allowed;  // the browser is told to fetch nothing, but for what this adds to its policy
  std::string style;
};

// Its script must choose a language, as web/preferences.ts does. Without a script, all of them are shown.
std::string html_document(const Head& head, std::string_view body);

}  // namespace gamec::page
