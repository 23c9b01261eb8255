// A game's rule sheet: its board and set-up, its rules in words, and what was assumed.
#pragma once

#include <string>
#include <string_view>

#include "draw/scene.h"
#include "page/html.h"

namespace gamec::page {

inline constexpr std::string_view sheet_signature = "<!DOCTYPE html>\n<!-- gamec rule sheet -->\n";

extern const std::string_view sheet_style;

// One for each language. `written` gives the text of the rules, which is printed only if the game does not
// put them in words.
std::string sheet_articles(const draw::Scene& scene, const Wording& written, Languages languages);

// A whole document.
std::string sheet_html(const draw::Scene& scene, const Wording& written, Languages languages,
                       std::string_view script);

}  // namespace gamec::page
