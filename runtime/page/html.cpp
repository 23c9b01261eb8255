#include "page/html.h"

#include <fmt/format.h>

#include "draw/markup.h"
#include "game/text.h"

namespace gamec::page {
namespace {

std::string language_name() { return tr_as("the name of this language, in itself", "English"); }

bool has_ideographs(std::string_view text) {
  constexpr char32_t first_ideograph = 0x3400;
  while (!text.empty()) {
    if (game::take_character(text) >= first_ideograph) return true;
  }
  return false;
}

}  // namespace

std::string in_each(Languages languages, const Wording& markup, std::string_view element) {
  std::string html;
  for (const i18n::Catalogue& catalogue : languages) {
    const i18n::Speaking speaking(catalogue);
    html += fmt::format(R"(<{0} class="said" lang="{1}">{2}</{0}>)", element, catalogue.language, markup());
  }
  return html;
}

std::string title_of(const abi::About& about, bool in_ideographs) {
  for (const std::string& name : about.names) {
    if (!name.empty() && has_ideographs(name) == in_ideographs) return name;
  }
  return in_ideographs ? title_of(about, false) : about.id;
}

std::string title_of(const abi::About& about) { return title_of(about, has_ideographs(language_name())); }

std::string html_document(const Head& head, std::string_view body) {
  std::string titles;
  std::string one_language;
  for (const i18n::Catalogue& catalogue : head.languages) {
    const i18n::Speaking speaking(catalogue);
    const std::string title = draw::escaped(head.title());
    if (titles.empty()) titles = "<title>" + title + "</title>\n";
    titles += fmt::format("<meta name=\"application-name\" lang=\"{}\" data-called=\"{}\" content=\"{}\">\n",
                          catalogue.language, draw::escaped(language_name()), title);
    one_language += fmt::format(":root[lang=\"{0}\"] .said:not([lang=\"{0}\"]) {{ display: none }}\n",
                                catalogue.language);
  }
  return fmt::format(R"({}<html>
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; {}">
{}<link rel="icon" href="data:,">
<style>{}{}</style>
</head>
<body>
{}</body>
</html>
)",
                     head.signature, head.allowed, titles, head.style, one_language, body);
}

}  // namespace gamec::page
