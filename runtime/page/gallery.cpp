#include "page/gallery.h"

#include <fmt/format.h>

#include <algorithm>

#include "draw/markup.h"
#include "game/text.h"
#include "session/overview.h"

namespace gamec::page {
namespace {

std::string search_words(const Exhibit& exhibit, Languages languages) {
  std::vector<std::string> words = exhibit.about.names;
  words.push_back(exhibit.about.id);
  for (const i18n::Catalogue& catalogue : languages) {
    words.push_back(exhibit.family.in(catalogue.language));
    words.push_back(exhibit.about.summary.in(catalogue.language));
  }
  return game::join(words, " ");
}

std::string card_of(const Exhibit& exhibit, Languages languages) {
  const abi::About& about = exhibit.about;
  const auto title = [&] { return draw::escaped(title_of(about)); };
  const auto facts = [&] {
    const std::string other = title_of(about, title_of(about) == title_of(about, false));
    return fmt::format(
        R"(<p>{}</p><p>{}{} · <a href="{}">{}</a></p>)", other == title_of(about) ? "" : draw::escaped(other),
        draw::escaped(tr_n("{} player", "{} players", exhibit.players, exhibit.players)),
        about.fidelity.empty() ? "" : " · " + draw::escaped(session::fidelity_called(about.fidelity)),
        exhibit.sheet_path(), draw::escaped(tr_as("a link to a rule sheet", "rules")));
  };
  return fmt::format(
      R"(<li data-words="{}"><a class="play" href="{}"><img src="{}" alt="" loading="lazy"><h3>{}</h3></a>{}</li>)"
      "\n",
      draw::escaped(search_words(exhibit, languages)), exhibit.page_path(), exhibit.picture_path(),
      in_each(languages, title), in_each(languages, facts, "div"));
}

// What the script needs for a search. It puts the number in place of `{}`.
std::string search_messages() {
  const auto games = [](int count) { return draw::escaped(tr_n("{} game", "{} games", count, "{}")); };
  return fmt::format(R"(<output data-prompt="{}" data-one="{}" data-many="{}"></output>)",
                     draw::escaped(tr_as("in an empty box", "Search")), games(1), games(2));
}

}  // namespace

std::string gallery_html(const std::vector<Exhibit>& exhibits, Languages languages, std::string_view style,
                         std::string_view script) {
  std::vector<i18n::Text> families;
  for (const Exhibit& exhibit : exhibits) {
    if (std::ranges::count(families, exhibit.family) == 0) families.push_back(exhibit.family);
  }
  std::string links;
  std::string sections;
  for (std::size_t index = 0; index < families.size(); ++index) {
    const std::string name = in_each(languages, [&] { return draw::escaped(families[index].shown()); });
    std::string cards;
    for (const Exhibit& exhibit : exhibits)
      cards += exhibit.family == families[index] ? card_of(exhibit, languages) : "";
    links += fmt::format(R"(<a href="#family-{}">{}</a>)", index, name);
    sections +=
        fmt::format("<section id=\"family-{}\"><h2>{}</h2><ul>\n{}</ul></section>\n", index, name, cards);
  }
  const auto title = [] { return tr("Board games"); };
  return html_document({gallery_signature, languages, title,
                        "img-src 'self' data: file:; script-src 'unsafe-inline'", std::string(style)},
                       fmt::format(R"(<header><h1>{}</h1><input type="search"></header><nav>{}</nav>)"
                                   "\n<main>{}{}</main>\n<script>{}</script>\n",
                                   in_each(languages, [&] { return draw::escaped(title()); }), links,
                                   sections, in_each(languages, search_messages, "p"), script));
}

}  // namespace gamec::page
