// What the page, the rule sheet and the gallery share.
#pragma once

#include <fmt/format.h>

#include <string>
#include <string_view>

#include "abi/description.h"
#include "draw/markup.h"
#include "game/text.h"

namespace gamec::page {

// Both are markup. A style sheet shows one of them, or both.
inline std::string in_both(std::string_view english, std::string_view chinese) {
  return fmt::format(R"(<span class="en" lang="en">{}</span><span class="zh" lang="zh">{}</span>)", english,
                     chinese);
}

// The first of a game's names that is written in Chinese, or the first that is not; or else its id.
inline std::string title_of(const abi::About& about, bool in_chinese) {
  constexpr char32_t first_ideograph = 0x3400;
  for (const std::string& name : about.names) {
    bool is_chinese = false;
    for (std::string_view rest = name; !rest.empty();)
      is_chinese |= game::take_character(rest) >= first_ideograph;
    if (!name.empty() && is_chinese == in_chinese) return name;
  }
  return in_chinese ? title_of(about, false) : about.id;
}

inline std::string fidelity_in_both(const std::string& label) {
  const std::string chinese = label == "documented"  ? "有据可查"
                              : label == "completed" ? "略有补全"
                                                     : "棋盘复原";
  return in_both(draw::escaped(label), chinese);
}

// The browser is told to fetch nothing, but for what `allowed` adds to its policy.
inline std::string html_document(std::string_view signature, std::string_view title, std::string_view allowed,
                                 std::string_view style, std::string_view body) {
  return fmt::format(R"({}<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; {}">
<title>{}</title>
<link rel="icon" href="data:,">
<style>{}</style>
</head>
<body>
{}</body>
</html>
)",
                     signature, allowed, draw::escaped(title), style, body);
}

}  // namespace gamec::page
