// A game's rule sheet: its board and set-up, its rules in words, and what was assumed.
#pragma once

#include <string>
#include <string_view>

#include "draw/scene.h"

namespace gamec::page {

inline constexpr std::string_view sheet_signature = "<!DOCTYPE html>\n<!-- gamec rule sheet -->\n";

extern const std::string_view sheet_style;

// `written` is the text of the rules, which is printed only if the game does not put them in words.
std::string sheet_article(const draw::Scene& scene, const std::string& written);

// A whole document, in both languages.
std::string sheet_html(const draw::Scene& scene, const std::string& written);

}  // namespace gamec::page
