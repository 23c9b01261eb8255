#include "page/sheet.h"

#include <fmt/format.h>

#include <algorithm>

#include "draw/holdings.h"
#include "draw/svg.h"
#include "game/text.h"
#include "game/wording.h"
#include "session/overview.h"

namespace gamec::page {

const std::string_view sheet_style = R"(
.sheet { font: 1rem/1.5 Georgia, "Noto Serif", "Noto Serif CJK SC", "Songti SC", serif; overflow-wrap: anywhere }
.sheet h1 { margin: 0; font-size: 1.9em; line-height: 1.2 }
.sheet h2 { margin: 1.1em 0 .3em; font-size: 1.15em; border-bottom: 1px solid #8886; break-after: avoid }
.sheet p, .sheet ul { margin: .4em 0; orphans: 2; widows: 2 }
.sheet li, .sheet tr, .sheet .opening { break-inside: avoid }
.sheet .aside { opacity: .75; font-size: .9em }
.sheet .opening { display: flex; flex-wrap: wrap; gap: .5em 1.5em; align-items: start; margin-top: 1em }
.sheet figure { flex: 1 1 17em; margin: 0; text-align: center }
.sheet figure svg { width: 100%; height: auto; max-height: 23em }
.sheet .opening section { flex: 1 1 14em; font-size: .9em }
.sheet .opening h2 { margin-top: 0 }
.sheet td, .sheet th { padding: .05em .7em .05em 0; text-align: left; vertical-align: top }
.sheet th { overflow-wrap: normal }
.sheet td svg, .sheet th svg { width: auto; height: 1.5em; vertical-align: middle }
.sheet pre { font-size: .8em; white-space: pre-wrap }
@page { margin: 14mm }
@media print { .sheet { font-size: 9.5pt; line-height: 1.4; color: #000 } .sheet details:not([open]) { display: none } }
)";

namespace {

using draw::escaped;

constexpr std::string_view document_style = R"(
body { max-width: 48rem; margin: 2rem auto; padding: 0 1rem; color: #111; background: #fff }
header { float: right }
@media print { body { max-width: none; margin: 0; padding: 0 } header { display: none } }
)";

std::string section(const std::string& heading, const std::string& body) {
  return body.empty() ? "" : "<section><h2>" + escaped(heading) + "</h2>\n" + body + "</section>\n";
}

std::string items(const std::vector<std::string>& texts) {
  std::string html;
  for (const std::string& text : texts) html += "<li>" + escaped(text) + "</li>\n";
  return html.empty() ? "" : "<ul>" + html + "</ul>";
}

std::string paragraphs(const std::string& text) {
  std::string html;
  for (const std::string& paragraph : game::split(text, '\n')) {
    if (!paragraph.empty()) html += "<p>" + escaped(paragraph) + "</p>\n";
  }
  return html;
}

// A row for each kind: how it looks, and where each owner's stand.
std::string set_up(const draw::Scene& scene) {
  constexpr std::size_t most_cells_listed = 8;
  const abi::Description& description = scene.description;
  std::vector<std::string> seats;
  for (int player = 0; player < std::ssize(description.players); ++player)
    seats.push_back(draw::document(draw::seat_picture(description, player)) +
                    escaped(draw::spoken(game::player_called(description, player))));
  std::string rows =
      "<tr><th>" + escaped(tr_as("a heading", "Players")) + "</th><td>" + listed(seats) + "</td></tr>\n";
  for (int kind = 0; kind < std::ssize(description.pieces); ++kind) {
    std::string places;
    for (int owner = 0; owner < std::ssize(description.schema.owners); ++owner) {
      std::vector<int> bits;
      for (const abi::Cell& cell : description.board.cells) {
        if (game::occupant(description, scene.state, cell.bit) == game::Occupant{owner, kind})
          bits.push_back(cell.bit);
      }
      if (bits.empty()) continue;
      places += draw::document(*draw::kind_picture(description, description.pieces[kind].name, owner)) +
                (bits.size() > most_cells_listed ? "× " + std::to_string(bits.size())
                                                 : escaped(game::cells_text(description.board, bits))) +
                " ";
    }
    if (!places.empty())
      rows += "<tr><th>" + escaped(draw::spoken(description.about.called(description.pieces[kind].name))) +
              "</th><td>" + places + "</td></tr>\n";
  }
  const bool is_dealt = game::decider(description, scene.state) == abi::chance;
  return "<table>" + rows + "</table>" +
         (is_dealt ? "<p>" + escaped(tr("Chance moves first.")) + "</p>" : "");
}

std::string options(const abi::Description& description) {
  std::vector<std::string> lines;
  for (const abi::Option& option : description.options)
    lines.push_back(option.name + " = " + option.value +
                    (option.about.shown().empty() ? "" : " — " + option.about.shown()));
  return items(lines);
}

std::string article(const draw::Scene& scene, const std::string& written) {
  const abi::About& about = scene.description.about;
  const std::string title = title_of(about);
  std::vector<std::string> other_names = game::titles_shown(about);
  std::erase(other_names, title);
  const std::string words = paragraphs(about.summary.shown());
  const std::string fidelity =
      about.fidelity.empty()
          ? ""
          : R"(<p class="aside">)" +
                escaped(tr_as("a label and what it means", "{}: {}", session::fidelity_called(about.fidelity),
                              session::fidelity_meaning(about.fidelity))) +
                "</p>";
  return fmt::format(
      R"(<article class="sheet"><h1>{}</h1><p class="aside">{}</p>
<div class="opening"><figure>{}</figure>{}</div>
{}{}{}{}<details{}><summary>{}</summary><pre>{}</pre></details></article>
)",
      escaped(title), escaped(game::join(other_names, " · ")), draw::svg(scene),
      section(tr_as("a heading", "Set-up"), set_up(scene)), section(tr_as("a heading", "Rules"), words),
      section(tr_as("a heading", "Assumptions"), fidelity + items(i18n::shown(about.assumed))),
      section(tr_as("a heading", "Options"), options(scene.description)),
      section(tr_as("a heading", "Sources"), items(i18n::shown(about.sources))), words.empty() ? " open" : "",
      escaped(tr_as("a heading", "The rule file")), escaped(written));
}

}  // namespace

std::string sheet_articles(const draw::Scene& scene, const Wording& written, Languages languages) {
  return in_each(languages, [&] { return article(scene, written()); }, "div");
}

std::string sheet_html(const draw::Scene& scene, const Wording& written, Languages languages,
                       std::string_view script) {
  return html_document(
      {sheet_signature, languages, [&] { return title_of(scene.description.about); },
       "img-src data:; script-src 'unsafe-inline'", std::string(sheet_style) + std::string(document_style)},
      fmt::format("<header></header>\n{}\n<script>{}</script>\n", sheet_articles(scene, written, languages),
                  script));
}

}  // namespace gamec::page
