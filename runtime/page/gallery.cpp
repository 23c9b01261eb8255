#include "page/gallery.h"

#include <algorithm>

#include "page/html.h"

namespace gamec::page {
namespace {

std::string card_of(const Exhibit& exhibit) {
  const abi::About& about = exhibit.about;
  const std::string english = draw::escaped(title_of(about, false));
  const std::string chinese = draw::escaped(title_of(about, true));
  const std::string count = std::to_string(exhibit.players);
  return fmt::format(
      R"(<li data-words="{}"><a class="play" href="{}"><img src="{}" alt="" loading="lazy"><h3>{}</h3></a>)"
      R"(<p>{}</p><p>{}{} · <a href="{}">{}</a></p></li>)"
      "\n",
      draw::escaped(game::join({about.id, game::join(about.names, " "), exhibit.family,
                                about.summary.in("en"), about.summary.in("zh")},
                               " ")),
      exhibit.page_path(), exhibit.picture_path(), in_both(english, chinese),
      english == chinese ? "" : in_both(chinese, english),
      in_both(count + (exhibit.players == 1 ? " player" : " players"), count + " 人"),
      about.fidelity.empty() ? "" : " · " + fidelity_in_both(about.fidelity), exhibit.sheet_path(),
      in_both("rules", "规则"));
}

}  // namespace

std::string gallery_html(const std::vector<Exhibit>& exhibits, std::string_view style,
                         std::string_view script) {
  std::vector<std::string> families;
  for (const Exhibit& exhibit : exhibits) {
    if (std::ranges::count(families, exhibit.family) == 0) families.push_back(exhibit.family);
  }
  std::string links;
  std::string sections;
  for (std::size_t index = 0; index < families.size(); ++index) {
    std::string name = families[index];
    std::ranges::replace(name, '-', ' ');
    std::string cards;
    for (const Exhibit& exhibit : exhibits)
      cards += exhibit.family == families[index] ? card_of(exhibit) : "";
    links += fmt::format(R"(<a href="#family-{}">{}</a>)", index, draw::escaped(name));
    sections += fmt::format("<section id=\"family-{}\"><h2>{}</h2><ul>\n{}</ul></section>\n", index,
                            draw::escaped(name), cards);
  }
  return html_document(
      gallery_signature, "gamec", "img-src 'self' data: file:; script-src 'unsafe-inline'", style,
      fmt::format(
          R"(<header><h1>{}</h1><input type="search" placeholder="Search 搜索" aria-label="Search 搜索">)"
          R"(<button type="button">{}</button></header><nav>{}</nav>)"
          "\n<main>{}<p role=\"status\"></p></main>\n<script>{}</script>\n",
          in_both("Board games", "棋类游戏"), in_both("中文", "English"), links, sections, script));
}

}  // namespace gamec::page
